//! The count of all solutions, by the method that the plan names.

use std::ops::ControlFlow;

use super::{Count, burnside, classic, other_rules, tallies};
use crate::allowed::allowed;
use crate::job::Job;
use crate::list::{enumerate, list_by};
use crate::listing::Listing;
use crate::plan::{Plan, plan};
use crate::solve::with_number_of_queens;
use crate::task::Task;
use crate::{CountOptions, Device, Instance, Result, Settings, textbook, turns};

/// Counts the solutions. After a stop the count is a lower bound, and says so.
///
/// # Errors
/// Past a limit, if no engine has all the settings, or if a journal or an outside solver fails.
pub fn count(
    instance: &dyn Instance,
    options: &CountOptions,
    settings: &Settings,
) -> Result<Count> {
    let job = Job::Count(options);
    if settings.solver.is_some() {
        // Only a listing can be held against a second opinion.
        allowed(instance, job, settings)?;
        return enumerate(instance, options.fundamental, settings, &mut |_| {
            ControlFlow::Continue(())
        });
    }
    Count::or_zero(with_number_of_queens(instance, job, settings, |instance| {
        let task = &Task::new(instance, job);
        let listing = Listing::new(task, options.fundamental, settings, None);
        match plan(task, job, settings)? {
            Plan::Pieces => in_pieces(task, options, settings),
            Plan::Turns if task.puzzle.is_classic() => match turns::count(task, settings, listing)?
            {
                Some(count) => Ok(count),
                None => in_pieces(task, options, settings),
            },
            Plan::Turns => burnside::count(task, options.counted(), settings),
            Plan::Search => {
                Ok(tallies::count(task, options.counted(), 1, Plan::Search, settings)?.0)
            }
            Plan::Dp => textbook::count_by_dp(task.classic()?, settings),
            plan @ (Plan::Sat | Plan::Textbook(_) | Plan::Known(_)) => {
                list_by(plan, task, settings, listing)
            }
            other => Err(other.misfit()),
        }
    }))
}

fn in_pieces(task: &Task, options: &CountOptions, settings: &Settings) -> Result<Count> {
    match (task.puzzle.classic(), options.device) {
        (None, _) => other_rules::count(task, options, settings),
        (Some(puzzle), Device::Cpu) => classic::count(puzzle, options, settings),
        #[cfg(feature = "gpu")]
        (Some(puzzle), Device::Gpu(number)) => super::gpu::count(number, puzzle, options, settings),
        #[cfg(not(feature = "gpu"))]
        (Some(_), Device::Gpu(_)) => {
            let message = "this nq-sat was built without GPU support";
            Err(crate::Error::Failed(crate::Cause::GpuNotBuilt, message.into()))
        }
    }
}
