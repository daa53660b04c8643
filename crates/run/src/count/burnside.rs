//! Counts under other rules that need no search, or none for their classes.

use nq_sat_engines::search::{Counted, dense_counts, symmetric_count};

use super::total::checked;
use super::{Count, tallies};
use crate::plan::Plan;
use crate::task::Task;
use crate::{Result, Settings};

/// The count by a shortcut if there is one, and else by the search and varisat in turns.
pub(super) fn count(task: &Task, counted: Counted, settings: &Settings) -> Result<Count> {
    let (system, stop, all) = (task.system(), &settings.stop, task.group.members());
    let symmetries = if counted == Counted::Classes { all } else { &all[..1] };
    let order = symmetries.len() as u128;
    if let Some(kept) = dense_counts(system, symmetries, stop) {
        settings.monitor.set("engine", "inclusion-exclusion");
        return Ok(Count::Exact(kept.into_iter().sum::<u128>() / order));
    }
    if order > 1
        && let Some(symmetric) = symmetric_count(system, &symmetries[1..], stop)?
    {
        return Ok(
            match tallies::count(task, Counted::Solutions, order, Plan::Turns, settings)?.0 {
                Count::Exact(solutions) => {
                    Count::Exact(checked(solutions.saturating_add(symmetric))? / order)
                }
                Count::AtLeast(solutions, why) => Count::AtLeast(solutions / order, why),
            },
        );
    }
    Ok(tallies::count(task, counted, 1, Plan::Turns, settings)?.0)
}
