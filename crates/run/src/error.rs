//! What can go wrong in any job. A message names the cause, and a front end adds advice in its own terms.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use nq_sat_board::{Fault, OutOfMemory, Plain, Puzzle, PuzzleError, Square, Stopped};
use nq_sat_encode::{CannotEncode, TooLarge};
use nq_sat_engines::local::BadSetting;
use nq_sat_engines::search::{TooManyRows, TooWide};
use nq_sat_formats::{CannotDraw, Part, ReadError};

use crate::{Conflict, Engine};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The work was stopped. This says nothing about the puzzle.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The settings cannot work together, or not for this job.
    #[error(transparent)]
    Conflict(#[from] Conflict),
    /// A size, a square or a rule does not suit the puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The input of this name is not a puzzle or a board.
    #[error("{0}: {1}")]
    Read(String, ReadError),
    /// A text is not a square, for that part of a puzzle.
    #[error("among {0}: {1}")]
    Square(Part, ReadError),
    /// A format cannot show the board.
    #[error(transparent)]
    Draw(#[from] CannotDraw),
    /// The work would not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The caller's formula has a model that is not a solution.
    #[error(transparent)]
    FalseModel(Box<FalseModel>),
    /// Any other input or request that cannot be taken, with the message.
    #[error("{1}")]
    Refused(Cause, String),
    /// A solver, a GPU or nq-sat itself has failed, with the message.
    #[error("{1}")]
    Failed(Cause, String),
    /// This file cannot be written.
    #[error("cannot write {path}: {1}", path = .0.display())]
    File(PathBuf, io::Error),
    /// A writer has failed.
    #[error(transparent)]
    Io(io::Error),
}

/// What a refusal or a failure is about, where a program can do or advise something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The message says all.
    Other,
    /// The options of these names cannot go together.
    Apart(&'static str, &'static str),
    /// The option of the first name needs the option of the second to have this value.
    Needs(&'static str, &'static str, &'static str),
    /// A board of blocked diagonals was asked to have regions, stars or a grade.
    NotForDiagonals,
    /// A formula or a proof needs the number of queens.
    FormulaNeedsQueens,
    /// A shard or a journal needs the number of queens.
    PiecesNeedQueens,
    /// A formula would have too many variables.
    TooManyVariables,
    /// A formula would have too many clauses.
    TooManyClauses,
    /// The board is too large for OPB or SMT-LIB.
    TooWideForLanguage,
    /// An option that shapes clauses was given for a language that has none.
    NoClauses,
    /// A classic puzzle has too many open rows for the search engine.
    TooManyRows,
    /// Another puzzle is too large for the search engine.
    TooWide,
    /// The puzzle is past the limit of an engine that was named.
    PastLimit,
    /// A puzzle of a race is past the limit of one of its engines.
    PastLimitInRace,
    /// A race has encodings or solvers for an engine that is not in it.
    RaceWithoutSat,
    /// A formula does not show the size of its board.
    NoSize,
    /// A formula is of a region puzzle, whose map is not given.
    NoMap,
    /// It is not known which variable of a formula is which square.
    NoNumbering,
    /// It is not known which way up the board of a formula is.
    NoOrientation,
    /// A model does not show the size of its board.
    NoModelSize,
    /// A model is no solution of the board of this size, which the model's length suggested.
    ModelOfGuessedSize(u32),
    /// A model is no solution of the empty board in the plain numbering.
    ModelOfPlainBoard,
    /// A model is no solution of the puzzle of someone's own formula.
    ModelOfOwnFormula,
    /// A solver's "no" is false, or is the answer to another formula.
    Refuted,
    /// The files of a class show boards of different sizes.
    TwoSizes,
    /// The files of a class state different puzzles.
    TwoPuzzles,
    /// A format would lose a part of the puzzle.
    Loses,
    /// The rules or the size have no hints.
    NoHints,
    /// A puzzle has no solution, so it cannot be played.
    Unplayable,
    /// A bounded search found no new puzzle of the kind.
    NotFound,
    /// The new puzzles began to repeat.
    TooFewPuzzles,
    /// Too few new puzzles have the verdict that is wanted.
    RareVerdict,
    /// The board is too large for blocked diagonals.
    TooWideForDiagonals,
    /// Only so many diagonals could be blocked.
    TooManyDiagonals(u32),
    /// The text of a journal is not what was written.
    DamagedJournal,
    /// The outside solver with this command line cannot be started.
    NoSolver(String),
    /// The outside solver with this command line has crashed or answered wrongly.
    Solver(String),
    /// The feature `gpu` is off.
    GpuNotBuilt,
    /// No driver offers the card.
    NoGpu,
    /// The only card is a program on the CPU, and was not named by its number.
    SoftwareGpu,
    /// The GPU cannot take the puzzle, or the way in which its count is cut.
    NotForGpu,
    /// The GPU has failed on a piece, which is not recorded.
    GpuFailed,
    /// The GPU has miscounted a piece, so all that this run had recorded is taken back.
    GpuMiscount,
    /// A check has caught a fault in nq-sat itself.
    Internal,
}

/// A model of someone's own formula that is no solution.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{}the formula has a model that is not a solution: {}",
    name.as_ref().map_or(String::new(), |name| format!("{name}: ")),
    fault.describe(&Plain(puzzle.regions()))
)]
pub struct FalseModel {
    /// What the formula is called, if it is one of several.
    pub name: Option<String>,
    /// What the model should have solved.
    pub puzzle: Puzzle,
    /// Its queens.
    pub queens: Vec<Square>,
    /// A rule that they break.
    pub fault: Fault,
}

impl Error {
    /// A refusal whose message says all.
    pub fn refused(message: impl ToString) -> Self {
        Self::Refused(Cause::Other, message.to_string())
    }

    /// The same, of the input of this name.
    pub fn in_input(name: &str, message: impl Display) -> Self {
        Self::refused(format!("{name}: {message}"))
    }

    /// A fault in nq-sat itself.
    pub fn internal(message: impl Display) -> Self {
        Self::Failed(Cause::Internal, format!("internal error, so no answer is given: {message}"))
    }

    /// Makes the error of a write to this file.
    pub fn of_file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File(path.into(), cause)
    }

    /// What it is about, if it is a refusal or a failure.
    pub fn about(&self) -> Option<&Cause> {
        match self {
            Self::Refused(cause, _) | Self::Failed(cause, _) => Some(cause),
            _ => None,
        }
    }
}

pub(crate) fn past_limit(engine: Engine, what: &str, most: u64, has: u64) -> Error {
    let message =
        format!("the {engine} engine has a limit of {most} {what}, and this puzzle has {has}");
    Error::Refused(Cause::PastLimit, message)
}

impl From<io::Error> for Error {
    /// A clause sink reports a stop as an I/O error.
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Io, Self::Stopped)
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        match error {
            TooLarge::Variables => Self::Refused(Cause::TooManyVariables, error.to_string()),
            TooLarge::Clauses(_) => Self::Refused(Cause::TooManyClauses, error.to_string()),
            TooLarge::Memory(error) => Self::Memory(error),
        }
    }
}

impl From<CannotEncode> for Error {
    fn from(error: CannotEncode) -> Self {
        match error {
            CannotEncode::TooLarge(error) => error.into(),
            CannotEncode::TooWide(_) => Self::Refused(Cause::TooWideForLanguage, error.to_string()),
            CannotEncode::NeedsQueens => {
                Self::Refused(Cause::FormulaNeedsQueens, error.to_string())
            }
        }
    }
}

impl From<TooManyRows> for Error {
    fn from(error: TooManyRows) -> Self {
        Self::Refused(Cause::TooManyRows, error.to_string())
    }
}

impl From<TooWide> for Error {
    fn from(error: TooWide) -> Self {
        Self::Refused(Cause::TooWide, error.to_string())
    }
}

impl From<BadSetting> for Error {
    fn from(error: BadSetting) -> Self {
        Self::refused(error)
    }
}
