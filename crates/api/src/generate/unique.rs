//! Givens with exactly one completion.

use nq_sat_board::{Puzzle, ensure_memory};
use nq_sat_run::{Error, Result, Settings, SolveOptions, solve};

use crate::explain::minimise::minimise;
use crate::generate::random::Random;

/// Givens with exactly one completion, none of them spare.
pub(super) fn generate_unique(n: u32, seed: u64, settings: &Settings) -> Result<Puzzle> {
    let empty = Puzzle::empty(n)?;
    if n == 2 || n == 3 {
        return Err(Error::refused(format!(
            "the {n}x{n} board has no solution; choose 1, or 4 or more"
        )));
    }
    ensure_memory(64 * u64::from(n), "a puzzle of this size")?;
    let mut random = Random::new(seed);
    let solution = random.solution(n, settings)?;
    // The givens before were enough, so another solution would have to miss one just taken out.
    let givens = minimise(random.shuffled(solution.queens()), |kept, taken| {
        for (i, &missed) in taken.iter().enumerate() {
            let question = Puzzle::new(n, [kept, &taken[..i]].concat(), vec![missed])?;
            if solve(&question, SolveOptions::default(), settings)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    })?;
    Ok(empty.with(&givens, &[])?)
}
