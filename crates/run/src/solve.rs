//! One solution.

use nq_sat_board::Puzzle;

use crate::choice::choose;
use crate::{Need, Outcome, Result, Settings};

/// Finds a solution, or shows that there is none.
pub fn solve(puzzle: &Puzzle, settings: &Settings) -> Result<Outcome> {
    let solve = choose(&[], puzzle, settings, |method| method.solve)?;
    Outcome::of(puzzle, solve(puzzle, settings))
}

/// Finds the lexicographically first solution, as the textbook backtracker does.
pub fn solve_first(puzzle: &Puzzle, settings: &Settings) -> Result<Outcome> {
    let solve = choose(&[Need::First], puzzle, settings, |method| method.solve_first)?;
    Outcome::of(puzzle, solve(puzzle, settings))
}
