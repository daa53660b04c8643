//! What each rule set provides.

use std::fmt;

use nq_sat_board::Square;

use crate::survey::Survey;
use crate::{Breach, Constraint, Setup};

/// A rule set: what makes some queens a solution.
#[derive(Clone, Copy)]
pub struct Rules {
    pub(crate) name: &'static str,
    pub(crate) max_side: u32,
    /// What the constraints and a formula of them take, measured on the largest board.
    pub(crate) bytes_per_square: u64,
    pub(crate) number: Number,
    pub(crate) takes_rectangles: bool,
    pub(crate) takes_pawns: bool,
    /// Whether a row holds one queen at most, or its stars, unless pawns cut it.
    pub(crate) keeps_rows_apart: bool,
    /// Each is "at most one" or "exactly k", or under a domination "at least one". The searches know no other.
    pub(crate) constraints: fn(&Setup) -> Vec<Constraint>,
    /// The verifier. Givens, blocked squares and the number of queens are checked for it.
    pub(crate) breaches: fn(&Survey) -> Vec<Breach>,
    pub(crate) known: fn(&Setup) -> Option<Known>,
}

/// How many queens a solution has, unless the setup says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Number {
    ShorterSide,
    Fewest,
    /// The stars of each row. A setup cannot say otherwise.
    Stars,
}

/// What a theorem says of a problem, where a search would take long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Known {
    /// These queens should be a solution. They are not verified yet.
    Queens(Vec<Square>),
    /// There is none, for this reason.
    Impossible(String),
}

impl Rules {
    /// Its name, such as `torus`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The most rows, and the most columns, of a problem that is not classic.
    pub fn max_side(self) -> u32 {
        self.max_side
    }

    /// Whether every square must be attacked, and the queens are the fewest unless they are given.
    pub fn is_domination(self) -> bool {
        self.number == Number::Fewest
    }

    /// Whether a puzzle has a map of regions, whose stars give the number of queens.
    pub fn has_stars(self) -> bool {
        self.number == Number::Stars
    }

    /// Whether the rules limit the queens of a row.
    pub fn keeps_rows_apart(self) -> bool {
        self.keeps_rows_apart
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Rules {}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
