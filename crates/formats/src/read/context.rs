//! What all readers share: the options, the checks of sizes and squares, and the notes.

use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::Range;

use nq_sat_board::{MAX_N, PuzzleError, Square, ensure_memory};
use nq_sat_rules::{Problem, ProblemError, Rules, Setup, Shape};

use super::{Base, Diagonals, Notation, ReadError, ReadErrorKind, ReadOptions, Result};

/// Each board of a listing could have a note of its own.
const MOST_NOTES: usize = 20;

/// Each form starts from a fresh one, so one that fails leaves no trace.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub(super) asked: ReadOptions,
    /// Whether the file is to be one puzzle, and not boards to check.
    pub(super) wants_one: bool,
    /// What a form of a higher rank has found wrong.
    pub(super) complaint: Option<ReadErrorKind>,
    /// These start as they were asked for. A line of the file may set the first two, or use up the last.
    pub(super) shape: Option<Shape>,
    pub(super) base: Option<Base>,
    pub(super) diagonals: Option<Diagonals>,
    /// The addresses of the parts of the text that were read.
    pub(super) taken: Vec<Range<usize>>,
    /// Whether the text shows every square, so that an empty board is meant as one.
    pub(super) is_drawn: bool,
    pub(super) is_guessed_map: bool,
    pub(super) notes: Vec<String>,
    pub(super) notation: Notation,
    pub(super) boards: u64,
}

impl Context {
    pub(super) fn new(asked: &ReadOptions, wants_one: bool) -> Self {
        let (shape, base, diagonals) = (asked.shape(), asked.base, asked.diagonals);
        let notation = Notation::Pairs(base.unwrap_or_default());
        Self { asked: *asked, wants_one, shape, base, diagonals, notation, ..Self::default() }
    }

    /// Says that a part of the text has been read.
    pub(super) fn take(&mut self, part: &str) {
        let part = part.as_ptr().addr()..part.as_ptr().addr() + part.len();
        match self.taken.last_mut() {
            // One byte between two parts is no line, and a file may have millions of those.
            Some(last) if (last.end..=last.end + 1).contains(&part.start) => last.end = part.end,
            _ => self.taken.push(part),
        }
    }

    /// Whether the form was named, and need not be recognised.
    pub(super) fn is_named(&self) -> bool {
        self.asked.form.is_some()
    }

    /// The number of rows, if it is known.
    pub(super) fn known_size(&self) -> Option<u32> {
        self.shape.map(|shape| shape.height)
    }

    /// Whether a whole board has the fewest queens that dominate, however many that is.
    pub(super) fn wants_fewest(&self) -> bool {
        self.asked.rules.is_some_and(Rules::is_domination)
            && self.asked.queens_a_board.or(self.asked.queens).is_none()
    }

    /// How many queens a whole board has, where the size is known.
    pub(super) fn whole_board(&self) -> usize {
        let queens = self.asked.queens_a_board.or(self.asked.queens).filter(|&queens| queens > 0);
        queens.or(self.shape.map(Shape::shorter_side)).unwrap_or(0) as usize
    }

    /// The side that a square board shows, checked against the known size.
    pub(super) fn size(&self, shown: impl TryInto<u32>, line: usize) -> Result<u32> {
        let n = shown.try_into().unwrap_or(0);
        Ok(self.shape(n, n, line)?.height)
    }

    /// The shape that any board shows, checked against the known one.
    pub(super) fn shape(
        &self,
        height: impl TryInto<u32>,
        width: impl TryInto<u32>,
        line: usize,
    ) -> Result<Shape> {
        let shown =
            Shape { height: height.try_into().unwrap_or(0), width: width.try_into().unwrap_or(0) };
        match self.shape {
            _ if shown.shorter_side() == 0 || shown.longer_side() > MAX_N => {
                Err(ReadError::at(line, PuzzleError::Size))
            }
            Some(known) if known != shown => {
                Err(ReadError::at(line, format!("the board is {shown}, not {known}")))
            }
            _ => Ok(shown),
        }
    }

    /// The known size, if that is not square.
    pub(super) fn rectangle(&self) -> Option<Shape> {
        self.shape.filter(|shape| shape.side().is_none())
    }

    /// The size of a board that shows only its number of rows.
    pub(super) fn with_rows(&self, rows: usize, line: usize) -> Result<Shape> {
        self.shape(rows, self.rectangle().map_or(rows, |known| known.width as usize), line)
    }

    /// Takes a line such as `n = 8`, which holds for the rest of the file.
    pub(super) fn declare_size(&mut self, shown: i64, line: usize) -> Result<()> {
        self.shape = Some(self.size(shown, line)?.into());
        Ok(())
    }

    pub(super) fn require_shape(&self, line: usize) -> Result<Shape> {
        let cause = "the file does not show the board size";
        self.shape.ok_or_else(|| ReadError::at(line, cause).of_kind(ReadErrorKind::SizeNeeded))
    }

    /// For forms that have only square boards.
    pub(super) fn require_size(&self, line: usize) -> Result<u32> {
        let cause = "this form has only square boards; write a grid, a list, squares, FEN or JSON";
        self.require_shape(line)?.side().ok_or_else(|| ReadError::at(line, cause))
    }

    pub(super) fn note(&mut self, note: &str) {
        if self.notes.len() < MOST_NOTES && !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    /// A number that stands alone after or before so many boards.
    pub(super) fn note_total(&mut self, line: usize, total: i64, boards: usize) -> Result<()> {
        let read = format!("reading line {line}, `{total}`, as the number of solutions");
        match total.cmp(&(boards as i64)) {
            Ordering::Equal => self.note(&read),
            Ordering::Greater => self.note(&format!("{read}, of which the file has {boards}")),
            Ordering::Less => {
                let cause = format!("`{total}` is no board, and no total of the {boards} above it");
                return Err(ReadError::at(line, cause));
            }
        }
        Ok(())
    }

    /// For forms that define their own base.
    pub(super) fn note_fixed_base(&mut self, what: &str, base: Base) {
        if self.notation != Notation::Algebraic {
            self.notation = Notation::Pairs(base);
        }
        if self.base.is_some_and(|asked| asked != base) {
            self.note(&format!("{what} count from {}, whatever base is given", base as u8));
        }
    }

    pub(super) fn board(
        &mut self,
        shape: impl Into<Shape>,
        queens: Vec<Square>,
        blocked: Vec<Square>,
    ) -> Result<Problem> {
        let mut setup = Setup::empty(shape);
        (setup.givens, setup.blocked) = (queens, blocked);
        self.problem(None, setup)
    }

    /// A board with more than queens and blocked squares, under the rules that its file names.
    pub(super) fn problem(&mut self, rules: Option<Rules>, mut setup: Setup) -> Result<Problem> {
        self.boards += 1;
        if self.boards.is_power_of_two() {
            let map = setup.regions.as_ref().map_or(0, |map| 8 * map.shape().squares().count());
            let squares = setup.givens.len() + setup.blocked.len() + setup.pawns.len();
            let each = size_of::<Setup>() + map + squares * size_of::<Square>();
            ensure_memory(self.boards * each as u64, "the file's boards")
                .map_err(ReadError::memory)?;
        }
        let rules = if setup.regions.is_some() { rules.or(Some(Rules::REGIONS)) } else { rules };
        let rules = agreed("the rules", rules, self.asked.rules)?;
        setup.queens = agreed("the number of queens", setup.queens, self.asked.queens)?;
        setup.stars = agreed("the number of stars", setup.stars, self.asked.stars)?;
        Problem::new(rules.unwrap_or(Rules::QUEENS), setup).map_err(|error| match error {
            ProblemError::NoMap => ReadError::new(error).of_kind(ReadErrorKind::MapNeeded),
            _ => ReadError::new(error),
        })
    }
}

fn agreed<T: PartialEq + Display>(
    what: &str,
    own: Option<T>,
    asked: Option<T>,
) -> Result<Option<T>> {
    match (own, asked) {
        (Some(own), Some(asked)) if own != asked => {
            Err(ReadError::new(format!("the file gives {what} as {own}, not {asked}")))
        }
        (own, asked) => Ok(own.or(asked)),
    }
}
