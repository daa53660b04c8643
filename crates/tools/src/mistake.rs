//! Which of a player's marks are wrong.

use nq_sat_board::Square;
use nq_sat_rules::Problem;
use nq_sat_run::problem::solve;
use nq_sat_run::{Error, Settings};

use crate::ask::Result;
use crate::culprits::{Demand, join, split};
use crate::minimise::minimise;

/// Queens and crosses that a position adds to a puzzle, with which the puzzle has no solution, and of
/// which none is spare. The puzzle must have a solution, and the position none.
pub fn mistake(
    puzzle: &Problem,
    position: &Problem,
    settings: &Settings,
) -> Result<(Vec<Square>, Vec<Square>)> {
    let mut marks = join(position.givens(), position.blocked());
    marks.retain(|(square, is_queen)| {
        (if *is_queen { puzzle.givens() } else { puzzle.blocked() }).binary_search(square).is_err()
    });
    let is_hopeless = |marks: &[Demand], _: &[Demand]| {
        let (queens, crosses) = split(marks);
        let marked = puzzle.clone().with(&queens, &crosses, &[]);
        Ok(solve(&marked.map_err(|error| Error::Internal(error.to_string()))?, settings)?.is_none())
    };
    Ok(split(&minimise(marks, is_hopeless)?))
}
