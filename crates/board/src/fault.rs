//! What a verifier can find wrong.

use std::fmt;

use crate::naming::queens;
use crate::{Col, Direction, Naming, Plain, Row, Square};

/// A rule that some queens break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A queen is outside the board.
    OffBoard(Square),
    /// Two queens share a line.
    Attack(Square, Square, Direction),
    /// A queen stands on a blocked square.
    Blocked(Square),
    /// A row has no queen.
    EmptyRow(Row),
    /// A given queen is not there.
    LostGiven(Square),
    /// Two queens are a knight's move apart.
    Knight(Square, Square),
    /// Two queens are neighbours.
    Touch(Square, Square),
    /// A queen stands on a pawn.
    OnPawn(Square),
    /// No queen holds or attacks the square.
    Undominated(Square),
    /// The row has the first number of queens, and should have the second.
    Row(Row, u32, u32),
    /// The column has the first number of queens, and should have the second.
    Column(Col, u32, u32),
    /// The region of the first number has the second number of queens, and should have the third.
    Region(u32, u32, u32),
    /// The board has the first number of queens, and should have the second.
    Total(u32, u32),
}

impl Fault {
    /// Whether more queens cannot mend it.
    pub(crate) fn is_final(self) -> bool {
        match self {
            Self::EmptyRow(_) | Self::LostGiven(_) | Self::Undominated(_) => false,
            Self::Row(_, has, needs)
            | Self::Column(_, has, needs)
            | Self::Region(_, has, needs)
            | Self::Total(has, needs) => has > needs,
            _ => true,
        }
    }

    /// The fault as a sentence.
    pub fn describe(self, names: &dyn Naming) -> String {
        let one = |queen| format!("queen on {}", names.square(queen));
        let pair = |a, b| format!("the queens on {} and {}", names.square(a), names.square(b));
        let count =
            |what: String, has, needs| format!("{what} has {}, and needs {needs}", queens(has));
        match self {
            Self::OffBoard(queen) => format!("the {} is off the board", one(queen)),
            Self::Attack(a, b, direction) => {
                let line = match direction {
                    Direction::Row => "row",
                    Direction::Column => "column",
                    Direction::Falling | Direction::Rising => "diagonal",
                };
                format!("{} attack each other along a {line}", pair(a, b))
            }
            Self::Blocked(queen) => format!("the {} stands on a blocked square", one(queen)),
            Self::EmptyRow(row) => format!("{} has no queen", names.row(row)),
            Self::LostGiven(queen) => format!("the given {} is missing", one(queen)),
            Self::OnPawn(queen) => format!("the {} stands on a pawn", one(queen)),
            Self::Knight(a, b) => format!("{} are a knight's move apart", pair(a, b)),
            Self::Touch(a, b) => format!("{} touch", pair(a, b)),
            Self::Undominated(square) => format!("no queen attacks {}", names.square(square)),
            Self::Row(row, has, needs) => count(names.row(row), has, needs),
            Self::Column(col, has, needs) => count(names.col(col), has, needs),
            Self::Region(region, has, needs) => count(names.region(region), has, needs),
            Self::Total(has, needs) => count("the board".into(), has, needs),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Plain::default()))
    }
}

impl std::error::Error for Fault {}
