//! The eight symmetries of a square.

use crate::Square;

/// A way to turn or reflect the board: an optional transposition, then optional reversals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Rows become columns.
    pub transpose: bool,
    /// Then the top row becomes the bottom row.
    pub reverse_rows: bool,
    /// Then the left column becomes the right column.
    pub reverse_cols: bool,
}

impl Symmetry {
    /// The turn by 180 degrees.
    pub const HALF_TURN: Self = Self { transpose: false, reverse_rows: true, reverse_cols: true };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transpose: bits & 4 != 0,
            reverse_rows: bits & 2 != 0,
            reverse_cols: bits & 1 != 0,
        })
    }

    /// The image of a square of the board of size n.
    #[inline]
    pub fn apply(self, square: Square, n: u32) -> Square {
        let (row, col) = (square.row.0, square.col.0);
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        let reverse = |yes, line: u32| if yes { (!line).wrapping_add(n) } else { line };
        Square::new(reverse(self.reverse_rows, row), reverse(self.reverse_cols, col))
    }

    /// Whether this mirrors the board. Beyond n = 1 no solution is its own mirror image.
    pub fn is_reflection(self) -> bool {
        self.transpose ^ self.reverse_rows ^ self.reverse_cols
    }
}
