//! The proof of a count.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

use nq_sat_board::{Solution, ensure_memory};
use nq_sat_encode::CannotEncode;
use nq_sat_formats::{Format, Printer};
use nq_sat_run::{Cause, Error, Instance, Need, Result, Settings, enumerate, prove_no_other};

/// Where the three parts of a count's proof go.
pub struct Certificate<'a> {
    /// Every solution, one a line: as a list, or as JSON where a list cannot hold it.
    pub solutions: &'a mut dyn Write,
    /// The puzzle's formula, and then a clause against each of those solutions.
    pub cnf: &'a mut dyn Write,
    /// A proof that this formula has no model, in the format of the settings.
    pub drat: &'a mut dyn Write,
}

/// Counts the solutions, and writes what a sceptic needs to check the count.
///
/// # Errors
/// After a stop, if a write fails, without a number of queens or the sat engine, and wherever [`count()`](crate::count())
/// fails. Discard what was written.
pub fn certify_count(
    instance: &dyn Instance,
    settings: &Settings,
    to: Certificate,
) -> Result<u128> {
    let mut settings = settings.clone();
    settings.needs.push(Need::CountProof);
    let puzzle = instance.puzzle();
    let queens = puzzle.queens().ok_or(CannotEncode::NeedsQueens)?;
    let solutions = every_solution(instance, queens, &settings)?;
    if prove_no_other(instance, &solutions, &settings, to.cnf, to.drat)?.is_some() {
        let message = "the solver's listing missed a solution, so no count is given";
        return Err(Error::Failed(Cause::Other, message.into()));
    }
    let format = if puzzle.has_one_queen_a_row() { Format::LIST } else { Format::JSON };
    let mut list = BufWriter::new(to.solutions);
    Printer::for_solutions(format, puzzle)?.print_all(&solutions, &mut list)?;
    list.flush()?;
    Ok(solutions.len() as u128)
}

fn every_solution(
    instance: &dyn Instance,
    queens: u32,
    settings: &Settings,
) -> Result<Vec<Solution>> {
    // Each is held as a solution, as a clause, and in the solver.
    let bytes_each = 200 + 32 * u64::from(queens);
    let (mut solutions, mut room) = (Vec::new(), Ok(()));
    let listed = enumerate(instance, false, settings, &mut |solution| {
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
