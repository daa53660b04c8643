//! Levels 1 and 2 in bulk, where no step needs to be the shortest.

use super::{starve, tight};
use crate::hint::logic::grid::Set;
use crate::hint::logic::position::Position;

/// A step of level 1 or 2, with its house.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Fill(usize),
    Close(usize, Set),
}

/// Takes all the steps of level 1, or else all of level 2, for at most so many rounds. Returns whether
/// every house still has room. `settled` is an earlier position that had no such step.
pub(crate) fn follow<'a>(
    position: &mut Position<'a>,
    mut settled: Option<Position<'a>>,
    rounds: u32,
    mut note: impl FnMut(Link),
) -> bool {
    for _ in 0..rounds {
        let (before, houses) = (*position, unsettled(position, settled.as_ref()));
        if houses.iter().any(|&house| position.is_starved(house)) {
            return false;
        }
        for &house in &houses {
            if tight::is_tight(position, house) {
                tight::fill(position, house);
                note(Link::Fill(house));
            }
        }
        if position.open != before.open {
            continue;
        }
        for &house in &houses {
            let closed = starve::starving(position, house);
            if !closed.is_empty() {
                position.close(closed);
                note(Link::Close(house, closed));
            }
        }
        if position.open == before.open {
            return true;
        }
        settled = Some(before);
    }
    position.starved().is_none()
}

/// [`follow`] to the end.
pub(crate) fn settle(position: &mut Position) -> bool {
    follow(position, None, u32::MAX, drop)
}

/// The houses that may have a new step: they have lost a square, or have one from which a queen now
/// reaches further.
fn unsettled(position: &Position, settled: Option<&Position>) -> Vec<usize> {
    let Some(settled) = settled else { return position.hungry().collect() };
    let last =
        position.hungry().filter(|&house| position.needs(house) == 1 && settled.needs(house) > 1);
    let changed =
        last.fold(settled.open - position.open, |all, house| all | position.open_in(house));
    let is_changed = |&house: &usize| !(position.grid.squares[house] & changed).is_empty();
    position.hungry().filter(is_changed).collect()
}
