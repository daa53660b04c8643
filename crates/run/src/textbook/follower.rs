//! Stands between an algorithm and its caller: counts the steps, looks at the stop, and verifies.

use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::Square;
use nq_sat_rules::{Plain, Problem};
use nq_sat_textbook::Flow;

use crate::event::{Event, Watch};
use crate::{Error, Result, Settings};

/// Reading the clock takes as long as several steps.
const STEPS_PER_CHECK: u64 = 64;

/// Where the work of an algorithm goes.
pub(super) enum Audience<'a> {
    /// The queens of each solution, without the givens.
    Solutions(&'a mut dyn FnMut(Vec<Square>) -> Flow),
    /// Every step.
    Steps(&'a Problem, Watch<'a>),
}

/// What `stats` calls a step, if it counts it at all.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tally {
    Step,
    Decision,
    Conflict,
    Nothing,
}

pub(super) struct Follower<'a, 's> {
    audience: Audience<'a>,
    settings: &'s Settings,
    steps: u64,
    decisions: u64,
    conflicts: u64,
    ended: Result<()>,
}

impl<'a, 's> Follower<'a, 's> {
    pub(super) fn new(audience: Audience<'a>, settings: &'s Settings) -> Self {
        Self { audience, settings, steps: 0, decisions: 0, conflicts: 0, ended: Ok(()) }
    }

    #[inline]
    pub(super) fn see(&mut self, event: Event, tally: Tally) -> Flow {
        if let Tally::Step | Tally::Decision = tally {
            if self.steps.is_multiple_of(STEPS_PER_CHECK)
                && let Err(why) = self.settings.stop.check()
            {
                return self.fail(why.into());
            }
            self.steps += 1;
        }
        self.decisions += u64::from(tally == Tally::Decision);
        self.conflicts += u64::from(tally == Tally::Conflict);
        match &mut self.audience {
            Audience::Solutions(_) => Continue(()),
            Audience::Steps(_, watch) => watch(event),
        }
    }

    pub(super) fn see_solution(&mut self, mut queens: Vec<Square>) -> Flow {
        let (problem, watch) = match &mut self.audience {
            Audience::Solutions(emit) => return emit(queens),
            Audience::Steps(problem, watch) => (*problem, watch),
        };
        queens.extend(problem.givens());
        match problem.verify(queens) {
            Ok(board) => watch(Event::Solution(&board)),
            Err(breach) => {
                let breach = breach.describe(&Plain(problem.regions()));
                self.fail(Error::Internal(format!("in a board that was found, {breach}")))
            }
        }
    }

    fn fail(&mut self, error: Error) -> Flow {
        self.ended = Err(error);
        Break(())
    }

    /// An error if the algorithm ended for any reason but its own or its audience's.
    pub(super) fn finish(self, tells_conflicts: bool) -> Result<()> {
        let monitor = &self.settings.monitor;
        monitor.add("steps", self.steps);
        monitor.add("decisions", self.decisions);
        if tells_conflicts {
            monitor.add("conflicts", self.conflicts);
        }
        self.ended
    }
}

/// The first solution of some work.
pub(super) fn first(work: impl FnOnce(Audience) -> Result<()>) -> Result<Option<Vec<Square>>> {
    let mut found = None;
    work(Audience::Solutions(&mut |queens| {
        found = Some(queens);
        Break(())
    }))?;
    Ok(found)
}
