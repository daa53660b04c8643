//! What can go wrong.

use std::io;
use std::path::PathBuf;

use nq_sat_board::{OutOfMemory, Stopped};
use nq_sat_encode::{CannotEncode, TooLarge};
use nq_sat_local::BadSetting;
use nq_sat_rules::Plain;
use nq_sat_search::{TooManyRows, TooWide};

use crate::{Conflict, Engine, FalseModel, GpuError};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work was stopped. Functions that return an `Outcome` or a `Count` say so there instead.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The formula is past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The puzzle is past the limit of the search engine.
    #[error(transparent)]
    TooManyRows(#[from] TooManyRows),
    /// The puzzle is past the limit of an engine that was asked for by name.
    #[error("the {engine} engine has a limit of {most} {what}, and this puzzle has {has}")]
    #[non_exhaustive]
    PastLimit {
        /// The engine.
        engine: Engine,
        /// What is limited, such as `open rows`.
        what: &'static str,
        /// The limit.
        most: u64,
        /// The puzzle's number.
        has: u64,
    },
    /// A problem that is not classic is past the limit of the search engine.
    #[error(transparent)]
    TooWide(#[from] TooWide),
    /// The problem has no formula to prove anything about.
    #[error(transparent)]
    Encode(#[from] CannotEncode),
    /// The work would not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The settings cannot work together. [`Settings::check`](crate::Settings::check) tells which.
    #[error("{0}")]
    Settings(String),
    /// The engine has no such key to tune, or the key takes no such value.
    #[error(transparent)]
    Tuning(#[from] BadSetting),
    /// An outside solver is missing, crashed, or gave a false model.
    #[error("solver `{command}` {cause}{}{stderr}", if stderr.is_empty() { "" } else { "; the end of its standard error:\n" })]
    #[non_exhaustive]
    Solver {
        /// Its command line.
        command: String,
        /// What it did.
        cause: String,
        /// The end of its standard error.
        stderr: String,
        /// False if it could not even be started.
        has_run: bool,
    },
    /// The caller's formula has a model that is no solution.
    #[error("the formula has a model that is no solution: {}", .0.breach.describe(&Plain(.0.problem.regions())))]
    FalseModel(Box<FalseModel>),
    /// A journal is damaged, in use, or of another count, or cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Journal {
        /// The journal.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
        /// Whether its text is not what was written.
        is_damaged: bool,
    },
    /// A proof or a temporary file could not be written.
    #[error(transparent)]
    Io(io::Error),
    /// A check caught a fault in nq-sat itself.
    #[error("internal error, so no answer is given: {0}")]
    Internal(String),
    /// A count on a GPU cannot start, or cannot be trusted.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// A count does not fit in 128 bits.
    #[error("the count is past the limit of 128 bits, which is about 3.4e38")]
    TooManySolutions,
    /// A shard or a journal is wanted of the fewest queens that dominate.
    #[error("a shard or a journal is about one number of queens, and none is given")]
    PiecesNeedQueens,
}

impl Error {
    #[doc(hidden)]
    pub fn internal(cause: impl ToString) -> Self {
        Self::Internal(cause.to_string())
    }
}

impl From<Conflict> for Error {
    fn from(conflict: Conflict) -> Self {
        Self::Settings(conflict.to_string())
    }
}

impl From<io::Error> for Error {
    /// A clause sink reports a stop as an I/O error.
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Io, Self::Stopped)
    }
}
