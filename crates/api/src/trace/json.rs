//! Events for programs.

use std::io;

use nq_sat_board::Square;
use nq_sat_engines::local::{Board, Motion, Step};
use nq_sat_engines::textbook::{BoardStep, Clause, SolverStep};
use nq_sat_run::Event;
use serde::Serialize;

use super::medium::{Ending, Medium};
use crate::json;
use crate::json::square;

/// One step of an engine. It serializes as a line of the JSON trace.
#[derive(Clone, Debug, Serialize)]
pub struct TraceEvent(Line);

impl TraceEvent {
    /// The event on one line.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let items = match &self.0 {
            Line::Propagate { clause, .. } | Line::Conflict { clause } | Line::Learn { clause } => {
                clause.len()
            }
            Line::Start { queens, .. }
            | Line::Generation { queens, .. }
            | Line::Solution { queens } => queens.len(),
            _ => 0,
        };
        size_of::<Self>() + 8 * items
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Line {
    Place { square: [u32; 2] },
    Remove { square: [u32; 2] },
    Reject { square: [u32; 2], by: [u32; 2] },
    Wipeout { row: u32 },
    Decide { literal: isize, level: usize },
    Propagate { literal: isize, clause: Vec<isize> },
    Conflict { clause: Vec<isize> },
    Learn { clause: Vec<isize> },
    Backjump { level: usize },
    Start { attacks: u64, queens: Vec<[u32; 2]> },
    Move { attacks: u64, from: [u32; 2], to: [u32; 2] },
    Generation { attacks: u64, queens: Vec<[u32; 2]> },
    Solution { queens: Vec<[u32; 2]> },
    None,
}

impl Line {
    fn new(event: Event, givens: &[Square]) -> Self {
        let queens = |board: &Board| {
            let mut queens: Vec<_> =
                board.queens().chain(givens.iter().copied()).map(square).collect();
            queens.sort_unstable();
            queens
        };
        let numbers = |clause: Clause| clause.literals.iter().map(|lit| lit.to_dimacs()).collect();
        match event {
            Event::Board(BoardStep::Place(on)) => Self::Place { square: square(on) },
            Event::Board(BoardStep::Remove(on)) => Self::Remove { square: square(on) },
            Event::Board(BoardStep::Reject { square: on, by }) => {
                Self::Reject { square: square(on), by: square(by) }
            }
            Event::Board(BoardStep::Wipeout(row)) => Self::Wipeout { row: row.0 + 1 },
            Event::Solver(SolverStep::Decide(literal, level)) => {
                Self::Decide { literal: literal.to_dimacs(), level }
            }
            Event::Solver(SolverStep::Propagate(literal, clause)) => {
                Self::Propagate { literal: literal.to_dimacs(), clause: numbers(clause) }
            }
            Event::Solver(SolverStep::Conflict(clause)) => {
                Self::Conflict { clause: numbers(clause) }
            }
            Event::Solver(SolverStep::Learn(clause)) => Self::Learn { clause: numbers(clause) },
            Event::Solver(SolverStep::Backjump(level)) => Self::Backjump { level },
            Event::Local(Step::Start(board), _) => {
                Self::Start { attacks: board.attacks(), queens: queens(board) }
            }
            Event::Local(Step::Move(board, Motion { from, to, .. }), _) => {
                Self::Move { attacks: board.attacks(), from: square(from), to: square(to) }
            }
            Event::Local(Step::Generation(best), _) => {
                Self::Generation { attacks: best.attacks(), queens: queens(best) }
            }
            Event::Solution(board) => {
                Self::Solution { queens: json::squares(&board.queens().collect::<Vec<Square>>()) }
            }
            Event::None => Self::None,
        }
    }
}

pub(super) struct Events<'a> {
    pub(super) givens: &'a [Square],
    pub(super) visit: &'a mut dyn FnMut(TraceEvent) -> io::Result<()>,
}

impl Medium for Events<'_> {
    fn event(&mut self, event: Event) -> io::Result<()> {
        (self.visit)(TraceEvent(Line::new(event, self.givens)))
    }

    /// `none` would say that there is no solution.
    fn close(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, _: Ending) -> io::Result<()> {
        Ok(())
    }
}
