//! Level 4: a square closes if a queen there leads, by levels 1 and 2, to a house without room.

use nq_sat_board::{Label, Square, Stop, Stopped};

use super::rounds::{Link, follow};
use super::{starve, tight};
use crate::hint::logic::grid::Set;
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

/// Long chains are looked for only where there is no short one.
const ROUNDS: [u32; 3] = [3, 6, u32::MAX];

/// Chains are shortened, the most promising first, until about so many links have been replayed.
const MOST_REPLAYED: usize = 30_000;

/// Of the suspects, the one with the shortest chain.
pub(crate) fn step(
    position: &Position,
    suspects: Set,
    stop: &Stop,
) -> Result<Option<Step>, Stopped> {
    for rounds in ROUNDS {
        let mut found = Vec::new();
        for queen in suspects.iter() {
            stop.check()?;
            let mut chain = Vec::new();
            let mut after = position.with_queen(queen);
            if !follow(&mut after, Some(*position), rounds, |link| chain.push(link)) {
                found.push((queen, chain));
            }
        }
        found.sort_by_key(|(_, chain)| chain.len());
        let mut replayed = 0;
        let found = found.into_iter().map_while(|(queen, chain)| {
            let is_affordable = replayed < MOST_REPLAYED;
            replayed += chain.len().pow(2) * position.grid.stars as usize;
            is_affordable.then(|| (queen, shortened(&position.with_queen(queen), chain)))
        });
        let closings =
            |chain: &[Link]| chain.iter().filter(|it| matches!(it, Link::Close(..))).count();
        let shortest = found.min_by_key(|(_, chain)| (chain.len(), closings(chain)));
        if let Some((queen, chain)) = shortest {
            return Ok(told(position, queen, chain));
        }
    }
    Ok(None)
}

/// The position must have no step of level 1 or 2.
pub(crate) fn is_refuted(position: &Position, queen: usize, rounds: u32) -> bool {
    !follow(&mut position.with_queen(queen), Some(*position), rounds, drop)
}

/// Takes as much of a link as holds.
fn take(position: &mut Position, link: Link) {
    match link {
        Link::Fill(house) if tight::is_tight(position, house) => tight::fill(position, house),
        Link::Close(house, squares) if position.needs(house) > 0 => {
            position.close(squares & starve::starving(position, house))
        }
        _ => {}
    }
}

fn starves<'a>(start: &Position, chain: impl IntoIterator<Item = &'a Link>) -> bool {
    let mut position = *start;
    chain.into_iter().for_each(|&link| take(&mut position, link));
    position.starved().is_some()
}

/// Without each link that can be spared.
fn shortened(start: &Position, mut chain: Vec<Link>) -> Vec<Link> {
    for spare in (0..chain.len()).rev() {
        if starves(start, chain[..spare].iter().chain(&chain[spare + 1..])) {
            chain.remove(spare);
        }
    }
    chain
}

/// Without each closed square that can be spared.
fn narrowed(start: &Position, mut chain: Vec<Link>) -> Vec<Link> {
    for place in (0..chain.len()).rev() {
        let Link::Close(house, mut kept) = chain[place] else { continue };
        for spare in kept.iter() {
            chain[place] = Link::Close(house, kept - Set::of(spare));
            if starves(start, &chain) {
                kept.remove(spare);
            }
        }
        chain[place] = Link::Close(house, kept);
    }
    chain
}

/// The first square of a tight house that got no queen, with the house that was full by then.
fn spoiler(before: &Position, after: &Position, tight: usize) -> Option<(Label, Square)> {
    let (grid, lost) = (before.grid, (before.open_in(tight) - after.queens).first()?);
    let full = grid.houses_of(lost).iter().find(|&&house| after.needs(house) == 0)?;
    Some((grid.labels[*full], grid.square(lost)))
}

fn told(position: &Position, queen: usize, links: Vec<Link>) -> Option<Step> {
    let (mut now, mut chain, mut spoiled) = (position.with_queen(queen), Vec::new(), None);
    for link in narrowed(&now, links) {
        let before = now;
        take(&mut now, link);
        let reason = match link {
            Link::Fill(house) => Reason::Tight(before.house(house)),
            Link::Close(house, _) => Reason::Starves(before.house(house)),
        };
        if now.open != before.open {
            chain.push(before.step_to(&now, reason));
            spoiled =
                if let Link::Fill(house) = link { spoiler(&before, &now, house) } else { None };
        }
    }
    let house = now.starved()?;
    let emptied = position.house(house).open;
    let attacked = position.grid.list((position.reach(queen) & position.open) - Set::of(queen));
    let reason = Reason::Refuted { attacked, chain, spoiled, starved: now.house(house), emptied };
    Some(position.closing(Set::of(queen), reason))
}
