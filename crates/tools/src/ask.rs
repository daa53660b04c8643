//! The one question that every tool asks of the engines.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_run::problem::solve;
use nq_sat_run::{Error, Settings};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A solution of the puzzle with these squares, all of them on the board. A stop is an error.
pub(crate) fn solution_with(
    n: u32,
    givens: Vec<Square>,
    blocked: Vec<Square>,
    settings: &Settings,
) -> Result<Option<Solution>> {
    let board = solve(&puzzle_of(n, givens, blocked).into(), settings)?;
    Ok(board.and_then(|board| board.classic().cloned()))
}

pub(crate) fn puzzle_of(n: u32, givens: Vec<Square>, blocked: Vec<Square>) -> Puzzle {
    Puzzle::new(n, givens, blocked).expect("the squares come from a board of this size")
}
