//! The heuristics of `nq-sat-local`.

use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Stopped};
use nq_sat_local::{Ending, Heuristic, Plan, Step, Values, search};

use crate::task::{Completion, Task};
use crate::trace::{Event, Watch};
use crate::{Error, Result, Settings};

/// The seed of a search whose settings have none.
const SEED: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Local<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) heuristic: &'static Heuristic,
}

impl Local<'_> {
    pub(crate) fn plan(self, settings: &Settings) -> Result<Plan<'static>> {
        let (heuristic, seed) = (self.heuristic, settings.seed.unwrap_or(SEED));
        let values = Values::new(heuristic.settings, &settings.set)?;
        Ok(Plan { heuristic, values, seed, most_steps: settings.steps })
    }

    pub(crate) fn solve(self, settings: &Settings) -> Result<Completion> {
        self.run(settings, &mut |_| ControlFlow::Continue(()))
    }

    pub(crate) fn trace(self, task: &Task, settings: &Settings, watch: Watch) -> Result<()> {
        let mut is_wanted = true;
        let found = self.run(settings, &mut |step| {
            let flow = watch(Event::Local(step));
            is_wanted = flow.is_continue();
            flow
        });
        if !is_wanted && matches!(found, Err(Error::Stopped(Stopped::Interrupted))) {
            return Ok(());
        }
        if let Some(board) = task.complete(found?)? {
            let _ = watch(Event::Solution(&board));
        }
        Ok(())
    }

    fn run(
        self,
        settings: &Settings,
        watch: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Completion> {
        let (ending, steps) = search(self.puzzle, &self.plan(settings)?, &settings.stop, watch)?;
        settings.monitor.add("steps", steps);
        match ending {
            Ending::Solved(queens) => Ok(Some(queens)),
            Ending::Clash => Ok(None),
            Ending::Stopped(why) => Err(why.into()),
        }
    }
}
