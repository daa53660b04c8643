//! How many solutions, with a proof or without.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

use nq_sat_board::{Puzzle, Solution, ensure_memory};
use nq_sat_formats::{Format, Printer};
use nq_sat_run::{Count, CountOptions, Need, Settings, enumerate, prove_no_other};

use crate::{Error, Result};

/// Counts the solutions. After a stop the count is a lower bound, and says so.
pub fn count(puzzle: &Puzzle, options: &CountOptions, settings: &Settings) -> Result<Count> {
    settings.check(&options.needs())?;
    Ok(nq_sat_run::count(puzzle, options, settings)?)
}

/// Where the three parts of a count's proof go.
pub struct Certificate<'a> {
    /// Every solution, one list a line.
    pub solutions: &'a mut dyn Write,
    /// The puzzle's formula, and then a clause against each of those solutions.
    pub cnf: &'a mut dyn Write,
    /// A DRAT proof that this formula has no model.
    pub drat: &'a mut dyn Write,
}

/// Counts the solutions, and writes what a sceptic needs to check the count. After an error, a stop
/// among them, discard what was written.
pub fn certify_count(puzzle: &Puzzle, settings: &Settings, to: Certificate) -> Result<u128> {
    let mut settings = settings.clone();
    settings.needs.push(Need::CountProof);
    settings.check(&[Need::List])?;
    let solutions = every_solution(puzzle, &settings)?;
    if prove_no_other(puzzle, &solutions, &settings, to.cnf, to.drat)?.decided()?.is_some() {
        return Err(Error::MissedSolution);
    }
    let (mut list, mut printer) =
        (BufWriter::new(to.solutions), Printer::new(Format::LIST, puzzle)?);
    solutions.iter().try_for_each(|solution| printer.print(solution, &mut list))?;
    list.flush()?;
    Ok(solutions.len() as u128)
}

fn every_solution(puzzle: &Puzzle, settings: &Settings) -> Result<Vec<Solution>> {
    // Each is held as a solution, as a clause, and in the solver.
    let bytes_each = 200 + 32 * u64::from(puzzle.n());
    let (mut solutions, mut room) = (Vec::new(), Ok(()));
    let listed = enumerate(puzzle, false, settings, &mut |solution| {
        solutions.push(solution.clone());
        if solutions.len().is_power_of_two() {
            room = ensure_memory(solutions.len() as u64 * bytes_each, "the certificate");
        }
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    room?;
    listed.exact()?;
    Ok(solutions)
}
