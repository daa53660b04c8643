//! What can go wrong.

use nq_sat_rules::ProblemError;

pub(crate) type Result<T> = std::result::Result<T, HintError>;

/// Why there are no hints, or no new puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// The rules are neither the classic ones nor `regions`.
    #[error("hints, grades and pages to play on are for the classic rules and for regions")]
    OtherRules,
    /// The board is past this limit.
    #[error("{0} have a limit of n = {1}")]
    TooLarge(&'static str, u32),
    /// No puzzle of the kind exists, for this reason.
    #[error("{0}")]
    Impossible(String),
    /// A bounded search found no puzzle of the kind.
    #[error("found no {0}")]
    NotFound(String),
    /// The size or the stars are impossible.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The work was stopped or failed.
    #[error(transparent)]
    Run(#[from] nq_sat_run::Error),
}

impl From<nq_sat_board::Stopped> for HintError {
    fn from(why: nq_sat_board::Stopped) -> Self {
        Self::Run(why.into())
    }
}
