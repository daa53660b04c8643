//! All of a puzzle but its rules.

use crate::{Regions, Shape, Square};

/// A board and what stands on it, for [`Puzzle::under`](crate::Puzzle::under).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The size of the board.
    pub shape: Shape,
    /// How many queens a solution has, or `None` for as many as the rules say.
    pub queens: Option<u32>,
    /// The queens in each row, column and region of a region puzzle, or `None` for one.
    pub stars: Option<u32>,
    /// Queens that every solution has.
    pub givens: Vec<Square>,
    /// Squares that take no queen. They cut no line, and must still be dominated.
    pub blocked: Vec<Square>,
    /// Squares that take no queen, cut the lines through them, and need no dominating.
    pub pawns: Vec<Square>,
    /// The map of a region puzzle.
    pub regions: Option<Regions>,
}

impl Setup {
    /// A board with nothing on it.
    pub fn empty(shape: impl Into<Shape>) -> Self {
        let (queens, stars, givens, blocked, pawns, regions) = Default::default();
        Self { shape: shape.into(), queens, stars, givens, blocked, pawns, regions }
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.givens.is_empty() && self.blocked.is_empty() && self.pawns.is_empty()
    }

    pub(crate) fn queens_or_shorter_side(&self) -> u32 {
        self.queens.unwrap_or(self.shape.shorter_side())
    }
}
