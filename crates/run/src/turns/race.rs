//! Who works when.

use std::ops::ControlFlow;
use std::thread;

use nq_sat_engines::search::{Event, Work};

use super::rival::{News, Rival, Solver};
use crate::threads::Emit;
use crate::{Engine, Error, Result, Settings};

/// The search decides most puzzles before varisat has loaded them, so it starts alone.
pub(super) const HEAD_START: u64 = 20_000_000;

/// After that varisat gets this much for each nanosecond of the search, and more if the search is
/// lost: on course to take years.
const PACE: f64 = 0.9;
const PACE_IF_LOST: f64 = 2.0;
const LOST: f64 = 1e17;

/// But no more than this fraction of the time that the search is on course to take. A search that is
/// merely long is far ahead of varisat.
const INSURANCE: f64 = 0.02;

/// Shorter turns would go on waking threads and refilling caches.
const SHORTEST_TURN: u64 = 2_000_000;

const ALONE: &str =
    "there is no room for the SAT solver, so the search goes on alone, which may be far slower";

/// What an engine found, and how things stood then.
pub(super) struct Find<T> {
    pub(super) found: T,
    pub(super) by: Engine,
    pub(super) searched: u64,
}

/// What to do after a find.
pub(super) enum Next {
    Both,
    SearchAlone,
    End,
}

/// How long varisat may have worked in all, once the search has done so much.
pub(super) type Allowance = fn(Work) -> u64;

pub(super) fn fair(searched: Work) -> u64 {
    let on_course = searched.nanoseconds as f64 / searched.fraction;
    let pace = if on_course > LOST { PACE_IF_LOST } else { PACE };
    (pace * searched.nanoseconds.saturating_sub(HEAD_START) as f64).min(INSURANCE * on_course)
        as u64
}

/// Runs both engines until one has found all that there is, or `visit` has enough, and returns that
/// engine.
pub(super) fn race<T: Send>(
    search: impl FnOnce(Emit<Event<T>>) -> Result<()>,
    solver: Solver<T>,
    settings: &Settings,
    allowance: Allowance,
    visit: &mut dyn FnMut(Find<T>) -> Next,
) -> Result<Engine> {
    let (mut searched, mut next_turn) = (Work::default(), SHORTEST_TURN);
    let mut ended = Ok(Engine::Search);
    thread::scope(|scope| {
        let mut rival = None;
        let listener = &mut |event| {
            let mut found = |found, by, searched: Work, next_turn: &mut u64| {
                match visit(Find { found, by, searched: searched.nanoseconds }) {
                    Next::Both => {}
                    Next::SearchAlone => *next_turn = u64::MAX,
                    Next::End => return ControlFlow::Break(()),
                }
                ControlFlow::Continue(())
            };
            let work = match event {
                Event::Found(queens) => {
                    return found(queens, Engine::Search, searched, &mut next_turn);
                }
                Event::Worked(work) => work,
            };
            searched.nanoseconds += work.nanoseconds;
            searched.fraction += work.fraction;
            while allowance(searched) >= next_turn {
                if rival.is_none() {
                    rival = Rival::start(scope, solver).ok();
                }
                match rival.as_ref().map(|rival| rival.turn(allowance(searched))) {
                    Some(News::Needs(needed)) => next_turn = needed + SHORTEST_TURN,
                    Some(News::Found(queens)) => {
                        if found(queens, Engine::Sat, searched, &mut next_turn).is_break() {
                            ended = Ok(Engine::Sat);
                            return ControlFlow::Break(());
                        }
                    }
                    None | Some(News::Ended(Err(Error::Memory(_)))) => {
                        settings.monitor.warn(ALONE);
                        next_turn = u64::MAX;
                    }
                    Some(News::Ended(result)) => {
                        ended = result.map(|()| Engine::Sat);
                        return ControlFlow::Break(());
                    }
                }
            }
            ControlFlow::Continue(())
        };
        let result = search(listener);
        if let Some(rival) = rival {
            rival.dismiss();
        }
        result
    })?;
    ended.inspect(|engine| settings.monitor.set("engine", engine))
}
