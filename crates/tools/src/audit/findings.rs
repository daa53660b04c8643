//! What an audit finds.

use nq_sat_board::{Puzzle, Solution, Square, Stopped};

use super::{Clause, Rule};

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
    /// The witness against `complete`.
    pub lost_solution: Option<LostSolution>,
    /// Whether the formula was seen to have no model at all, which makes it sound for nothing.
    pub has_no_model: bool,
    /// Whether some board was seen to have several models, which differ in helper variables.
    pub models_outnumber_boards: bool,
    /// Why the audit ended early, if it did.
    pub stopped: Option<Stopped>,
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
}
