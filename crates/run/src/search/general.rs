//! The searches over constraints, on threads.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop};
use nq_sat_search::{Branch, Event, Explorer, Tally};

use crate::method::{Class, Completion, General, Task};
use crate::threads::{Emit, in_order};
use crate::{Count, Result, Settings, seeded};

pub(crate) const GENERAL: General = General {
    solve: |task, settings| seeded::general(task, settings, solve),
    classes: Some(|task, settings, emit| {
        classes(&explorer(task)?, settings, &mut without_work(emit))
    }),
    count: Some(count),
    prove_no_other: None,
};

pub(crate) fn explorer(task: &Task) -> Result<Explorer> {
    Ok(Explorer::new(&task.system, task.images.clone())?)
}

fn without_work<T>(
    mut emit: impl FnMut(T) -> ControlFlow<()>,
) -> impl FnMut(Event<T>) -> ControlFlow<()> {
    move |event| event.on_found(&mut emit)
}

fn solve(task: &Task, settings: &Settings) -> Result<Completion> {
    let mut found = None;
    let keep = |queens| {
        found = Some(queens);
        ControlFlow::Break(())
    };
    finds(&explorer(task)?, settings, &mut without_work(keep))?;
    Ok(found)
}

fn count(task: &Task, settings: &Settings) -> Result<Count> {
    let mut total = Tally::default();
    let ended = tallies(
        &explorer(task)?,
        settings,
        &mut without_work(|part| {
            total.add(part);
            settings.monitor.set_found(total.solutions());
            ControlFlow::Continue(())
        }),
    );
    Count::of(total.solutions(), ended)
}

/// Emits some member of every class, with the work between them.
pub(crate) fn finds(
    explorer: &Explorer,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<()> {
    let work = |branch: Branch, stop: &Stop, emit: Emit<_>| {
        Ok(explorer.find(&branch, settings.vectors, stop, emit)?)
    };
    in_order(jobs(explorer), settings, work, emit)
}

/// Emits each class once, with the work between them.
pub(crate) fn classes(
    explorer: &Explorer,
    settings: &Settings,
    emit: Emit<Event<Class>>,
) -> Result<()> {
    let work = |branch: Branch, stop: &Stop, emit: Emit<_>| {
        Ok(explorer.find(&branch, settings.vectors, stop, &mut |event| match event {
            Event::Worked(work) => emit(Event::Worked(work)),
            Event::Found(queens) => match explorer.class_led_by(&branch, &queens) {
                Some(class) => emit(Event::Found(class)),
                None => ControlFlow::Continue(()),
            },
        })?)
    };
    in_order(jobs(explorer), settings, work, emit)
}

/// Emits the parts of the count, with the work between them.
pub(crate) fn tallies(
    explorer: &Explorer,
    settings: &Settings,
    emit: Emit<Event<Tally>>,
) -> Result<()> {
    let work = |branch: Branch, stop: &Stop, emit: Emit<_>| {
        let mut flow = ControlFlow::Continue(());
        let part = explorer.count(&branch, settings.vectors, stop, &mut |work| {
            flow = emit(Event::Worked(work));
            flow
        })?;
        let _ = flow.is_continue().then(|| emit(Event::Found(part)));
        Ok(())
    };
    in_order(jobs(explorer), settings, work, emit)
}

fn jobs(explorer: &Explorer) -> impl Iterator<Item = (Branch, f64)> + Send {
    explorer.branches().map(|branch| {
        let share = branch.share;
        (branch, share)
    })
}
