//! Why a problem has no formula.

use nq_sat_rules::ProblemError;

use crate::TooLarge;

/// Why a problem has no formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotEncode {
    /// It would be past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A classic puzzle is too large for a language that is written from constraints.
    #[error("OPB and SMT-LIB have a limit of n = 1,000")]
    TooWide(#[from] ProblemError),
    /// The queens are the fewest, and a formula asks for one number.
    #[error("a formula or a proof is about one number of queens, and none is given")]
    NeedsQueens,
}
