//! Answers that need no search.

use crate::Square;

/// What a theorem says of a puzzle, where a search would take long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Known {
    /// These queens and the givens should be a solution. They are not verified yet.
    Queens(Vec<Square>),
    /// There is none, for this reason.
    Impossible(String),
}
