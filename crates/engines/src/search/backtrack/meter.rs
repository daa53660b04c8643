//! How much work a search has done, by a measure that no clock, CPU or thread affects.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop, Stopped};

/// Work is reported, and the stop is checked, about this often.
const NANOSECONDS_PER_REPORT: u64 = 250_000;

/// What a search tells its caller.
#[derive(Clone, Copy, Debug)]
pub enum Event<Queens> {
    /// A solution, the givens aside.
    Found(Queens),
    /// What it has done since the last such event.
    Worked(Work),
}

impl<Queens> Event<Queens> {
    /// Hands a solution to `visit`, and passes over a report of work.
    pub fn on_found(self, visit: impl FnOnce(Queens) -> ControlFlow<()>) -> ControlFlow<()> {
        match self {
            Self::Found(queens) => visit(queens),
            Self::Worked(_) => ControlFlow::Continue(()),
        }
    }
}

/// An amount of searching.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// Counted steps, each at its usual cost.
    pub nanoseconds: u64,
    /// The fraction of the tree that they have finished, out of 1.
    pub fraction: f64,
}

/// A break without a reason means that the listener has had enough.
pub(super) type Flow = ControlFlow<Option<Stopped>>;

pub(super) struct Meter<'a> {
    pub(super) stop: &'a Stop,
    pub(super) listener: &'a mut dyn FnMut(Event<&[Square]>) -> ControlFlow<()>,
    pub(super) unreported: Work,
}

impl Meter<'_> {
    pub(super) fn found(&mut self, queens: &[Square]) -> Flow {
        (self.listener)(Event::Found(queens)).map_break(|()| None)
    }

    #[inline]
    pub(super) fn add(&mut self, nanoseconds: usize) -> Flow {
        self.unreported.nanoseconds += nanoseconds as u64;
        let is_due = self.unreported.nanoseconds >= NANOSECONDS_PER_REPORT;
        if is_due { self.report() } else { ControlFlow::Continue(()) }
    }

    pub(super) fn report(&mut self) -> Flow {
        if let Err(why) = self.stop.check() {
            return Flow::Break(Some(why));
        }
        (self.listener)(Event::Worked(std::mem::take(&mut self.unreported))).map_break(|()| None)
    }
}
