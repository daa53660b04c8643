//! Whether a puzzle has no solution, one or several, and why.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_rules::Board;
use nq_sat_run::Settings;

use crate::ask::{Result, solution_with};
use crate::culprits::culprits;
use crate::forced::forced;

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// There is no solution.
    None {
        /// A part of the puzzle that has none either, and gains one when any of its queens or
        /// blocked squares is taken away.
        culprits: Puzzle,
    },
    /// There is exactly this one.
    Unique(Solution),
    /// There are two or more.
    Several {
        /// Two of them, the lesser first.
        solutions: [Solution; 2],
        /// The squares, givens aside, that hold a queen in every solution.
        forced: Vec<Square>,
    },
}

/// Explains a puzzle. A stop is [`nq_sat_run::Error::Stopped`].
pub fn explain(puzzle: &Puzzle, settings: &Settings) -> Result<Explanation> {
    let (givens, blocked) = (puzzle.givens().to_vec(), puzzle.blocked().to_vec());
    let Some(first) = solution_with(puzzle.n(), givens, blocked, settings)? else {
        return Ok(Explanation::None { culprits: culprits(puzzle, settings)? });
    };
    let found = first.queens().filter(|&queen| !puzzle.is_given(queen)).collect();
    let (forced, second) = forced(found, &mut |forced, avoided| {
        let (givens, blocked) =
            ([puzzle.givens(), forced].concat(), [puzzle.blocked(), avoided].concat());
        Ok(solution_with(puzzle.n(), givens, blocked, settings)?.map(Board::from))
    })?;
    let second = second.and_then(|board| board.classic().cloned());
    let Some(second) = second else { return Ok(Explanation::Unique(first)) };
    let mut solutions = [first, second];
    solutions.sort_unstable();
    Ok(Explanation::Several { solutions, forced })
}
