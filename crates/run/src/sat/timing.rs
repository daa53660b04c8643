//! The sat engine against the clock.

use std::time::{Duration, Instant};

use nq_sat_board::Puzzle;
use nq_sat_encode::{Formula, Size};

use super::find::{load, next_queens, open_squares};
use crate::{Outcome, Result, Settings};

/// One run of the sat engine, with the time of each half.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// The size of the formula.
    pub size: Size,
    /// Making the clauses, and loading them into varisat or writing them to a file.
    pub encoding: Duration,
    /// Solving. For an outside solver that is its whole process.
    pub solving: Duration,
    /// The answer.
    pub outcome: Outcome,
}

/// Solves on the sat engine, whatever `settings.engine` says, and times it. So that solvers compare
/// fairly, varisat gets none of the tuning that it has in [`crate::solve`].
pub fn solve_timed(puzzle: &Puzzle, settings: &Settings) -> Result<Timing> {
    let formula = Formula::of_open(open_squares(puzzle, settings)?, settings.amo)?;
    let start = Instant::now();
    let loaded = load(&formula, settings, &settings.stop);
    let encoding = start.elapsed();
    let mut solving = Duration::ZERO;
    let queens = loaded.and_then(|mut backend| {
        let queens = next_queens(&mut *backend, formula.numbering(), puzzle, &[], settings);
        solving = start.elapsed() - encoding;
        queens
    });
    Ok(Timing { size: formula.size(), encoding, solving, outcome: Outcome::of(puzzle, queens)? })
}
