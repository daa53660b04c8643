//! What a listing is held against.

use nq_sat_formats::ReadOptions;

/// What the boards must solve.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The form is that of the boards. The diagonals and the rules are the puzzle's, if there is one.
    pub read: ReadOptions,
    /// More pawns, as a user writes squares.
    pub pawns: Vec<String>,
    /// Whether the boards must be every solution.
    pub all: bool,
    /// Whether they must be exactly one of each class under the symmetries that the puzzle has.
    pub fundamental: bool,
}
