//! The rules that a formula may lack.

use std::fmt;

use nq_sat_board::Direction;

/// A rule of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// No line of this direction has two queens.
    AtMostOne(Direction),
    /// Every line of this direction has a queen.
    AtLeastOne(Direction),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bound, direction) = match self {
            Self::AtMostOne(direction) => ("at most", direction),
            Self::AtLeastOne(direction) => ("at least", direction),
        };
        let line = match direction {
            Direction::Row => "row",
            Direction::Column => "column",
            Direction::Falling => "diagonal from top left to bottom right",
            Direction::Rising => "diagonal from bottom left to top right",
        };
        write!(f, "{bound} one queen in each {line}")
    }
}
