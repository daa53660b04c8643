//! Every solution.

use std::io;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use nq_sat_board::Stopped;
use nq_sat_rules::{Board, Problem};
use nq_sat_run::problem::enumerate;
use nq_sat_run::{Count, Need, Settings, Solutions};

use crate::Result;

/// What to list. Start from `ListOptions::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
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

/// Calls `visit` with each solution as it is found.
///
/// # Errors
/// The first error of `visit`, and wherever [`enumerate`] fails. A stop is no error.
pub fn list(
    problem: &Problem,
    options: ListOptions,
    settings: &Settings,
    visit: &mut dyn FnMut(&Board) -> io::Result<()>,
) -> Result<Listed> {
    settings.check_for(problem, needs(options.fundamental))?;
    let mut wanted = options.limit.map_or(u64::MAX, NonZeroU64::get);
    let mut visited = Ok(());
    let count = enumerate(problem, options.fundamental, settings, &mut |solution| {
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

/// The boards of [`list`], from an iterator that owns all that it needs.
///
/// # Errors
/// If no engine has all the settings, or no thread starts. Later failures come from the iterator.
pub fn solutions(problem: Problem, fundamental: bool, settings: Settings) -> Result<Solutions> {
    settings.check_for(&problem, needs(fundamental))?;
    Ok(Solutions::new(problem, fundamental, settings)?)
}

fn needs(fundamental: bool) -> &'static [Need] {
    if fundamental { &[Need::List, Need::Classes] } else { &[Need::List] }
}
