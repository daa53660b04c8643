//! A board as the column of each row's queen, for every form that spells one so.

use nq_sat_board::Square;
use nq_sat_board::{Base, Notation, Puzzle};

use super::context::Context;
use super::error::{ReadError, ReadErrorKind, Result};
use super::words::integer;

pub(super) const NO_SOLUTION: &str = "[-1] means \"no solution\", and is not a board";

pub(super) fn is_open_mark(word: &str) -> bool {
    matches!(word, "_" | "?" | "-" | ".")
        || ["none", "null"].iter().any(|w| word.eq_ignore_ascii_case(w))
}

#[derive(Default)]
pub(super) struct Columns {
    base: Option<Base>,
    line: usize,
    /// How many rows have been read. Raising it leaves rows open.
    pub(super) rows: usize,
    queens: Vec<Square>,
    zeros: usize,
    /// The largest number, with its line.
    largest: (i64, usize),
}

impl Columns {
    pub(super) fn new(base: Option<Base>, line: usize) -> Self {
        Self { base, line, ..Self::default() }
    }

    /// For rows that are numbered. If those count from 0, then so do columns that stay below n.
    pub(super) fn for_rows_from<'a>(
        first_row: i64,
        n: usize,
        mut words: impl Iterator<Item = &'a str>,
        line: usize,
        context: &mut Context,
    ) -> Self {
        let guess_zero = context.base.is_none()
            && first_row == 0
            && !words.any(|word| integer(word) == Some(n as i64));
        if guess_zero {
            context.note("reading the columns from 0, since the rows count from 0");
            context.notation = Notation::Pairs(Base::Zero);
        }
        Self::new(if guess_zero { Some(Base::Zero) } else { context.base }, line)
    }

    /// Takes the next row. The error has no line, since finding that of a word takes time.
    #[inline]
    pub(super) fn push(&mut self, word: &str, line: usize) -> Result<()> {
        let base = self.base.unwrap_or_default() as i64;
        let number = if word == "_" { Some(base - 1) } else { integer(word) };
        match number {
            Some(number) if number >= base => {
                self.largest = self.largest.max((number, line));
                let col = u32::try_from(number - base).unwrap_or(u32::MAX);
                self.queens.push(Square::new(self.rows as u32, col));
            }
            Some(number) if number == base - 1 => self.zeros += usize::from(word != "_"),
            None if is_open_mark(word) => {}
            Some(-1) => {
                let error = ReadError::new("-1 is an open row only in a list that counts from 0");
                return Err(error.of_kind(ReadErrorKind::MayCountFromZero));
            }
            _ => {
                let open = base - 1;
                let cause = format!("`{word:.30}` is not a column; an open row is {open}, _ or ?");
                return Err(ReadError::new(cause));
            }
        }
        self.rows += 1;
        Ok(())
    }

    pub(super) fn board(self, context: &mut Context) -> Result<Puzzle> {
        if self.rows == 1 && self.zeros == 1 && self.base == Some(Base::Zero) {
            return Err(ReadError::at(self.line, NO_SOLUTION));
        }
        let shape = context.with_rows(self.rows, self.line)?;
        let (n, (largest, line)) = (shape.width, self.largest);
        if largest - self.base.unwrap_or_default() as i64 >= n.into() {
            let cause = format!(
                "column {largest} is off the {shape} board that a list of {} makes",
                self.rows
            );
            return Err(ReadError::at(line, cause));
        }
        if self.base.is_none() && self.zeros == 1 && largest < n.into() {
            let cause = "the one 0 may be the first column or an open row";
            return Err(ReadError::at(self.line, cause).of_kind(ReadErrorKind::BaseNeeded));
        }
        context.board(shape, self.queens, Vec::new())
    }
}
