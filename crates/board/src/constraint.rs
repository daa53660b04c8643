//! Rules as engines and encoders see them.

use crate::{Direction, Naming, Square};

/// Some squares, and the least and the most queens on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// What a person calls these squares.
    pub label: Label,
    /// The squares, each once.
    pub squares: Vec<Square>,
    /// The least number of queens.
    pub least: u32,
    /// The most, or `None` for any number.
    pub most: Option<u32>,
}

impl Constraint {
    pub(crate) fn exactly(queens: u32, label: Label, squares: Vec<Square>) -> Self {
        Self { label, squares, least: queens, most: Some(queens) }
    }

    pub(crate) fn at_most_one(label: Label, squares: Vec<Square>) -> Self {
        Self { label, squares, least: 0, most: Some(1) }
    }
}

/// What the squares of a [`Constraint`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The whole line of this direction, from this first square.
    Line(Direction, Square),
    /// A line from the one square to the other, where pawns cut it.
    Stretch(Direction, Square, Square),
    /// Two squares that are a knight's move apart.
    Knight(Square, Square),
    /// Two rows of two squares, from this top left one. All of them touch each other.
    Block(Square),
    /// The region of this number.
    Region(u32),
    /// The square, and those from which a queen attacks it.
    Cover(Square),
    /// The whole board.
    Total,
}

impl Label {
    /// The direction of a line, or of a part of one.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Line(direction, _) | Self::Stretch(direction, ..) => Some(direction),
            _ => None,
        }
    }

    /// Such as `row 3`, `region C` or `the board`.
    pub fn describe(self, names: &dyn Naming) -> String {
        let square = |square| names.square(square);
        match self {
            Self::Line(Direction::Row, on) => names.row(on.row),
            Self::Line(Direction::Column, on) => names.col(on.col),
            Self::Line(Direction::Falling, on) => {
                format!("the diagonal from {} down to the right", square(on))
            }
            Self::Line(Direction::Rising, on) => {
                format!("the diagonal from {} down to the left", square(on))
            }
            Self::Stretch(_, first, last) => {
                format!("the line from {} to {}", square(first), square(last))
            }
            Self::Knight(a, b) => format!("the knight's move from {} to {}", square(a), square(b)),
            Self::Block(first) => {
                let last = Square::new(first.row.0 + 1, first.col.0 + 1);
                format!("the block from {} to {}", square(first), square(last))
            }
            Self::Region(region) => names.region(region),
            Self::Cover(covered) => format!("{} and the squares that attack it", square(covered)),
            Self::Total => "the board".into(),
        }
    }
}
