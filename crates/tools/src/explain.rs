//! Whether a puzzle has no solution, one or several, and why.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_run::{Settings, solve};

use crate::ask::{Result, solution_with};
use crate::culprits::culprits;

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

/// Explains a puzzle. A stop is [`Error::Stopped`].
pub fn explain(puzzle: &Puzzle, settings: &Settings) -> Result<Explanation> {
    let Some(first) = solve(puzzle, settings)?.decided()? else {
        return Ok(Explanation::None { culprits: culprits(puzzle, settings)? });
    };
    let mut in_all: Vec<_> = first.queens().filter(|&queen| !puzzle.is_given(queen)).collect();
    let (mut forced, mut second) = (Vec::new(), None);
    // Each solution rules out the candidates that it avoids, so ever more are blocked at once.
    let mut step = 1;
    while !in_all.is_empty() {
        let avoided = &in_all[in_all.len().saturating_sub(step)..];
        let givens = [puzzle.givens(), &forced].concat();
        match solution_with(puzzle.n(), givens, [puzzle.blocked(), avoided].concat(), settings)? {
            None if avoided.len() == 1 => forced.extend(in_all.pop()),
            None => step = avoided.len() / 2,
            Some(other) => {
                in_all.retain(|&queen| other.contains(queen));
                second.get_or_insert(other);
                step *= 2;
            }
        }
    }
    let Some(second) = second else { return Ok(Explanation::Unique(first)) };
    let mut solutions = [first, second];
    solutions.sort_unstable();
    forced.sort_unstable();
    Ok(Explanation::Several { solutions, forced })
}
