//! Claimed answers.

use crate::Square;

/// Queens that some engine or file claims to be a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement(Vec<Square>);

impl Placement {
    /// Queens on these squares, in any order.
    pub fn new(queens: Vec<Square>) -> Self {
        Self(queens)
    }

    /// One queen in each row from the top, in these columns, which count from 0.
    pub fn from_columns(columns: impl IntoIterator<Item = u32>) -> Self {
        (0..).zip(columns).map(|(row, col)| Square::new(row, col)).collect()
    }

    /// The squares of the queens.
    pub fn queens(&self) -> &[Square] {
        &self.0
    }
}

impl FromIterator<Square> for Placement {
    fn from_iter<I: IntoIterator<Item = Square>>(queens: I) -> Self {
        Self(queens.into_iter().collect())
    }
}
