//! What a trace is made of.

use std::ops::ControlFlow;

use nq_sat_rules::Board;
use nq_sat_textbook::{BoardStep, SolverStep};

/// A step of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Of a search on the board.
    Board(BoardStep),
    /// Of a SAT solver.
    Solver(SolverStep<'a>),
    /// Of a local search.
    Local(nq_sat_local::Step<'a>),
    /// It has found this verified board.
    Solution(&'a Board<'a>),
    /// It has tried everything, and found no solution.
    None,
}

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;
