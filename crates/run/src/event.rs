//! The steps that an engine shows.

use std::ops::ControlFlow;

use nq_sat_board::Solution;
use nq_sat_engines::local::Generation;
use nq_sat_engines::textbook::{BoardStep, SolverStep};

/// A step of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Of a search on the board.
    Board(BoardStep),
    /// Of a SAT solver.
    Solver(SolverStep<'a>),
    /// Of a local search, with what a new generation came from.
    Local(nq_sat_engines::local::Step<'a>, Option<&'a Generation<'a>>),
    /// It has found this verified board.
    Solution(&'a Solution),
    /// It has tried everything, and found no solution.
    None,
}

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;
