//! One solution.

use std::io::Write;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_run::{Need, Settings};

use crate::Result;

/// Which solution. Start from `SolveOptions::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The lexicographically first.
    pub first: bool,
}

/// A solution, or `None` if there is none. A stop is an error.
pub fn solve(
    puzzle: &Puzzle,
    options: SolveOptions,
    settings: &Settings,
) -> Result<Option<Solution>> {
    settings.check(options.first.then_some(Need::First).as_slice())?;
    let solve = if options.first { nq_sat_run::solve_first } else { nq_sat_run::solve };
    Ok(solve(puzzle, settings)?.decided()?)
}

/// Like [`solve`]. If there is no solution, `cnf` gets the puzzle's formula and `drat` a proof that
/// it has no model. Otherwise, discard what they got.
pub fn solve_with_proof(
    puzzle: &Puzzle,
    options: SolveOptions,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Solution>> {
    let mut settings = settings.clone();
    // The engine that can find the first solution also writes the proof.
    settings.needs.extend(options.first.then_some(Need::First));
    settings.check(&[Need::Proof])?;
    if options.first
        && let Some(first) = solve(puzzle, options, &settings)?
    {
        return Ok(Some(first));
    }
    Ok(nq_sat_run::prove(puzzle, &settings, cnf, drat)?.decided()?)
}
