//! The heuristics of `nq-sat-local` as methods.

use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Stopped};
use nq_sat_local::{Ending, Heuristic, Plan, Step, Values, search};

use crate::event::{Event, Watch};
use crate::method::Completion;
use crate::outcome::completed;
use crate::{Result, Settings};

/// That of a search whose settings have none.
const SEED: u64 = 1;

/// A macro, since the functions of a method cannot capture its heuristic.
macro_rules! method {
    ($heuristic:path) => {{
        use $crate::local::{plan, run};
        use $crate::method::{Method, Tracing};
        Method {
            max_open_rows: Some($heuristic.max_open_rows),
            only_by_name: true,
            takes: &[$crate::Need::Steps],
            tuning: $heuristic.settings,
            admits: |puzzle, settings| Ok(plan(&$heuristic, settings)?.check_memory(puzzle.n())?),
            announce: |settings| settings.monitor.add("steps", 0),
            solve: Some(|puzzle, settings| {
                run(&$heuristic, puzzle, settings, &mut |_| std::ops::ControlFlow::Continue(()))
            }),
            solve_first: None,
            list: None,
            count: None,
            prove: None,
            prove_no_other: None,
            trace: Some(Tracing::Local(&$heuristic)),
            general: None,
        }
    }};
}
pub(crate) use method;

pub(crate) fn plan<'a>(heuristic: &'a Heuristic, settings: &Settings) -> Result<Plan<'a>> {
    let values = Values::new(heuristic.settings, &settings.set)?;
    Ok(Plan { heuristic, values, seed: settings.seed.unwrap_or(SEED), most_steps: settings.steps })
}

pub(crate) fn run(
    heuristic: &Heuristic,
    puzzle: &Puzzle,
    settings: &Settings,
    watch: &mut dyn FnMut(Step) -> ControlFlow<()>,
) -> Result<Completion> {
    let (ending, steps) = search(puzzle, &plan(heuristic, settings)?, &settings.stop, watch)?;
    settings.monitor.add("steps", steps);
    match ending {
        Ending::Solved(queens) => Ok(Some(queens)),
        Ending::Clash => Ok(None),
        Ending::Stopped(why) => Err(why.into()),
    }
}

pub(crate) fn trace(
    heuristic: &Heuristic,
    puzzle: &Puzzle,
    settings: &Settings,
    watch: Watch,
) -> Result<()> {
    let mut is_wanted = true;
    let found = run(heuristic, puzzle, settings, &mut |step| {
        let flow = watch(Event::Local(step));
        is_wanted = flow.is_continue();
        flow
    });
    match found {
        Ok(Some(queens)) => _ = watch(Event::Solution(&completed(puzzle, queens)?.into())),
        Err(crate::Error::Stopped(Stopped::Interrupted)) if !is_wanted => {}
        other => drop(other?),
    }
    Ok(())
}
