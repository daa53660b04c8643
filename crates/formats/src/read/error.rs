//! Why a text is not a puzzle.

use std::fmt;

use nq_sat_board::OutOfMemory;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Why a text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    kind: ReadErrorKind,
    cause: String,
}

/// What a program can do about a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    /// The text breaks the rules of its form, or of a board.
    Malformed,
    /// The text holds no board.
    NoBoard,
    /// The text holds several boards where one puzzle was expected.
    SeveralBoards,
    /// The text does not show the size, and the options do not give it.
    SizeNeeded,
    /// A list could count from 0 or from 1, and the options do not say which.
    BaseNeeded,
    /// The text is wrong as it counts from 1, and may be right if it counts from 0.
    MayCountFromZero,
    /// A grid has `*` or `x` among empty squares. They are queens if its form is named.
    MayBeQueens,
    /// The text lists diagonals, and the options do not say how many of them are blocked.
    DiagonalsNeeded,
    /// The options ask for diagonals that the text does not list.
    DiagonalsMissing,
    /// The boards would not fit in memory.
    Memory,
    /// The text is a CNF formula.
    Formula,
    /// The text is the answer of a SAT solver.
    SolverAnswer,
    /// The text is the journal of a count.
    Journal,
    /// The text draws a board that is not square, and the options do not give that size. It may as
    /// well be a square one that was cut short.
    NotSquare,
    /// A JSON object has a key that is none of ours.
    UnknownKey,
    /// The rules need a map of regions, and the text has none.
    MapNeeded,
}

impl ReadError {
    /// The line, from 1, if the fault is in one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, kind: ReadErrorKind::Malformed, cause: cause.to_string() }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn and(self, more: &str) -> Self {
        Self { cause: format!("{}; {more}", self.cause), ..self }
    }

    pub(super) fn of_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn memory(error: OutOfMemory) -> Self {
        Self::new(error).of_kind(ReadErrorKind::Memory)
    }
}
