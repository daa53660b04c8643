//! Counts under other rules, which add up tallies and need not visit each solution.

use std::ops::ControlFlow;

use nq_sat_engines::search::Counted;

use super::shifts::Shifted;
use super::table::{Sum, Table};
use super::total::checked;
use crate::job::Job;
use crate::plan::Plan;
use crate::task::Task;
use crate::{Count, CountOptions, Result, Settings, search, turns};

/// The count, and with [`Counted::Squares`] a table whose sums over orbits are right, the givens aside. What
/// is found so far is reported divided by `per`, for a caller that makes classes of the solutions.
pub(crate) fn count(
    task: &Task,
    counted: Counted,
    per: u128,
    plan: Plan,
    settings: &Settings,
) -> Result<(Count, Table)> {
    let (shape, shifted) = (task.puzzle.shape(), Shifted::of(task.puzzle, counted, false)?);
    let job = Job::Count(&CountOptions::default());
    let moved = shifted.puzzle.as_ref().map(|puzzle| Task::new(puzzle, job));
    let task = moved.as_ref().unwrap_or(task);
    let mut ended = Ok(());
    let so_far = &mut |sum: &Sum| {
        ended = checked(shifted.subtotal(&sum.tally, counted))
            .map(|it| settings.monitor.set_found(it / per));
        if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (mut sum, stopped) = if let Plan::Turns = plan {
        turns::tally(task, counted, settings, so_far)
    } else {
        let mut sum = Sum::default();
        let stopped = search::tallies(task, counted, settings, &mut |event| {
            event.on_found(|part| {
                sum.add(part);
                so_far(&sum)
            })
        });
        (sum, stopped)
    };
    if counted == Counted::Squares && shifted.empty.is_some() {
        sum.table = Table::default();
        shape.squares().for_each(|square| sum.table.add(square, sum.tally.solutions));
    }
    Ok((Count::of(shifted.subtotal(&sum.tally, counted), ended.and(stopped))?, sum.table))
}
