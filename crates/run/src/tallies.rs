//! Counts under other rules, which add up tallies and need not visit each solution.

use std::ops::ControlFlow;

use nq_sat_rules::Problem;
use nq_sat_search::{Counted, Tally};

use crate::outcome::checked;
use crate::plan::Job;
use crate::shifts::Shifted;
use crate::squares::Table;
use crate::task::{Constraints, Rest, Task};
use crate::{Count, CountOptions, Result, Settings, search, turns};

/// What one engine has counted so far.
#[derive(Default)]
pub(crate) struct Sum {
    pub(crate) tally: Tally,
    /// Unless the squares are counted, it stays empty.
    pub(crate) table: Table,
}

impl Sum {
    pub(crate) fn add(&mut self, part: Tally) {
        self.tally.solutions = self.tally.solutions.saturating_add(part.solutions);
        self.tally.classes = self.tally.classes.saturating_add(part.classes);
        part.squares.into_iter().for_each(|(square, queens)| self.table.add(square, queens));
    }
}

/// The count, and with [`Counted::Squares`] a table whose sums over orbits are right, the givens aside.
pub(crate) fn count(
    task: &Task,
    rest: &Constraints,
    counted: Counted,
    takes_turns: bool,
    settings: &Settings,
) -> Result<(Count, Table)> {
    let (variant, shifted) = (rest.variant, Shifted::of(rest.variant, counted, false)?);
    let problem = shifted.variant.clone().map(Problem::from);
    let job = Job::Count(&CountOptions::default());
    let other = problem.as_ref().map(|problem| Task::new(problem, job, settings));
    let (task, rest) = match &other {
        Some(other @ Task { rest: Rest::Constraints(moved), .. }) => (other, moved),
        _ => (task, rest),
    };
    let mut ended = Ok(());
    let so_far = &mut |sum: &Sum| {
        ended =
            checked(shifted.share(&sum.tally, counted)).map(|it| settings.monitor.set_found(it));
        if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (mut sum, stopped) = if takes_turns {
        turns::tally(task, rest, counted, settings, so_far)
    } else {
        let mut sum = Sum::default();
        let stopped = search::tallies(rest, counted, settings, &mut |event| {
            event.on_found(|part| {
                sum.add(part);
                so_far(&sum)
            })
        });
        (sum, stopped)
    };
    if counted == Counted::Squares && shifted.empty.is_some() {
        sum.table = Table::default();
        variant.shape().squares().for_each(|square| sum.table.add(square, sum.tally.solutions));
    }
    Ok((Count::of(shifted.share(&sum.tally, counted), ended.and(stopped))?, sum.table))
}
