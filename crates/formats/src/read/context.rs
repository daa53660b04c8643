//! What all readers share: the options, the checks of sizes and squares, and the notes.

use std::cmp::Ordering;

use nq_sat_board::{MAX_N, PuzzleError, Square, ensure_memory};
use nq_sat_rules::{Problem, Rules, Setup, Shape};

use super::lines::is_comment;
use super::terms::Terms;
use super::{Base, Diagonals, Notation, ReadError, ReadErrorKind, Result};

/// Each board of a listing could have a note of its own.
const MOST_NOTES: usize = 20;

#[derive(Clone)]
pub(super) struct Context {
    shape: Option<Shape>,
    pub(super) terms: Terms,
    pub(super) queens_a_board: Option<u32>,
    /// Whether the board came from a grid or FEN, beside which squares are not read.
    pub(super) is_drawn: bool,
    base: Option<Base>,
    diagonals: Option<Diagonals>,
    wants_one: bool,
    notes: Vec<String>,
    notation: Notation,
    skipped_text: bool,
    boards: u64,
}

impl Context {
    pub(super) fn new(
        shape: Option<Shape>,
        base: Option<Base>,
        diagonals: Option<Diagonals>,
        wants_one: bool,
    ) -> Self {
        let (notes, notation) = (Vec::new(), Notation::Pairs(base.unwrap_or_default()));
        let (terms, queens_a_board) = Default::default();
        Self {
            shape,
            terms,
            queens_a_board,
            base,
            diagonals,
            wants_one,
            notes,
            notation,
            is_drawn: false,
            skipped_text: false,
            boards: 0,
        }
    }

    /// Whether the file is to be one puzzle, and not boards to check.
    pub(super) fn wants_one(&self) -> bool {
        self.wants_one
    }

    pub(super) fn set_notation(&mut self, notation: Notation) {
        self.notation = notation;
    }

    /// The size from the options, or from an earlier line of the file.
    pub(super) fn known_shape(&self) -> Option<Shape> {
        self.shape
    }

    /// The number of its rows.
    pub(super) fn known_size(&self) -> Option<u32> {
        self.shape.map(|shape| shape.height)
    }

    /// Whether a whole board has the fewest queens that dominate, however many that is.
    pub(super) fn wants_fewest(&self) -> bool {
        self.terms.rules.is_some_and(Rules::is_domination)
            && self.queens_a_board.or(self.terms.queens).is_none()
    }

    pub(super) fn has_skipped_text(&self) -> bool {
        self.skipped_text
    }

    /// How many queens a whole board has, where the size is known.
    pub(super) fn whole_board(&self) -> usize {
        let queens = self.queens_a_board.or(self.terms.queens).filter(|&queens| queens > 0);
        queens.or(self.shape.map(Shape::shorter_side)).unwrap_or(0) as usize
    }

    pub(super) fn base(&self) -> Option<Base> {
        self.base
    }

    pub(super) fn take_diagonals(&mut self) -> Option<Diagonals> {
        self.diagonals.take()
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

    /// For forms whose shape would not reveal that a line of data was taken for a title.
    pub(super) fn note_skipped(&mut self, line: usize, text: &str) {
        if !std::mem::replace(&mut self.skipped_text, true) {
            self.note(&format!("reading line {line}, `{:.40}`, as a title", text.trim()));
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

    /// Passes the title above a program that starts at `start`, unless it is damaged data.
    pub(super) fn skip_title(&mut self, text: &str, start: &str) -> Result<()> {
        let title = (1..).zip(text[..text.len() - start.len()].lines());
        for (line, text) in title.filter(|(_, text)| !is_comment(text.trim_start())) {
            let lowercase = text.to_ascii_lowercase();
            if ["queen(", "queen[", "block(", "block[", "[["]
                .iter()
                .any(|data| lowercase.contains(data))
                && text.contains(',')
            {
                let cause = format!("`{:.40}` is neither a statement nor a title", text.trim());
                return Err(ReadError::at(line, cause));
            } else if text.contains(',') && text.contains(char::is_numeric) {
                self.note_skipped(line, text);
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
    pub(super) fn problem(&mut self, rules: Option<Rules>, setup: Setup) -> Result<Problem> {
        self.boards += 1;
        if self.boards.is_power_of_two() {
            let map = setup.regions.as_ref().map_or(0, |map| 8 * map.shape().squares().count());
            let squares = setup.givens.len() + setup.blocked.len() + setup.pawns.len();
            let each = size_of::<Setup>() + map + squares * size_of::<Square>();
            ensure_memory(self.boards * each as u64, "the file's boards")
                .map_err(ReadError::memory)?;
        }
        self.terms.problem(rules, setup)
    }

    pub(super) fn finish(self) -> Result<(Vec<String>, Notation)> {
        match self.diagonals {
            Some(_) => {
                Err(ReadError::new("the file has no `diags`")
                    .of_kind(ReadErrorKind::DiagonalsMissing))
            }
            None => Ok((self.notes, self.notation)),
        }
    }
}
