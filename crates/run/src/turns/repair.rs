//! A local search as a third party to the turns, for dominations that no tree would ever finish.

use std::ops::ControlFlow;

use nq_sat_board::Square;
use nq_sat_engines::search::{Event, Explorer, Repair, Work};

use super::race::fair;
use crate::task::Task;
use crate::threads::Emit;
use crate::{Result, Settings, search};

/// A search that is on course to end within so many nanoseconds needs no help.
const SOON: f64 = 1e11;

/// Where there is no tree, the work is reported so often.
const TURN: u64 = 1_000_000;

/// Emits what the search or the local search finds, with the work between, and says whether the local
/// search had the last word. Past the limit of the search it ends only once `emit` breaks.
pub(super) fn finds(
    task: &Task,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<bool> {
    let (mut repair, mut searched, mut found) = (None, Work::default(), None);
    let mut work_until = |nanoseconds| {
        repair
            .get_or_insert_with(|| Repair::new(task.system()))
            .work_until(nanoseconds, &settings.stop)
    };
    if Explorer::takes(task.system()) {
        search::finds(task, settings, &mut |event| {
            if let Event::Worked(work) = event {
                searched.nanoseconds += work.nanoseconds;
                searched.fraction += work.fraction;
                if searched.nanoseconds as f64 > SOON * searched.fraction && fair(searched) > 0 {
                    found = work_until(fair(searched));
                }
            }
            if found.is_some() { ControlFlow::Break(()) } else { emit(event) }
        })?;
    } else {
        let turn = Work { nanoseconds: TURN, fraction: 0.0 };
        while found.is_none() && emit(Event::Worked(turn)).is_continue() {
            settings.stop.check()?;
            searched.nanoseconds += TURN;
            found = work_until(searched.nanoseconds);
        }
    }
    let Some(queens) = found else { return Ok(false) };
    let _ = emit(Event::Found(queens));
    Ok(true)
}
