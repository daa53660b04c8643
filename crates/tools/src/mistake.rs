//! Which of a player's marks are wrong.

use nq_sat_board::Square;
use nq_sat_rules::Problem;
use nq_sat_run::problem::solve;
use nq_sat_run::{Error, Settings};

use crate::ask::Result;
use crate::culprits::{Demand, join, split};
use crate::minimise::minimise;

/// Queens and crosses that a position adds to a puzzle, with which the puzzle breaks a rule, or else has no
/// solution, and of which none is spare for that. The puzzle must have a solution, and the position none.
pub fn mistake(
    puzzle: &Problem,
    position: &Problem,
    settings: &Settings,
) -> Result<(Vec<Square>, Vec<Square>)> {
    let mut marks = join(position.givens(), position.blocked());
    marks.retain(|(square, is_queen)| {
        (if *is_queen { puzzle.givens() } else { puzzle.blocked() }).binary_search(square).is_err()
    });
    let with = |marks: &[Demand]| {
        let (queens, crosses) = split(marks);
        puzzle
            .clone()
            .with(&queens, &crosses, &[])
            .map_err(|error| Error::Internal(error.to_string()))
    };
    // Marks that break a rule at sight are the plainest mistake, so they are blamed before any other.
    let clash = |marks: &[Demand]| Ok(with(marks)?.conflicts().next().is_some());
    let blamed = match clash(&marks)? {
        true => minimise(marks, |rest, _| clash(rest))?,
        false => minimise(marks, |rest, _| Ok(solve(&with(rest)?, settings)?.is_none()))?,
    };
    Ok(split(&blamed))
}
