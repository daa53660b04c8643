//! What all readers share: the options, the checks of sizes and squares, and the notes.

use std::ops::Range;

use nq_sat_board::{
    Base, MAX_N, Notation, Puzzle, PuzzleError, Rules, Setup, Shape, Square, ensure_memory,
};

use super::error::{ReadError, ReadErrorKind, Result};
use super::keys::agreed;
use super::options::{Diagonals, ReadOptions};
use super::terms::{is_among, is_plain_but, tokens};
use super::words::{is_separator, line_of, offset_of};

/// A number of solutions that a listing states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    /// Its line, from 1.
    pub line: usize,
    /// The number.
    pub boards: u64,
    /// Whether it calls them unique or the like, and so may count classes under symmetry.
    pub may_be_classes: bool,
}

/// Each form starts from a fresh one, so one that fails leaves no trace.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub(super) asked: ReadOptions,
    /// Whether the file is to be solved, and not checked. Nothing is then taken for a whole board.
    pub(super) is_puzzle: bool,
    /// Whether the form is known, and need not be recognised.
    pub(super) is_named: bool,
    pub(super) has_keys: bool,
    pub(super) takes_several: bool,
    /// These start as they were asked for. A line of the file may set the first two, or use up the last.
    pub(super) shape: Option<Shape>,
    pub(super) base: Option<Base>,
    pub(super) diagonals: Option<Diagonals>,
    /// The addresses of the parts of the text that were read.
    taken: Vec<Range<usize>>,
    pub(super) totals: Vec<Total>,
    pub(super) is_guessed_map: bool,
    pub(super) notes: Vec<String>,
    pub(super) notation: Notation,
    pub(super) boards: u64,
}

impl Context {
    pub(super) fn new(asked: &ReadOptions, is_puzzle: bool) -> Self {
        let (shape, base, diagonals) = (asked.shape, asked.base, asked.diagonals);
        let notation = Notation::Pairs(base.unwrap_or_default());
        let is_named = asked.form.is_some();
        Self {
            asked: *asked,
            is_puzzle,
            is_named,
            shape,
            base,
            diagonals,
            notation,
            ..Self::default()
        }
    }

    /// Says that a part of the text has been read.
    pub(super) fn take(&mut self, part: &str) {
        let part = part.as_ptr().addr()..part.as_ptr().addr() + part.len();
        match self.taken.last_mut() {
            _ if part.is_empty() => {}
            // One byte between two parts is no line, and a file may have millions of those.
            Some(last) if (last.end..=last.end + 1).contains(&part.start) => last.end = part.end,
            _ => self.taken.push(part),
        }
    }

    /// A board to check may stand behind any label. That of a puzzle must be known, and true as a title.
    pub(super) fn take_label(&mut self, label: &str, line: usize) -> Result<()> {
        let is_rank =
            |word: &String| word.starts_with(char::is_numeric) || is_among("row rank", word);
        if label.is_empty() || !self.is_puzzle || tokens(label).iter().all(is_rank) {
            self.take(label);
        } else if !is_plain_but(label, "") {
            let cause = format!(
                "the label `{label:.30}` does not say what follows; write `queens:`, or leave it out"
            );
            return Err(ReadError::at(line, cause));
        }
        Ok(())
    }

    /// The bytes of the text from the first that was read to the last.
    pub(super) fn span(&self, text: &str) -> Range<usize> {
        let (starts, ends) =
            (self.taken.iter().map(|it| it.start), self.taken.iter().map(|it| it.end));
        let offset =
            |address: Option<usize>| address.map_or(text.len(), |it| it - text.as_ptr().addr());
        offset(starts.min())..offset(ends.max())
    }

    /// What was not read of each line, with the number of the line.
    pub(super) fn rest<'a>(&mut self, text: &'a str) -> Vec<(usize, &'a str)> {
        let (start, mut rest) = (text.as_ptr().addr(), Vec::new());
        let (mut done, mut line, mut counted) = (0, 1, text);
        self.taken.sort_unstable_by_key(|part| part.start);
        for part in self.taken.iter().chain([&(start + text.len()..start + text.len())]) {
            let gap = text.get(done..part.start - start).unwrap_or_default();
            for piece in gap.split('\n').map(str::trim).filter(|it| !it.chars().all(is_separator)) {
                line += line_of(counted, piece) - 1;
                counted = &text[offset_of(text, piece)..];
                rest.push((line, piece));
            }
            done = done.max(part.end - start);
        }
        rest
    }

    /// Whether the user has said that there is a map.
    pub(super) fn wants_map(&self) -> bool {
        self.asked.rules.map_or(self.asked.stars.is_some(), |rules| rules == Rules::REGIONS)
    }

    /// The number of rows, if it is known.
    pub(super) fn known_size(&self) -> Option<u32> {
        self.shape.map(|shape| shape.height)
    }

    /// The number of queens that the puzzle asks for, if it names one.
    fn queens(&self) -> Option<u32> {
        self.asked.puzzle.and_then(|(_, queens)| queens).or(self.asked.queens)
    }

    /// Whether a whole board has the fewest queens that dominate, however many that is.
    pub(super) fn wants_fewest(&self) -> bool {
        self.asked.rules.is_some_and(Rules::is_domination) && self.queens().is_none()
    }

    /// How many queens a whole board has.
    pub(super) fn whole_board(&self, shape: Shape) -> usize {
        self.queens().unwrap_or(shape.shorter_side()) as usize
    }

    /// Whether so many queens are a whole board that is to be checked.
    pub(super) fn is_answer(&self, shape: Shape, queens: usize) -> bool {
        !self.is_puzzle && (self.wants_fewest() || queens == self.whole_board(shape))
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
                Err(ReadError::at(line, PuzzleError::ClassicSize))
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
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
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
    ) -> Result<Puzzle> {
        let mut setup = Setup::empty(shape);
        (setup.givens, setup.blocked) = (queens, blocked);
        self.puzzle(None, setup)
    }

    /// A board with more than queens and blocked squares, under the rules that its file names.
    pub(super) fn puzzle(&mut self, rules: Option<Rules>, mut setup: Setup) -> Result<Puzzle> {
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
        Puzzle::under(rules.unwrap_or(Rules::QUEENS), setup).map_err(|error| match error {
            PuzzleError::NoMap => ReadError::new(error).of_kind(ReadErrorKind::MapNeeded),
            _ => ReadError::new(error),
        })
    }
}
