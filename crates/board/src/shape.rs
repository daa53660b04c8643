//! The size of a board that need not be square.

use std::fmt;

use crate::{Square, Symmetry};

/// So many rows and columns. It displays as `6x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The number of rows.
    pub height: u32,
    /// The number of columns.
    pub width: u32,
}

impl Shape {
    /// The side, if the board is square.
    pub fn side(self) -> Option<u32> {
        (self.height == self.width).then_some(self.height)
    }

    /// The lesser of height and width.
    pub fn shorter_side(self) -> u32 {
        self.height.min(self.width)
    }

    /// The greater of height and width.
    pub fn longer_side(self) -> u32 {
        self.height.max(self.width)
    }

    /// Whether the square is on the board.
    pub fn contains(self, square: Square) -> bool {
        square.row.0 < self.height && square.col.0 < self.width
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Square::new(row, col)))
    }

    /// The place of a square among [`Self::squares`].
    #[inline]
    pub fn index(self, square: Square) -> usize {
        square.row.0 as usize * self.width as usize + square.col.0 as usize
    }

    /// The square so many rows down and columns to the right, if it is on the board.
    #[inline]
    pub fn step(self, from: Square, (down, right): (i32, i32)) -> Option<Square> {
        let row = from.row.0.wrapping_add_signed(down);
        let to = Square::new(row, from.col.0.wrapping_add_signed(right));
        self.contains(to).then_some(to)
    }

    /// The image of a square. Only a square board can be transposed.
    #[inline]
    pub fn image(self, square: Square, symmetry: Symmetry) -> Square {
        let [down, across] = [self.height, self.width].map(|side| symmetry.apply(square, side));
        Square { row: down.row, col: across.col }
    }

    /// How many squares it has.
    pub fn area(self) -> usize {
        self.height as usize * self.width as usize
    }
}

impl From<u32> for Shape {
    fn from(n: u32) -> Self {
        Self { height: n, width: n }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}
