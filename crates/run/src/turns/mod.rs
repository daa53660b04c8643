//! The search and varisat take turns. On some easy puzzles each is a hundred times behind the other,
//! and no size or density tells which.
//!
//! Turns are measured in steps and not by a clock, so the same engine wins on every run.

use std::collections::HashSet;
use std::ops::ControlFlow;

use nq_sat_board::{Group, Puzzle, Square};
use nq_sat_search::open_squares;

use crate::listing::Listing;
use crate::method::{Completion, Counting, Method, ProofFiles};
use crate::outcome::completed;
use crate::{Count, CountOptions, Engine, Result, Settings, sat, search, seeded};

mod general;
mod race;
mod rival;

use race::{Allowance, ENOUGH_BY_SEARCH, Find, HEAD_START, Next, fair, race};

/// Where so many come during the head start, counting is faster than listing.
const DENSE: usize = 128;

pub(crate) const METHOD: Method = Method {
    max_open_rows: search::METHOD.max_open_rows,
    only_by_name: false,
    takes: &[],
    tuning: &[],
    admits: |_, _| Ok(()),
    announce: |settings| {
        settings.monitor.set("engine", Engine::Search);
        (search::METHOD.announce)(settings);
    },
    solve: Some(|puzzle, settings| {
        seeded::classic(puzzle, settings, |puzzle, settings| Ok(first_find(puzzle, settings)?.0))
    }),
    solve_first: None,
    list: Some(|puzzle, settings, listing| list(puzzle, settings, listing, fair, |_, _| false)),
    count: Some(Counting::Itself(count)),
    prove: Some(prove),
    prove_no_other: None,
    trace: None,
    general: Some(&general::GENERAL),
};

/// The search finds at least the leader of each class, and varisat one member of each.
fn classic_race(
    puzzle: &Puzzle,
    group: &Group,
    settings: &Settings,
    allowance: Allowance,
    visit: &mut dyn FnMut(Find<Vec<Square>>) -> Next,
) -> Result<Engine> {
    let open = open_squares(puzzle)?;
    race(
        |emit| search::metered(open, group.clone(), settings, emit),
        &|pace, emit| sat::paced(puzzle, group, settings, pace, emit),
        settings,
        allowance,
        visit,
    )
}

fn first_find(puzzle: &Puzzle, settings: &Settings) -> Result<(Completion, Engine)> {
    let mut found = None;
    let winner = classic_race(puzzle, &Group::trivial(puzzle.n()), settings, fair, &mut |find| {
        found = Some(find.found);
        Next::End
    })?;
    Ok((found, winner))
}

/// The engine that found that there is no solution proves it.
fn prove(puzzle: &Puzzle, settings: &Settings, files: ProofFiles) -> Result<Completion> {
    match first_find(puzzle, settings)? {
        (None, Engine::Sat) => sat::prove_no_other(puzzle, &[], settings, files),
        (None, _) => search::refutation(puzzle, settings, files),
        (found, _) => Ok(found),
    }
}

/// Lists what either engine finds, once. `is_enough` gets the number of finds so far, and the last.
fn list(
    puzzle: &Puzzle,
    settings: &Settings,
    listing: &mut Listing,
    allowance: Allowance,
    mut is_enough: impl FnMut(usize, &Find<Vec<Square>>) -> bool,
) -> Result<()> {
    let group = listing.group();
    // Each class by its least member.
    let mut listed = HashSet::new();
    let (mut by_search, mut by_sat, mut failure) = (0, 0, Ok(()));
    classic_race(puzzle, &group, settings, allowance, &mut |find| {
        *(if find.by == Engine::Sat { &mut by_sat } else { &mut by_search }) += 1;
        if is_enough(by_search + by_sat, &find) {
            return Next::End;
        }
        let is_alone = by_search > ENOUGH_BY_SEARCH;
        let flow = if is_alone && by_sat == 0 {
            listing.add_if_leader(find.found)
        } else {
            let class = match completed(puzzle, find.found.clone()) {
                Ok(solution) if find.by == Engine::Sat => Some(group.class_of(&solution)),
                Ok(solution) => group.class_led_by(&solution),
                Err(error) => {
                    failure = Err(error);
                    return Next::End;
                }
            };
            let is_new = class.map(|class| class[0].queens().to_vec()).is_some_and(|least| {
                if is_alone { !listed.contains(&least) } else { listed.insert(least) }
            });
            if is_new { listing.add_class(find.found) } else { ControlFlow::Continue(()) }
        };
        match flow {
            ControlFlow::Break(()) => Next::End,
            ControlFlow::Continue(()) if is_alone => Next::SearchAlone,
            ControlFlow::Continue(()) => Next::Both,
        }
    })?;
    failure
}

fn count(puzzle: &Puzzle, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let mut is_dense = false;
    let pass = &mut |_: &_| ControlFlow::Continue(());
    let listed = Listing::run(puzzle, options.fundamental, settings, pass, |listing| {
        list(puzzle, settings, listing, fair, |finds, last| {
            is_dense = finds == DENSE && last.searched < HEAD_START;
            is_dense
        })
    })?;
    if !is_dense {
        return Ok(listed);
    }
    settings.monitor.restart();
    search::count(puzzle, options, settings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_both_engines_find_is_listed_once() {
        let paces: [Allowance; 3] =
            [|work| 3 * work.nanoseconds, |work| 30 * work.nanoseconds, |_| 1 << 60];
        let (puzzle, settings) = (Puzzle::empty(12).unwrap(), Settings::default());
        // OEIS A000170 and A002562.
        for (fundamental, expected) in [(false, 14_200), (true, 1_787)] {
            let mut shared = 0;
            for pace in paces {
                let (mut boards, mut finders) = (HashSet::new(), Vec::new());
                let visit = &mut |board: &_| {
                    assert!(boards.insert(nq_sat_board::Solution::clone(board)));
                    ControlFlow::Continue(())
                };
                let count = Listing::run(&puzzle, fundamental, &settings, visit, |listing| {
                    list(&puzzle, &settings, listing, pace, |_, find| {
                        finders.push(find.by);
                        false
                    })
                });
                assert_eq!(count.unwrap(), Count::Exact(expected));
                shared += usize::from(
                    finders.contains(&Engine::Search) && finders.contains(&Engine::Sat),
                );
            }
            assert!(shared > 0, "one engine did all the work at every pace");
        }
    }
}
