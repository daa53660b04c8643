//! How many models a formula has, beside how many solutions there are. That needs no layout.

use std::time::Duration;

use nq_sat_board::Puzzle;
use nq_sat_encode::{ClauseList, ClauseSink, Var};
use nq_sat_run::{Count, CountOptions, Effort, Error, Result, Settings, count};

use super::loaded::load;

/// Each count is only a help, and may never end.
const TIME_TO_COUNT: Duration = Duration::from_secs(2);

/// The result of a task, or `None` if it takes longer than this.
pub(super) fn within<T>(
    time: Duration,
    settings: &Settings,
    task: impl FnOnce(&Settings) -> Result<T>,
) -> Result<Option<T>> {
    let mut brief = settings.clone();
    brief.stop = settings.stop.child(Some(time));
    let result = task(&brief);
    settings.stop.check()?;
    match result {
        Err(Error::Stopped(_)) => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn solutions(puzzle: &Puzzle, settings: &Settings) -> Result<Option<u128>> {
    let counted = within(TIME_TO_COUNT, &settings.automatic(), |brief| {
        count(puzzle, &CountOptions::default(), brief)
    })?;
    Ok(match counted {
        Some(Count::Exact(solutions)) => Some(solutions),
        _ => None,
    })
}

/// How many values of the `shown` variables, which are sorted, have a model. It stops once it is past `most`.
pub(super) fn models(
    clauses: &ClauseList,
    shown: &[Var],
    most: u128,
    settings: &Settings,
) -> Result<Option<u128>> {
    let variables = clauses.variables().max(shown.last().map_or(0, |it| it.index() + 1));
    within(TIME_TO_COUNT, settings, |brief| {
        let mut solver = load(variables, clauses.iter(), &brief.stop, Effort::UntilStopped)?;
        let mut models = 0;
        while models <= most && solver.solve(&[])? {
            let mut model = solver.true_variables();
            model.sort_unstable();
            let another: Vec<_> =
                shown.iter().map(|it| it.lit(model.binary_search(it).is_err())).collect();
            solver.clause(&another);
            models += 1;
        }
        Ok(models)
    })
}
