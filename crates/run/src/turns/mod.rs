//! The search and varisat take turns. On some easy puzzles each is a hundred times behind the other,
//! and no size or density tells which.
//!
//! Turns are measured in steps and not by a clock, so the same engine wins on every run.

use std::collections::HashSet;
use std::ops::ControlFlow;

use nq_sat_board::{Solution, Square};
use nq_sat_engines::search::{Counted, Explorer, Tally};

use crate::count::Sum;
use crate::listing::Listing;
use crate::sat::Pace;
use crate::task::{Class, Task};
use crate::threads::Emit;
use crate::{Count, Engine, Result, Settings, sat, search};

mod race;
mod repair;
mod rival;

use race::{Allowance, Find, HEAD_START, Next, fair, race};

/// A search that has found so many is doing well, and what is listed need no longer be remembered.
const ENOUGH_BY_SEARCH: usize = 1 << 14;

/// Where so many come during the head start, counting is faster than listing.
const DENSE: usize = 128;

/// Where the rules favour one engine, the other gets this fraction of its time.
const OUTSIDER: u64 = 10;

/// The search is far ahead on the dominations that it takes, and varisat on several stars, where it learns
/// what the search finds out again and again.
fn allowance(task: &Task) -> Allowance {
    if task.puzzle.rules().is_domination() && Explorer::takes(task.system()) {
        |searched| fair(searched) / OUTSIDER
    } else if task.puzzle.setup().stars > Some(1) {
        |searched| searched.nanoseconds.saturating_sub(HEAD_START / OUTSIDER) * OUTSIDER
    } else {
        fair
    }
}

pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Option<Solution>> {
    first_find(task, settings)?.0.map(|board| task.verify(&board)).transpose()
}

/// The first board that either engine finds, not yet verified, and the engine that has decided.
pub(crate) fn first_find(
    task: &Task,
    settings: &Settings,
) -> Result<(Option<Vec<Square>>, Engine)> {
    let mut first = None;
    let mut is_repaired = false;
    let by_search = |emit: Emit<_>| {
        if task.puzzle.rules().is_domination() {
            repair::finds(task, settings, emit).map(|by_repair| is_repaired = by_repair)
        } else {
            search::finds(task, settings, emit)
        }
    };
    let by_sat = |pace: Pace, emit: Emit<_>| {
        if let Some(queens) = sat::unverified(task, settings, Some(pace))? {
            let _ = emit(task.group.class_of(&queens)[0].clone());
        }
        Ok(())
    };
    let winner = race(by_search, &by_sat, settings, allowance(task), &mut |find| {
        first = Some(task.with_givens(find.found));
        Next::End
    })?;
    if is_repaired {
        settings.monitor.set("engine", "local search");
    }
    Ok((first, winner))
}

pub(crate) fn list(task: &Task, settings: &Settings, listing: &mut Listing) -> Result<()> {
    list_until(task, settings, listing, allowance(task), |_, _| false)
}

/// Lists what either engine finds, once. `is_enough` gets the number of finds so far, and the last.
fn list_until(
    task: &Task,
    settings: &Settings,
    listing: &mut Listing,
    allowance: Allowance,
    mut is_enough: impl FnMut(usize, &Find<Class>) -> bool,
) -> Result<()> {
    // Each class by the sorted queens of its least member.
    let mut listed = HashSet::new();
    let (mut by_search, mut by_sat) = (0, 0);
    let visit = &mut |find: Find<Class>| {
        let finds = if find.by == Engine::Sat { &mut by_sat } else { &mut by_search };
        *finds += 1;
        if is_enough(by_search + by_sat, &find) {
            return Next::End;
        }
        let is_alone = by_search > ENOUGH_BY_SEARCH;
        let is_new = match find.found.first() {
            None => false,
            Some(_) if is_alone && by_sat == 0 => true,
            Some(least) => {
                let mut least = least.clone();
                least.sort_unstable();
                if is_alone { !listed.contains(&least) } else { listed.insert(least) }
            }
        };
        if is_new && listing.add(&find.found).is_break() {
            Next::End
        } else if is_alone {
            Next::SearchAlone
        } else {
            Next::Both
        }
    };
    let search = |emit: Emit<_>| search::classes(task, settings, emit);
    race(search, &|pace, emit| sat::paced(task, settings, pace, emit), settings, allowance, visit)?;
    Ok(())
}

/// Counts a classic puzzle by listing. It gives `None` where a kernel that visits no board is worth its start.
pub(crate) fn count(
    task: &Task,
    settings: &Settings,
    mut listing: Listing,
) -> Result<Option<Count>> {
    let mut is_dense = false;
    let ended = list_until(task, settings, &mut listing, fair, |finds, last| {
        is_dense = finds == DENSE && last.searched < HEAD_START;
        is_dense
    });
    let listed = listing.end(ended)?;
    if !is_dense {
        return Ok(Some(listed));
    }
    settings.monitor.restart();
    Ok(None)
}

/// Each engine counts for itself, and the first to finish has the answer. `so_far` hears of the one that leads.
pub(crate) fn tally(
    task: &Task,
    counted: Counted,
    settings: &Settings,
    so_far: &mut dyn FnMut(&Sum) -> ControlFlow<()>,
) -> (Sum, Result<()>) {
    let (mut by_search, mut by_sat) = (Sum::default(), Sum::default());
    let search = |emit: Emit<_>| search::tallies(task, counted, settings, emit);
    let sat = |pace: Pace, emit: Emit<_>| {
        sat::paced(task, settings, pace, &mut |class| {
            let queens = class.iter().flatten().map(|&queen| (queen, 1));
            let squares = if counted == Counted::Squares { queens.collect() } else { Vec::new() };
            emit(Tally { solutions: class.len() as u128, classes: 1, squares })
        })
    };
    let leads = |one: &Sum, other: &Sum| one.tally.solutions > other.tally.solutions;
    let winner = race(search, &sat, settings, allowance(task), &mut |find| {
        let sum = if find.by == Engine::Sat { &mut by_sat } else { &mut by_search };
        sum.add(find.found);
        if so_far(if leads(&by_sat, &by_search) { &by_sat } else { &by_search }).is_break() {
            Next::End
        } else if by_search.tally.solutions > ENOUGH_BY_SEARCH as u128 {
            Next::SearchAlone
        } else {
            Next::Both
        }
    });
    let is_by_sat = match winner {
        Ok(engine) => engine == Engine::Sat,
        Err(_) => leads(&by_sat, &by_search),
    };
    (if is_by_sat { by_sat } else { by_search }, winner.map(drop))
}

#[cfg(test)]
mod tests {
    use nq_sat_board::{Puzzle, Rules, Setup};

    use super::*;
    use crate::job::Job;

    #[test]
    fn what_both_engines_find_is_listed_once() {
        let paces: [Allowance; 3] =
            [|work| 3 * work.nanoseconds, |work| 30 * work.nanoseconds, |_| 1 << 60];
        let settings = Settings::default();
        // OEIS A000170, A002562 and A051223.
        for (rules, fundamental, expected) in [
            (Rules::QUEENS, false, 14_200),
            (Rules::QUEENS, true, 1_787),
            (Rules::SUPERQUEENS, false, 156),
        ] {
            let puzzle = Puzzle::under(rules, Setup::empty(12)).unwrap();
            let (task, mut shared) = (Task::new(&puzzle, Job::List { fundamental }), 0);
            for pace in paces {
                let (mut boards, mut finders) = (HashSet::new(), Vec::new());
                let visit = &mut |board: &Solution| {
                    assert!(boards.insert(board.clone()));
                    ControlFlow::Continue(())
                };
                let mut listing = Listing::new(&task, fundamental, &settings, Some(visit));
                let ended = list_until(&task, &settings, &mut listing, pace, |_, find| {
                    finders.push(find.by);
                    false
                });
                assert_eq!(listing.end(ended).unwrap(), Count::Exact(expected));
                shared += usize::from(
                    finders.contains(&Engine::Search) && finders.contains(&Engine::Sat),
                );
            }
            assert!(shared > 0, "one engine did all the work at every pace");
        }
    }
}
