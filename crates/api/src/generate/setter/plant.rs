//! A random solution of an empty board.

use nq_sat_run::Result;

use super::effort::Effort;
use crate::hint::logic::grid::{Grid, Set};
use crate::hint::logic::levels::rounds::settle;
use crate::hint::logic::position::Position;

/// A search that has gone wrong early is better begun again.
const MOST_GUESSES: u32 = 500;

/// `None` if this search was unlucky.
pub(super) fn solution(grid: &Grid, effort: &mut Effort) -> Result<Option<Set>> {
    let mut untried = vec![Position::start(grid, Set::EMPTY, Set::EMPTY)];
    for _ in 0..MOST_GUESSES {
        effort.spend(100 * grid.near.len() as u64)?;
        let Some(mut position) = untried.pop() else { break };
        if !settle(&mut position) {
            continue;
        }
        let houses = effort.shuffled(position.hungry()).into_iter();
        let house = houses
            .min_by_key(|&house| position.open_in(house).sparse_len() / position.needs(house));
        let Some(queen) = house.and_then(|house| effort.pick(position.open_in(house).iter()))
        else {
            return Ok(Some(position.queens));
        };
        let mut without = position;
        without.close(Set::of(queen));
        position.place(queen);
        untried.extend([without, position]);
    }
    Ok(None)
}
