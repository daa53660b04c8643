//! Level 1: a queen closes what it attacks, and a house with no square to spare gets its queens.

use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

pub(crate) fn step(position: &Position) -> Option<Step> {
    attacked(position).or_else(|| {
        let tight = position.hungry().filter(|&house| is_tight(position, house));
        let house = tight.min_by_key(|&house| position.needs(house))?;
        let mut after = *position;
        fill(&mut after, house);
        Some(position.step_to(&after, Reason::Tight(position.house(house))))
    })
}

fn attacked(position: &Position) -> Option<Step> {
    let (grid, closes) = (position.grid, |queen| position.reach(queen) & position.open);
    let queen = position.queens.iter().find(|&queen| !closes(queen).is_empty())?;
    let is_full =
        |&&house: &&usize| position.needs(house) == 0 && !position.open_in(house).is_empty();
    let full = grid.houses_of(queen).iter().filter(is_full).map(|&house| grid.labels[house]);
    let reason = Reason::Attacked { queen: grid.square(queen), full: full.collect() };
    Some(position.closing(closes(queen), reason))
}

pub(super) fn is_tight(position: &Position, house: usize) -> bool {
    position.needs(house) > 0 && position.open_in(house).sparse_len() == position.needs(house)
}

/// Where one of the queens closes the square of another, the house is left without room.
pub(super) fn fill(position: &mut Position, house: usize) {
    for queen in position.open_in(house).iter() {
        if position.open.contains(queen) {
            position.place(queen);
        }
    }
}
