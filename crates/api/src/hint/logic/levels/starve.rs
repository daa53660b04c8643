//! Level 2: a square closes if a queen there would leave some house too little room.

use std::cmp::Reverse;

use crate::hint::logic::grid::Set;
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

/// The house with the fewest open squares is the quickest to see.
pub(crate) fn step(position: &Position) -> Option<Step> {
    let found = position.hungry().map(|house| (house, starving(position, house)));
    let (house, closed) =
        found.filter(|(_, closed)| !closed.is_empty()).min_by_key(|&(house, closed)| {
            (position.open_in(house).sparse_len(), Reverse(closed.sparse_len()))
        })?;
    Some(position.closing(closed, Reason::Starves(position.house(house))))
}

/// The open squares on which a queen would starve a house that needs one.
pub(super) fn starving(position: &Position, house: usize) -> Set {
    let (open, needs) = (position.open_in(house), position.needs(house));
    if needs == 1 {
        let mut starving = position.open - open;
        for square in open.iter() {
            starving = starving & position.reach(square);
            if starving.is_empty() {
                break;
            }
        }
        return starving;
    }
    let (mut suspects, mut starving) = (position.open, Set::EMPTY);
    while let Some(queen) = suspects.first() {
        suspects.remove(queen);
        let is_own = open.contains(queen);
        match position.room(open - position.reach(queen), needs - u32::from(is_own)) {
            None => starving.insert(queen),
            // Only a queen that reaches into this room can starve the house.
            Some(room) => {
                let mut reached = if is_own { position.reach(queen) } else { Set::EMPTY };
                for square in room.iter() {
                    reached.add(&position.reach(square));
                }
                suspects = suspects & reached;
            }
        }
    }
    starving
}
