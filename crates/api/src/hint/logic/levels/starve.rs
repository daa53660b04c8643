//! Level 2: a square closes if a queen there would leave some house too little room.

use std::cmp::Reverse;

use crate::hint::logic::grid::Set;
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

/// The house with the fewest open squares is the quickest to see.
pub(crate) fn step(position: &Position) -> Option<Step> {
    let found = position.hungry().map(|house| (house, starving(position, house)));
    let (house, closed) = found
        .filter(|(_, closed)| !closed.is_empty())
        .min_by_key(|&(house, closed)| (position.open_in(house).len(), Reverse(closed.len())))?;
    Some(position.closing(closed, Reason::Starves(position.house(house))))
}

/// The open squares on which a queen would starve a house that needs one.
pub(super) fn starving(position: &Position, house: usize) -> Set {
    let (open, needs) = (position.open_in(house), position.needs(house));
    if needs == 1 {
        let narrow =
            |all: Set, square| Some(all & position.reach(square)).filter(|it| !it.is_empty());
        return open.iter().try_fold(position.open - open, narrow).unwrap_or(Set::EMPTY);
    }
    let (mut suspects, mut starving) = (position.open, Set::EMPTY);
    while let Some(queen) = suspects.first() {
        suspects.remove(queen);
        let own = open & Set::of(queen);
        match position.room(open - position.reach(queen), needs - u32::from(!own.is_empty())) {
            None => starving.insert(queen),
            // Only a queen that reaches into this room can starve the house.
            Some(room) => {
                let reaches = (room | own).iter().map(|square| position.reach(square));
                suspects = suspects & reaches.fold(Set::EMPTY, |all, reach| all | reach);
            }
        }
    }
    starving
}
