//! What an algorithm tells of its work.

use std::ops::ControlFlow;

use nq_sat_board::{Row, Square};
use nq_sat_encode::Lit;

/// A watcher ends the work with `Break`. An algorithm returns `Continue` once it has tried everything.
pub type Flow = ControlFlow<()>;

/// A step of a search on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStep {
    /// A queen goes on the square.
    Place(Square),
    /// It is taken back.
    Remove(Square),
    /// The square was tested, and is attacked.
    Reject {
        /// The square.
        square: Square,
        /// The queen that attacks it.
        by: Square,
    },
    /// The row has no square left.
    Wipeout(Row),
}

/// Follows [`backtrack`](crate::textbook::backtrack) or [`forward`](crate::textbook::forward).
pub trait BoardWatcher {
    /// Sees a step.
    fn step(&mut self, step: BoardStep) -> Flow;

    /// Sees the queens that complete the givens.
    fn solution(&mut self, queens: &[Square]) -> Flow;
}

/// A clause in a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause<'a> {
    /// From 0, in the order in which the solver got or learned them.
    pub number: usize,
    /// One of these must be true.
    pub literals: &'a [Lit],
}

/// A step of a SAT solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverStep<'a> {
    /// The literal is guessed to be true, which opens this level.
    Decide(Lit, usize),
    /// The literal must be true, as all others of the clause are false.
    Propagate(Lit, Clause<'a>),
    /// Every literal of the clause is false.
    Conflict(Clause<'a>),
    /// The clause follows from those before it, and is added. Its first literal is the one it will force.
    Learn(Clause<'a>),
    /// Every assignment above this level is undone.
    Backjump(usize),
}

/// Follows [`dpll`](crate::textbook::dpll) or [`cdcl`](crate::textbook::cdcl).
pub trait SolverWatcher {
    /// Sees a step.
    fn step(&mut self, step: SolverStep) -> Flow;

    /// Sees the squares' variables that are true in a model.
    fn solution(&mut self, queens: &[Lit]) -> Flow;

    /// The clause with which `cdcl` forbids that board. It is enough to negate the queens if all boards
    /// have equally many.
    fn blocking_clause(&mut self, queens: &[Lit]) -> Vec<Lit> {
        queens.iter().map(|&queen| !queen).collect()
    }
}
