//! The search engine: backtracking on the kernel that suits the rules, and counting in pieces.

use nq_sat_board::Square;
use nq_sat_rules::Board;
use nq_sat_search::{Event, open_squares};

use crate::listing::Listing;
use crate::task::{Class, Rest, Task, class_led_by};
use crate::threads::{Emit, first_of};
use crate::{Result, Settings};

pub(crate) mod branches;
#[cfg(any(feature = "gpu", test))]
mod checked;
mod classic;
mod general;
#[cfg(feature = "gpu")]
mod gpu;
pub(crate) mod pieces;
mod progress;

pub(crate) use general::tallies;

/// The lowest-numbered branch that has a solution wins, whichever thread is faster.
pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Option<Board<'static>>> {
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
    match &task.rest {
        Rest::Squares(puzzle, group) => {
            classic::finds(open_squares(puzzle)?, group, settings, emit)
        }
        Rest::Constraints(rest) => general::finds(rest, settings, emit),
    }
}

/// Emits each class once, with the work between them.
pub(crate) fn classes(task: &Task, settings: &Settings, emit: Emit<Event<Class>>) -> Result<()> {
    match &task.rest {
        Rest::Squares(puzzle, group) => finds(task, settings, &mut |event| match event {
            Event::Worked(work) => emit(Event::Worked(work)),
            Event::Found(queens) => {
                emit(Event::Found(class_led_by(task.with_givens(queens), puzzle, group)))
            }
        }),
        Rest::Constraints(rest) => general::classes(task, rest, settings, emit),
    }
}
