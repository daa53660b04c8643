//! The searches over constraints, on threads.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop};
use nq_sat_engines::search::{Counted, Event, Explorer, Piece, Tally};

use crate::task::{Class, Task};
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

pub(super) fn finds(
    task: &Task,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<()> {
    each_piece(task, None, settings, emit, |explorer, piece, stop, emit| {
        Ok(explorer.find(piece, settings.vectors, stop, emit)?)
    })
}

pub(super) fn classes(task: &Task, settings: &Settings, emit: Emit<Event<Class>>) -> Result<()> {
    each_piece(task, None, settings, emit, |explorer, piece, stop, emit| {
        Ok(explorer.find(piece, settings.vectors, stop, &mut |event| match event {
            Event::Worked(work) => emit(Event::Worked(work)),
            Event::Found(queens) => match explorer.class_led_by(piece, &queens) {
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
    task: &Task,
    counted: Counted,
    settings: &Settings,
    emit: Emit<Event<Tally>>,
) -> Result<()> {
    each_piece(task, Some(counted), settings, emit, |explorer, piece, stop, emit| {
        Ok(explorer.count(piece, counted, settings.vectors, stop, emit)?)
    })
}

fn each_piece<T: Send>(
    task: &Task,
    counted: Option<Counted>,
    settings: &Settings,
    emit: Emit<T>,
    work: impl Fn(&Explorer, &Piece, &Stop, Emit<T>) -> Result<()> + Sync,
) -> Result<()> {
    let explorer = task.explorer(&settings.stop)?;
    let jobs = explorer.pieces(counted).map(|piece @ Piece { fraction, .. }| (piece, fraction));
    in_order(jobs, settings, |piece, stop, emit| work(&explorer, &piece, stop, emit), emit)
}
