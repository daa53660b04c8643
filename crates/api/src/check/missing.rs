//! The solutions that a listing lacks.

use std::collections::HashMap;
use std::ops::ControlFlow;

use nq_sat_board::{Group, Puzzle, Solution, Square};
use nq_sat_run::{CountOptions, Engine, Error, Result, Settings, count, enumerate};

/// How many of them are shown.
const MOST_SHOWN: u128 = 3;

/// What a listing lacks of every solution, or of every class.
#[derive(Clone, Debug)]
pub struct Missing {
    /// How many there are in all.
    pub total: u128,
    /// How many of those it lacks.
    pub count: u128,
    /// The first few.
    pub first: Vec<Solution>,
}

/// Queens as numbers, which are hashed in one piece.
pub(super) type Key = Vec<u64>;

/// The same for all boards of a class: the sorted queens of the least.
pub(super) fn key(images: &Group, queens: &[Square]) -> Key {
    let least = images.of_queens(queens).into_iter().min().unwrap_or_default();
    least.iter().map(|queen| u64::from(queen.row.0) << 32 | u64::from(queen.col.0)).collect()
}

/// `listed` has the keys of solutions of the puzzle, and of nothing else.
pub(super) fn missing(
    puzzle: &Puzzle,
    is_fundamental: bool,
    images: &Group,
    listed: &HashMap<Key, usize>,
    settings: &Settings,
) -> Result<Missing> {
    let options = CountOptions { fundamental: is_fundamental, ..CountOptions::default() };
    let total = count(puzzle, &options, settings)?.exact()?;
    let count = total.checked_sub(listed.len() as u128);
    let count =
        count.ok_or_else(|| Error::internal("a listing has more solutions than the count"))?;
    let mut first = Vec::new();
    if count > 0 {
        let mut settings = settings.clone();
        // The one that is missing may be the last, and no engine lists an empty board faster.
        let is_empty = puzzle.classic().is_some_and(|classic| classic.is_empty());
        settings.engine = is_empty.then_some(Engine::Search);
        let listing = enumerate(puzzle, options.fundamental, &settings, &mut |board| {
            if !listed.contains_key(&key(images, &Vec::from_iter(board.queens()))) {
                first.push(board.clone());
            }
            if first.len() as u128 == count.min(MOST_SHOWN) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        if first.is_empty() {
            listing.exact()?;
            return Err(Error::internal("a count and a listing disagree"));
        }
    }
    Ok(Missing { total, count, first })
}
