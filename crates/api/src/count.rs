//! How many solutions, with a proof or without.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

use nq_sat_board::ensure_memory;
use nq_sat_encode::CannotEncode;
use nq_sat_formats::{Format, Printer};
use nq_sat_rules::{Board, Problem};
use nq_sat_run::problem::{enumerate, prove_no_other};
use nq_sat_run::{Count, CountOptions, Need, Settings};

use crate::{Error, Result};

/// Counts the solutions. After a stop the count is a lower bound, and says so.
///
/// # Errors
/// Past a limit, if no engine has all the settings, or if a journal or an outside solver fails.
pub fn count(problem: &Problem, options: &CountOptions, settings: &Settings) -> Result<Count> {
    settings.check_for(problem, &options.needs())?;
    Ok(nq_sat_run::problem::count(problem, options, settings)?)
}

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
/// After a stop, if a write fails, without a number of queens or the sat engine, and wherever [`count`]
/// fails. Discard what was written.
pub fn certify_count(problem: &Problem, settings: &Settings, to: Certificate) -> Result<u128> {
    let mut settings = settings.clone();
    settings.needs.push(Need::CountProof);
    settings.check_for(problem, &[Need::List])?;
    let queens = problem.queens().ok_or(CannotEncode::NeedsQueens)?;
    let solutions = every_solution(problem, queens, &settings)?;
    if prove_no_other(problem, &solutions, &settings, to.cnf, to.drat)?.is_some() {
        return Err(Error::MissedSolution);
    }
    let format = if problem.has_one_queen_a_row() { Format::LIST } else { Format::JSON };
    let mut list = BufWriter::new(to.solutions);
    Printer::for_boards(format, problem)?.print_all(&solutions, &mut list)?;
    list.flush()?;
    Ok(solutions.len() as u128)
}

fn every_solution(
    problem: &Problem,
    queens: u32,
    settings: &Settings,
) -> Result<Vec<Board<'static>>> {
    // Each is held as a solution, as a clause, and in the solver.
    let bytes_each = 200 + 32 * u64::from(queens);
    let (mut solutions, mut room) = (Vec::new(), Ok(()));
    let listed = enumerate(problem, false, settings, &mut |solution| {
        solutions.push(solution.kept());
        if solutions.len().is_power_of_two() {
            room = ensure_memory(solutions.len() as u64 * bytes_each, "the certificate");
        }
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    room?;
    listed.exact()?;
    Ok(solutions)
}
