//! What all readers share: the options, the checks of sizes and squares, and the notes.

use std::cmp::Ordering;

use nq_sat_board::{MAX_N, Puzzle, PuzzleError, Square, ensure_memory};

use super::lines::is_comment;
use super::{Base, Diagonals, Notation, ReadError, ReadErrorKind, Result};

/// Each board of a listing could have a note of its own.
const MOST_NOTES: usize = 20;

#[derive(Clone)]
pub(super) struct Context {
    n: Option<u32>,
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
        n: Option<u32>,
        base: Option<Base>,
        diagonals: Option<Diagonals>,
        wants_one: bool,
    ) -> Self {
        let (notes, notation) = (Vec::new(), Notation::Pairs(base.unwrap_or_default()));
        Self { n, base, diagonals, wants_one, notes, notation, skipped_text: false, boards: 0 }
    }

    /// Whether the file is to be one puzzle, and not boards to check.
    pub(super) fn wants_one(&self) -> bool {
        self.wants_one
    }

    pub(super) fn set_notation(&mut self, notation: Notation) {
        self.notation = notation;
    }

    /// The size from the options, or from an earlier line of the file.
    pub(super) fn known_size(&self) -> Option<u32> {
        self.n
    }

    pub(super) fn base(&self) -> Option<Base> {
        self.base
    }

    pub(super) fn take_diagonals(&mut self) -> Option<Diagonals> {
        self.diagonals.take()
    }

    /// The size that a board shows, checked against the known one.
    pub(super) fn size(&self, shown: impl TryInto<u32>, line: usize) -> Result<u32> {
        let n = shown.try_into().ok().filter(|n| (1..=MAX_N).contains(n));
        let n = n.ok_or_else(|| ReadError::at(line, PuzzleError::Size))?;
        match self.n {
            Some(known) if known != n => {
                Err(ReadError::at(line, format!("the board is {n}x{n}, not {known}x{known}")))
            }
            _ => Ok(n),
        }
    }

    /// Takes a line such as `n = 8`, which holds for the rest of the file.
    pub(super) fn declare_size(&mut self, shown: i64, line: usize) -> Result<()> {
        self.n = Some(self.size(shown, line)?);
        Ok(())
    }

    pub(super) fn require_size(&self, line: usize) -> Result<u32> {
        let cause = "the file does not show the board size";
        self.n.ok_or_else(|| ReadError::at(line, cause).of_kind(ReadErrorKind::SizeNeeded))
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
                return Err(ReadError::at(
                    line,
                    format!("`{:.40}` is neither a statement nor a title", text.trim()),
                ));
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
        n: u32,
        queens: Vec<Square>,
        blocked: Vec<Square>,
    ) -> Result<Puzzle> {
        self.boards += 1;
        if self.boards.is_power_of_two() {
            let each = 3 * size_of::<Puzzle>() + size_of_val(&queens[..]);
            ensure_memory(self.boards * each as u64, "the file's boards")
                .map_err(ReadError::memory)?;
        }
        Puzzle::new(n, queens, blocked).map_err(ReadError::new)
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
