//! Every solution.

use std::collections::HashSet;
use std::io;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use nq_sat_board::{Solution, Stopped};

use crate::job::Job;
use crate::listing::{Listing, Visit};
use crate::plan::{Plan, early_boards, plan};
use crate::solve::{check_solver, with_number_of_queens};
use crate::task::Task;
use crate::{
    Count, Instance, Opinion, Result, Settings, SolverCommand, sat, search, textbook, turns,
};

/// What to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions {
    /// Only the least of each class under the symmetries that the puzzle has.
    pub fundamental: bool,
    /// At most so many.
    pub limit: Option<NonZeroU64>,
}

/// How a listing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    /// There is no solution.
    None,
    /// Every solution was visited, or as many as the limit.
    Enough,
    /// The work was stopped, and there may be more.
    Stopped(Stopped),
}

/// Calls `visit` with each solution as it is found, in an order that does not depend on the threads.
///
/// # Errors
/// If `visit` fails, and wherever [`solve`](crate::solve) does, except that a stop is no error.
pub fn list(
    instance: &dyn Instance,
    options: ListOptions,
    settings: &Settings,
    visit: &mut dyn FnMut(&Solution) -> io::Result<()>,
) -> Result<Listed> {
    let mut wanted = options.limit.map_or(u64::MAX, NonZeroU64::get);
    let mut visited = Ok(());
    let count = enumerate(instance, options.fundamental, settings, &mut |solution| {
        visited = visit(solution);
        wanted -= 1;
        if visited.is_ok() && wanted > 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    visited?;
    Ok(match count {
        Count::Exact(0) => Listed::None,
        Count::AtLeast(_, why) if wanted > 0 => Listed::Stopped(why),
        _ => Listed::Enough,
    })
}

/// The same, until `visit` breaks. The count is that of the calls, and after a break or a stop a lower bound.
///
/// # Errors
/// As [`list`].
pub fn enumerate(
    instance: &dyn Instance,
    fundamental: bool,
    settings: &Settings,
    visit: Visit,
) -> Result<Count> {
    let job = Job::List { fundamental };
    Count::or_zero(with_number_of_queens(instance, job, settings, |instance| {
        match &settings.solver {
            Some(solver) => list_outside(instance, fundamental, solver, settings, visit),
            None => list_on_trust(instance, fundamental, settings, visit),
        }
    }))
}

fn list_on_trust(
    instance: &dyn Instance,
    fundamental: bool,
    settings: &Settings,
    visit: Visit,
) -> Result<Count> {
    let job = Job::List { fundamental };
    let task = Task::new(instance, job);
    let mut listing = Listing::new(&task, fundamental, settings, Some(visit));
    for queens in early_boards(&task, job, settings)? {
        if let Err(why) = settings.stop.check() {
            return listing.end(Err(why.into()));
        }
        if listing.add_early(queens).is_break() {
            return listing.end(Ok(()));
        }
    }
    match plan(&task, job, settings) {
        Ok(plan) => list_by(plan, &task, settings, listing),
        Err(error) => listing.end(Err(error)),
    }
}

pub(crate) fn list_by(
    plan: Plan,
    task: &Task,
    settings: &Settings,
    mut listing: Listing,
) -> Result<Count> {
    let ended = match plan {
        Plan::Known(boards) => listing.add_all(&boards),
        Plan::Turns => turns::list(task, settings, &mut listing),
        Plan::Sat => sat::list(task, settings, &mut listing),
        Plan::Search => search::list(task, settings, &mut listing),
        Plan::Textbook(engine) => textbook::list(engine, task, settings, &mut listing),
        other => Err(other.misfit()),
    };
    listing.end(ended)
}

/// A listing ends on the solver's "no", so our own engines then look for a board that is not in it.
fn list_outside(
    instance: &dyn Instance,
    fundamental: bool,
    solver: &SolverCommand,
    settings: &Settings,
    visit: Visit,
) -> Result<Count> {
    let mut listed = HashSet::new();
    let count = list_on_trust(instance, fundamental, settings, &mut |solution| {
        listed.insert(solution.clone());
        visit(solution)
    })?;
    let checked = match count {
        Count::AtLeast(..) => return Ok(count),
        Count::Exact(0) => check_solver(instance, None, settings),
        Count::Exact(_) => Opinion::of(settings, |own| missed(instance, fundamental, &listed, own))
            .and_then(|it| {
                it.hold_against(solver, "there is no other solution", &settings.monitor)
            }),
    };
    Count::of(listed.len() as u128, checked)
}

fn missed(
    instance: &dyn Instance,
    fundamental: bool,
    listed: &HashSet<Solution>,
    settings: &Settings,
) -> Result<Option<Solution>> {
    let mut missed = None;
    let count = list_on_trust(instance, fundamental, settings, &mut |solution| {
        if listed.contains(solution) {
            return ControlFlow::Continue(());
        }
        missed = Some(solution.clone());
        ControlFlow::Break(())
    })?;
    if missed.is_none() {
        count.exact()?;
    }
    Ok(missed)
}
