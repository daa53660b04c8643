//! Which engine runs. docs/benchmarks.md has the measurements behind the thresholds.

use nq_sat_board::Puzzle;

use crate::method::Method;
use crate::table::method_of;
use crate::{Engine, Error, Need, Result, Settings};

/// Up to here varisat decides any puzzle about as fast as a process starts.
const SAT_UP_TO_ROWS: u32 = 10;

/// From here on, guessing most rows beats loading them into varisat.
const HYBRID_ABOVE_ROWS: u32 = 200;

/// The part of a method that does a job, from the engine that suits the puzzle if the settings allow
/// it. `job` is empty for finding any one solution, which every engine does.
pub(crate) fn choose<Part>(
    job: &[Need],
    puzzle: &Puzzle,
    settings: &Settings,
    part: fn(&Method) -> Option<Part>,
) -> Result<Part> {
    let allowed = allowed(job, settings)?;
    let suited = suited(job, puzzle);
    let engine = if allowed.contains(&suited) { suited } else { allowed[0] };
    let method = method_of(engine);
    settings.monitor.set("engine", engine);
    (method.announce)(settings);
    part(method).ok_or_else(|| Error::Internal(format!("{engine} lacks a job that it offers")))
}

pub(crate) fn allowed(job: &[Need], settings: &Settings) -> Result<Vec<Engine>> {
    settings.check(job).map_err(|conflict| Error::Settings(conflict.to_string()))
}

fn suited(job: &[Need], puzzle: &Puzzle) -> Engine {
    let rows = puzzle.open_rows();
    let is_empty = puzzle.givens().is_empty() && puzzle.blocked().is_empty();
    let suits_search = Engine::Search.max_open_rows().is_none_or(|most| rows <= most);
    match job {
        [.., Need::Count] if suits_search => Engine::Search,
        [] | [Need::Proof] if !is_empty && rows > SAT_UP_TO_ROWS && suits_search => Engine::Search,
        [] if rows > HYBRID_ABOVE_ROWS => Engine::Hybrid,
        _ => Engine::Sat,
    }
}
