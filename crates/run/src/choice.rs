//! Which engine runs. docs/benchmarks.md has the measurements behind the thresholds.

use nq_sat_board::{Crowd, Puzzle};

use crate::engines::method_of;
use crate::method::Method;
use crate::{Engine, Error, Need, Result, Settings, shortcuts, turns};

/// Up to here varisat decides any puzzle about as fast as a process starts.
const SAT_UP_TO_ROWS: u32 = 10;

/// From here on, guessing most rows beats loading them into varisat.
const HYBRID_ABOVE_ROWS: u32 = 200;

/// The part of a method that does a job, from the method that suits the puzzle if the settings allow
/// it. `job` is empty for finding any one solution.
pub(crate) fn choose<Part>(
    job: &[Need],
    puzzle: &Puzzle,
    settings: &Settings,
    part: fn(&Method) -> Option<Part>,
) -> Result<Part> {
    let allowed = allowed(job, settings)?;
    let method = unnamed(job, &allowed, puzzle, settings).unwrap_or_else(|| {
        let suited = suited(job, puzzle);
        let engine = if allowed.contains(&suited) { suited } else { allowed[0] };
        settings.monitor.set("engine", engine);
        method_of(engine)
    });
    method.admit(puzzle, settings)?;
    (method.announce)(settings);
    part(method).ok_or_else(|| Error::Internal("an engine lacks a job that it offers".into()))
}

fn allowed(job: &[Need], settings: &Settings) -> Result<Vec<Engine>> {
    settings.check(job).map_err(|conflict| Error::Settings(conflict.to_string()))
}

fn suits_search(puzzle: &Puzzle) -> bool {
    Engine::Search.max_open_rows().is_none_or(|most| puzzle.open_rows() <= most)
}

/// A method that is no single engine. Whoever asks for `sat` wants to see a solver work.
fn unnamed(
    job: &[Need],
    allowed: &[Engine],
    puzzle: &Puzzle,
    settings: &Settings,
) -> Option<&'static Method> {
    let rows = puzzle.open_rows();
    let is_empty = puzzle.givens().is_empty() && puzzle.blocked().is_empty();
    let is_free = settings.check(&[]).is_ok_and(|engines| engines == Engine::automatic());
    match job {
        _ if rows <= SAT_UP_TO_ROWS || allowed == [Engine::Sat] => None,
        _ if !allowed[0].is_automatic() => None,
        // A formula has no choice for a seed to make.
        [] if is_empty && is_free && rows > HYBRID_ABOVE_ROWS && settings.seed.is_none() => {
            Some(&shortcuts::FORMULA)
        }
        _ if is_empty => None,
        [] | [Need::First | Need::List | Need::Count] | [Need::Classes, Need::Count]
            if Crowd::find(puzzle, &settings.stop).is_some() =>
        {
            Some(&shortcuts::MATCHING)
        }
        [] | [Need::List | Need::Count | Need::Proof] | [Need::Classes, Need::Count]
            if is_free && suits_search(puzzle) =>
        {
            Some(&turns::METHOD)
        }
        _ => None,
    }
}

fn suited(job: &[Need], puzzle: &Puzzle) -> Engine {
    match job {
        [.., Need::Count] if suits_search(puzzle) => Engine::Search,
        [] if puzzle.open_rows() > HYBRID_ABOVE_ROWS => Engine::Hybrid,
        _ => Engine::Sat,
    }
}
