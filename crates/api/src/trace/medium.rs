//! Where a trace goes, and how it ends.

use std::io;

use nq_sat_board::Stopped;
use nq_sat_run::{Event, FalseModel};

/// How a trace ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traced {
    /// With the first solution, or with all of them.
    Solved,
    /// There is no solution.
    NoSolution,
    /// The search was not over after so many steps, which is the limit.
    Limit(u64),
    /// The work was stopped.
    Stopped(Stopped),
}

/// What its last words are about.
#[derive(Clone, Copy)]
pub(super) enum Ending<'a> {
    Traced(Traced),
    FalseModel(&'a FalseModel),
}

/// What a trace is written to.
pub(super) trait Medium {
    fn event(&mut self, event: Event) -> io::Result<()>;

    /// Says that a search which had solutions is exhausted.
    fn close(&mut self) -> io::Result<()> {
        self.event(Event::None)
    }

    fn end(&mut self, ending: Ending) -> io::Result<()>;

    /// Whether it has room for no more events.
    fn is_full(&self) -> bool {
        false
    }
}
