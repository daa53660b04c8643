//! One solution.

use std::io::Write;

use nq_sat_rules::{Board, Problem};
use nq_sat_run::{Need, Settings, problem as run};

use crate::Result;

/// Which solution. Start from `SolveOptions::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The lexicographically first.
    pub first: bool,
}

/// A solution, or `None` if there is none.
///
/// # Errors
/// After a stop, past a limit, if no engine has all the settings, or if an outside solver fails.
pub fn solve(
    problem: &Problem,
    options: SolveOptions,
    settings: &Settings,
) -> Result<Option<Board<'static>>> {
    settings.check_for(problem, options.first.then_some(Need::First).as_slice())?;
    let solve = if options.first { run::solve_first } else { run::solve };
    Ok(solve(problem, settings)?)
}

/// A solution, if there is one. If there is none, `cnf` gets the puzzle's formula and `drat` a proof that
/// it has no model. Otherwise, discard what they got.
///
/// # Errors
/// If a write fails, without a number of queens or an engine that proves, and wherever [`solve`] fails.
pub fn solve_with_proof(
    problem: &Problem,
    options: SolveOptions,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Board<'static>>> {
    let mut settings = settings.clone();
    // The engine that can find the first solution also writes the proof.
    settings.needs.extend(options.first.then_some(Need::First));
    settings.check_for(problem, &[Need::Proof])?;
    if options.first
        && let Some(first) = solve(problem, options, &settings)?
    {
        return Ok(Some(first));
    }
    Ok(run::prove(problem, &settings, cnf, drat)?)
}
