//! The heuristics of `nq-sat-local`.

use std::ops::ControlFlow;

use nq_sat_board::{Col, Puzzle, Square, Stopped};
use nq_sat_local::{Ending, Generation, Heuristic, Plan, Step, Values, search_from};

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

    /// The column of each row of the caller's first board.
    pub(crate) fn start(self, settings: &Settings) -> Result<Option<Vec<Col>>> {
        let Some(board) = &settings.start else { return Ok(None) };
        let (n, queens) = (self.puzzle.n(), board.givens());
        let refused = |why: String| Err(Error::Settings(format!("the board to start from {why}")));
        if board.n() != n {
            return refused(format!("has {} rows, and the puzzle has {n}", board.n()));
        }
        if let Some(pair) = queens.windows(2).find(|pair| pair[0].row == pair[1].row) {
            return refused(format!(
                "needs one queen in each row, and row {} has more",
                pair[0].row
            ));
        }
        if let Some(row) =
            (0..n).find(|&row| queens.get(row as usize).is_none_or(|it| it.row.0 != row))
        {
            return refused(format!("needs one queen in each row, and row {} has none", row + 1));
        }
        if let Some(given) =
            self.puzzle.givens().iter().find(|it| queens[it.row.0 as usize] != **it)
        {
            return refused(format!("lacks the given queen on {given}"));
        }
        let is_blocked = |queen: &&Square| {
            self.puzzle.is_blocked(**queen) && self.puzzle.givens().binary_search(queen).is_err()
        };
        if let Some(queen) = queens.iter().find(is_blocked) {
            return refused(format!("has a queen on {queen}, which is blocked"));
        }
        Ok(Some(queens.iter().map(|queen| queen.col).collect()))
    }

    pub(crate) fn solve(self, settings: &Settings) -> Result<Completion> {
        self.run(settings, &mut |_, _| ControlFlow::Continue(()))
    }

    pub(crate) fn trace(self, task: &Task, settings: &Settings, watch: Watch) -> Result<()> {
        let mut is_wanted = true;
        let found = self.run(settings, &mut |step, generation| {
            let flow = watch(Event::Local(step, generation));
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
        watch: &mut dyn FnMut(Step, Option<&Generation>) -> ControlFlow<()>,
    ) -> Result<Completion> {
        let (plan, start) = (self.plan(settings)?, self.start(settings)?);
        let (ending, steps) =
            search_from(self.puzzle, &plan, start.as_deref(), &settings.stop, watch)?;
        settings.monitor.add("steps", steps);
        match ending {
            Ending::Solved(queens) => Ok(Some(queens)),
            Ending::Clash => Ok(None),
            Ending::Stopped(why) => Err(why.into()),
        }
    }
}
