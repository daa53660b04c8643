//! Turns under any rules.

use std::collections::HashSet;

use nq_sat_search::{Tally, Work};

use super::race::{Allowance, ENOUGH_BY_SEARCH, HEAD_START, Next, fair, race};
use crate::method::{Class, Completion, General, Task};
use crate::sat::general::paced;
use crate::search::general::{classes, explorer, finds, tallies};
use crate::threads::Emit;
use crate::{Count, Engine, Result, Settings, seeded};

pub(super) const GENERAL: General = General {
    solve: |task, settings| seeded::general(task, settings, solve),
    classes: Some(list),
    count: Some(count),
    prove_no_other: None,
};

/// Where the rules favour one engine, the other gets this share of its time.
const OUTSIDER: u64 = 10;

/// The search is far ahead on domination, and varisat on several stars, where it learns what the
/// search finds out again and again.
fn allowance(task: &Task) -> Allowance {
    if task.variant.rules().is_domination() {
        |searched: Work| fair(searched) / OUTSIDER
    } else if task.variant.setup().stars > Some(1) {
        |searched: Work| searched.nanoseconds.saturating_sub(HEAD_START / OUTSIDER) * OUTSIDER
    } else {
        fair
    }
}

fn solve(task: &Task, settings: &Settings) -> Result<Completion> {
    let (explorer, mut found) = (explorer(task)?, None);
    race(
        |emit| finds(&explorer, settings, emit),
        &|pace, emit| paced(task, settings, pace, &mut |mut class| emit(class.swap_remove(0))),
        settings,
        allowance(task),
        &mut |find| {
            found = Some(find.found);
            Next::End
        },
    )?;
    Ok(found)
}

fn list(task: &Task, settings: &Settings, emit: Emit<Class>) -> Result<()> {
    let (explorer, mut listed, mut by_search) = (explorer(task)?, HashSet::new(), 0);
    race(
        |emit| classes(&explorer, settings, emit),
        &|pace, emit| paced(task, settings, pace, emit),
        settings,
        allowance(task),
        &mut |find| {
            by_search += usize::from(find.by == Engine::Search);
            let (is_alone, least) = (by_search > ENOUGH_BY_SEARCH, &find.found[0]);
            let is_new =
                if is_alone { !listed.contains(least) } else { listed.insert(least.clone()) };
            match is_new && emit(find.found).is_break() {
                true => Next::End,
                false if is_alone => Next::SearchAlone,
                false => Next::Both,
            }
        },
    )
    .map(drop)
}

/// Each engine counts for itself, and the first to finish has the answer.
fn count(task: &Task, settings: &Settings) -> Result<Count> {
    let (explorer, mut by_search, mut by_sat) =
        (explorer(task)?, Tally::default(), Tally::default());
    let winner = race(
        |emit| tallies(&explorer, settings, emit),
        &|pace, emit| paced(task, settings, pace, &mut |class| emit(Tally::of(class.len()))),
        settings,
        allowance(task),
        &mut |find| {
            if find.by == Engine::Sat { &mut by_sat } else { &mut by_search }.add(find.found);
            settings.monitor.set_found(by_search.solutions().max(by_sat.solutions()));
            if by_search.solutions() > ENOUGH_BY_SEARCH as u128 {
                Next::SearchAlone
            } else {
                Next::Both
            }
        },
    );
    // The other engine has a lower bound.
    Count::of(by_search.solutions().max(by_sat.solutions()), winner.map(drop))
}
