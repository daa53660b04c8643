//! The searches over constraints, on threads.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop};
use nq_sat_search::{Branch, Event, Explorer, Tally};

use crate::task::{Class, Constraints, Task};
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

pub(super) fn finds(
    rest: &Constraints,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<()> {
    each_branch(rest, settings, emit, |explorer, branch, stop, emit| {
        Ok(explorer.find(branch, settings.vectors, stop, emit)?)
    })
}

pub(super) fn classes(
    task: &Task,
    rest: &Constraints,
    settings: &Settings,
    emit: Emit<Event<Class>>,
) -> Result<()> {
    each_branch(rest, settings, emit, |explorer, branch, stop, emit| {
        Ok(explorer.find(branch, settings.vectors, stop, &mut |event| match event {
            Event::Worked(work) => emit(Event::Worked(work)),
            Event::Found(queens) => match explorer.class_led_by(branch, &queens) {
                Some(class) => {
                    emit(Event::Found(class.into_iter().map(|it| task.with_givens(it)).collect()))
                }
                None => ControlFlow::Continue(()),
            },
        })?)
    })
}

/// Emits the parts of the count, with the work between them.
pub(crate) fn tallies(
    rest: &Constraints,
    settings: &Settings,
    emit: Emit<Event<Tally>>,
) -> Result<()> {
    each_branch(rest, settings, emit, |explorer, branch, stop, emit| {
        let mut flow = ControlFlow::Continue(());
        let part = explorer.count(branch, settings.vectors, stop, &mut |work| {
            flow = emit(Event::Worked(work));
            flow
        })?;
        if flow.is_continue() {
            let _ = emit(Event::Found(part));
        }
        Ok(())
    })
}

fn each_branch<T: Send>(
    rest: &Constraints,
    settings: &Settings,
    emit: Emit<T>,
    work: impl Fn(&Explorer, &Branch, &Stop, Emit<T>) -> Result<()> + Sync,
) -> Result<()> {
    let explorer = Explorer::new(rest.system(), rest.images.clone())?;
    let jobs = explorer.branches().map(|branch @ Branch { share, .. }| (branch, share));
    in_order(jobs, settings, |branch, stop, emit| work(&explorer, &branch, stop, emit), emit)
}
