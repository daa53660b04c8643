//! What an audit finds.

use std::fmt;

use nq_sat_board::{Direction, Puzzle, Solution, Square, Stopped};

use super::Clause;

/// What [`crate::audit`] found. `None` for `sound` or `complete` means that it was not decided.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Audit {
    /// Whether every model is a solution.
    pub sound: Option<bool>,
    /// Whether every solution is a model.
    pub complete: Option<bool>,
    /// The witness against `sound`.
    pub false_board: Option<FalseBoard>,
    /// The witness against `sound` where every rule holds, and the puzzle's own squares do not.
    pub ignored_clue: Option<IgnoredClue>,
    /// The witness against `complete`.
    pub lost_solution: Option<LostSolution>,
    /// Whether the formula was seen to have no model at all, which makes it sound for nothing.
    pub has_no_model: bool,
    /// Whether some board was seen to have several models, which differ in helper variables.
    pub models_outnumber_boards: bool,
    /// Why the audit ended early, if it did.
    pub stopped: Option<Stopped>,
}

impl Audit {
    /// Whether the formula is both sound and complete, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        match (self.sound, self.complete) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (Some(true), Some(true)) => Some(true),
            _ => None,
        }
    }
}

/// A board that the formula allows, though it lacks a given or has a queen on a blocked square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IgnoredClue {
    /// Its queens, as givens.
    pub board: Puzzle,
    /// The square.
    pub square: Square,
    /// Whether the square is a given, and not a blocked one.
    pub is_given: bool,
}

/// A board that the formula allows and the rules forbid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FalseBoard {
    /// Its queens, as givens.
    pub board: Puzzle,
    /// A rule that it breaks.
    pub rule: Rule,
    /// Where: the queens that share a line, or the squares of the empty line.
    pub squares: Vec<Square>,
}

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

/// A solution that the formula forbids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LostSolution {
    /// The solution.
    pub solution: Solution,
    /// The clauses that lose it; at most a hundred if each is enough.
    pub clauses: Vec<Clause>,
    /// Whether each of them is enough. Otherwise all are needed, through helper variables.
    pub each_alone: bool,
    /// A square on which it differs from what a compact numbering fixes. No clause is to blame then.
    pub lacks_variable: Option<Square>,
}
