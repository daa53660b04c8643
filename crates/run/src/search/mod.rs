//! The search engine: backtracking on the kernel that suits the rules.

use nq_sat_board::{Solution, Square};
use nq_sat_engines::search::{Event, open_squares};

use crate::listing::Listing;
use crate::task::{Class, Task};
use crate::threads::{Emit, first_of};
use crate::{Result, Settings};

mod classic;
mod general;

pub(crate) use general::tallies;

/// The lowest-numbered piece that has a solution wins, whichever thread is faster.
pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Option<Solution>> {
    task.complete(first_of(|emit| finds(task, settings, &mut |event| event.on_found(&mut *emit)))?)
}

pub(crate) fn list(task: &Task, settings: &Settings, listing: &mut Listing) -> Result<()> {
    classes(task, settings, &mut |event| event.on_found(|class| listing.add(&class)))
}

/// Emits the queens of some member of every class, the givens aside, with the work between them. No
/// thread affects the order.
pub(crate) fn finds(
    task: &Task,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<()> {
    match task.puzzle.classic() {
        Some(puzzle) => classic::finds(open_squares(puzzle)?, &task.group, settings, emit),
        None => general::finds(task, settings, emit),
    }
}

/// Emits each class once, with the work between them.
pub(crate) fn classes(task: &Task, settings: &Settings, emit: Emit<Event<Class>>) -> Result<()> {
    if !task.puzzle.is_classic() {
        return general::classes(task, settings, emit);
    }
    finds(task, settings, &mut |event| match event {
        Event::Worked(work) => emit(Event::Worked(work)),
        Event::Found(queens) => emit(Event::Found(task.class_led_by(task.with_givens(queens)))),
    })
}
