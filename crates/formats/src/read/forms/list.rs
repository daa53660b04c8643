//! The column of each row's queen: `[0, 0, 0, 4, 2, 0, 0, 0]`, with or without the punctuation.

use nq_sat_board::{Puzzle, Square};

use crate::read::lines::{Kind, Record, is_filler, split_label};
use crate::read::words::{fields, integer, words};
use crate::read::{Base, Context, Form, Lines, ReadError, ReadErrorKind, Reader, Result};

pub(super) const FORM: Form = Form { name: "list", reader: Reader::OfLines { detect, read } };

/// The smallest board beyond n = 1 that has a solution. Fewer entries are seldom meant as a list.
const SHORTEST_LIST: usize = 4;

/// A column is one digit only up to here.
const MOST_DIGITS: usize = 9;

/// The last form to be tried, so it takes any data and names what is wrong with it.
fn detect(lines: &Lines) -> bool {
    lines
        .records()
        .any(|record| record.is_data() || (record.kind == Kind::Prose && !is_title(record.text)))
}

fn is_open_mark(word: &str) -> bool {
    matches!(word, "_" | "?" | "-" | ".")
        || ["none", "null"].iter().any(|w| word.eq_ignore_ascii_case(w))
}

/// How the lists of a file are laid out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// One a line, or one in each pair of brackets.
    Lines,
    /// Likewise, below a line that gives the size.
    SizeFirst,
    /// One list, with one entry a line.
    Column,
    /// One a line, as digits side by side: `2413`.
    Digits,
}

fn layout(lines: &Lines) -> Layout {
    let mut lists = lines.data().filter(|record| !is_filler(record.text));
    let is_single = |list: Record| list.kind == Kind::Data && words(list.text).nth(1).is_none();
    let is_digits = |text: &str| {
        (SHORTEST_LIST..=MOST_DIGITS).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    if lists.clone().all(|list| is_digits(list.text.trim())) {
        Layout::Digits
    } else if lists.clone().all(is_single) {
        Layout::Column
    } else if lists.next().is_some_and(is_single)
        && lists.next().is_some_and(|list| words(list.text).nth(2).is_some())
    {
        Layout::SizeFirst
    } else {
        Layout::Lines
    }
}

fn read(lines: &Lines, context: &mut Context) -> Result<Vec<Puzzle>> {
    let mut layout = layout(lines);
    let mut boards = Vec::new();
    let mut list = List::default();
    for mut record in lines.records() {
        // Among plain lists, one with a label is a list too.
        let labelled = (record.kind == Kind::Prose).then(|| split_label(record.text)).flatten();
        if let Some((_, data)) =
            labelled.filter(|(_, data)| words(data).nth(SHORTEST_LIST - 1).is_some())
        {
            (record.kind, record.text) = (Kind::Group, data);
        }
        let Record { line, text, .. } = record;
        match record.kind {
            Kind::Size(n) => context.declare_size(n.into(), line)?,
            Kind::Unclosed => return Err(ReadError::at(line, "a closing bracket is missing")),
            Kind::Prose if is_title(text) => context.note_skipped(line, text),
            Kind::Blank | Kind::Comment => {}
            _ if is_filler(text) => {}
            _ if layout == Layout::SizeFirst => {
                layout = Layout::Lines;
                match words(text).next().and_then(integer) {
                    Some(n) => context.declare_size(n, line)?,
                    None => context.note_skipped(line, text),
                }
            }
            _ => {
                list.extend(&record, layout == Layout::Digits && record.is_data(), context)?;
                let is_wrapped = match context.known_size() {
                    Some(n) => list.rows < n as usize,
                    None => text.trim_end().ends_with(','),
                };
                if layout != Layout::Column && !(is_wrapped && record.kind == Kind::Data) {
                    boards.push(std::mem::take(&mut list).board(context)?);
                }
            }
        }
    }
    if list.rows > 0 {
        boards.push(list.board(context)?);
    }
    Ok(boards)
}

/// A line that starts as a list is a damaged list. `92 solutions` is not.
fn is_title(text: &str) -> bool {
    let is_entry = |word: &&str| integer(word).is_some() || is_open_mark(word);
    words(text).take(2).filter(is_entry).count() < 2
}

#[derive(Default)]
struct List {
    line: usize,
    rows: usize,
    queens: Vec<Square>,
    zeros: usize,
    /// The largest number, with its line.
    largest: (i64, usize),
}

impl List {
    fn extend(&mut self, record: &Record, is_digits: bool, context: &mut Context) -> Result<()> {
        if self.rows == 0 {
            self.line = record.line;
        }
        check_empty_cells(record, context)?;
        let text = record.text.trim();
        if is_digits {
            context.note("reading each digit as the column of one row's queen");
            return (0..text.len()).try_for_each(|i| self.push(&text[i..=i], record, context));
        }
        words(record.text).try_for_each(|word| self.push(word, record, context))
    }

    #[inline]
    fn push(&mut self, word: &str, record: &Record, context: &Context) -> Result<()> {
        let base = context.base().unwrap_or_default() as i64;
        let fail = |cause: String| Err(ReadError::at(record.line_of(word), cause));
        let number = if word == "_" { Some(base - 1) } else { integer(word) };
        match number {
            Some(number) if number >= base => {
                self.largest = self.largest.max((number, record.line));
                let col = u32::try_from(number - base).unwrap_or(u32::MAX);
                self.queens.push(Square::new(self.rows as u32, col));
            }
            Some(number) if number == base - 1 => self.zeros += usize::from(word != "_"),
            None if is_open_mark(word) => {}
            Some(-1) if words(record.text).count() == 1 && record.kind == Kind::Group => {
                return fail(NO_SOLUTION.into());
            }
            Some(-1) => {
                let cause = "-1 is an open row only in a list that counts from 0";
                let error = ReadError::at(record.line_of(word), cause);
                return Err(error.of_kind(ReadErrorKind::MayCountFromZero));
            }
            _ => {
                return fail(format!(
                    "`{word:.30}` is not a column; an open row is {}, _ or ?",
                    base - 1
                ));
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn board(self, context: &mut Context) -> Result<Puzzle> {
        let base = context.base();
        if self.rows == 1 && self.zeros == 1 && base == Some(Base::Zero) {
            return Err(ReadError::at(self.line, NO_SOLUTION));
        }
        let n = context.size(self.rows, self.line)?;
        let (largest, line) = self.largest;
        if largest - base.unwrap_or_default() as i64 >= n.into() {
            let cause =
                format!("column {largest} is off the {n}x{n} board that a list of {n} makes");
            return Err(ReadError::at(line, cause));
        }
        if base.is_none() && self.zeros == 1 && largest < n.into() {
            let cause = "the one 0 may be the first column or an open row";
            return Err(ReadError::at(self.line, cause).of_kind(ReadErrorKind::BaseNeeded));
        }
        context.board(n, self.queens, Vec::new())
    }
}

const NO_SOLUTION: &str = "[-1] means \"no solution\", and is not a board";

/// Dropping an empty cell would move the queens after it up a row, and shrink the board.
fn check_empty_cells(record: &Record, context: &Context) -> Result<()> {
    let text = record.text.trim_matches([' ', '\n']);
    let has_gap = text.starts_with([',', ';'])
        || [",,", ", ,", ";;", "; ;", "\t\t", "\"\""].iter().any(|gap| text.contains(gap));
    let Some(cells) = has_gap.then(|| fields(text)).flatten() else { return Ok(()) };
    let filled: Vec<_> = (0..cells.len()).filter(|&i| !cells[i].is_empty()).collect();
    let only_padding = filled.windows(2).all(|pair| pair[0] + 1 == pair[1])
        && (context.known_size() == Some(words(text).count() as u32)
            || words(text).any(|word| is_open_mark(word) || integer(word).is_some_and(|n| n <= 0)));
    match only_padding {
        true => Ok(()),
        false => {
            Err(ReadError::at(record.line, "the list has an empty cell; write _ for an open row"))
        }
    }
}
