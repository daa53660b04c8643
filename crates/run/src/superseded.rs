//! The jobs on a classic [`Puzzle`] alone. Each wraps the one of its name in [`problem`].

use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_encode::Size;
use nq_sat_rules::Board;

use crate::{Count, CountOptions, Error, Outcome, Result, Settings, measure, problem};

/// Finds a solution, or shows that there is none.
///
/// # Errors
/// Wherever [`problem::solve`] fails, except that a stop is an outcome.
#[deprecated = "use `problem::solve`"]
pub fn solve(puzzle: &Puzzle, settings: &Settings) -> Result<Outcome> {
    outcome(problem::solve(&puzzle.clone().into(), settings))
}

/// Finds the lexicographically first solution, as the textbook backtracker does.
///
/// # Errors
/// Wherever [`problem::solve_first`] fails, except that a stop is an outcome.
#[deprecated = "use `problem::solve_first`"]
pub fn solve_first(puzzle: &Puzzle, settings: &Settings) -> Result<Outcome> {
    outcome(problem::solve_first(&puzzle.clone().into(), settings))
}

/// Calls `visit` with each solution, or with `fundamental` the least of each class, and counts the calls.
///
/// # Errors
/// Wherever [`problem::enumerate`] fails.
#[deprecated = "use `problem::enumerate`"]
pub fn enumerate(
    puzzle: &Puzzle,
    fundamental: bool,
    settings: &Settings,
    visit: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Count> {
    problem::enumerate(&puzzle.clone().into(), fundamental, settings, &mut |it| visit(solution(it)))
}

/// Counts the solutions.
///
/// # Errors
/// Wherever [`problem::count`] fails.
#[deprecated = "use `problem::count`"]
pub fn count(puzzle: &Puzzle, options: &CountOptions, settings: &Settings) -> Result<Count> {
    problem::count(&puzzle.clone().into(), options, settings)
}

/// Finds a solution, or writes the puzzle's formula and a DRAT proof that it has no model.
///
/// # Errors
/// Wherever [`problem::prove`] fails, except that a stop is an outcome.
#[deprecated = "use `problem::prove`"]
pub fn prove(
    puzzle: &Puzzle,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Outcome> {
    outcome(problem::prove(&puzzle.clone().into(), settings, cnf, drat))
}

/// Finds a solution beside the known ones, or writes a formula and a DRAT proof that there is no other.
///
/// # Errors
/// Wherever [`problem::prove_no_other`] fails, except that a stop is an outcome.
#[deprecated = "use `problem::prove_no_other`"]
pub fn prove_no_other(
    puzzle: &Puzzle,
    known: &[Solution],
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Outcome> {
    let known: Vec<_> = known.iter().map(Board::from).collect();
    outcome(problem::prove_no_other(&puzzle.clone().into(), &known, settings, cnf, drat))
}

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

/// Measures the sat engine, which the settings must name.
#[doc(hidden)]
pub fn solve_timed(puzzle: &Puzzle, settings: &Settings) -> Result<Timing> {
    let run = measure(&puzzle.clone().into(), settings, false)?;
    let size = run.formula.map(|(_, size)| size).unwrap_or_default();
    let outcome = outcome(run.found.map_err(Error::from))?;
    Ok(Timing { size, encoding: run.encoding, solving: run.solving, outcome })
}

fn solution<'a>(board: &'a Board) -> &'a Solution {
    board.classic().expect("a classic puzzle has classic boards")
}

fn outcome(found: Result<Option<Board>>) -> Result<Outcome> {
    match found {
        Ok(Some(board)) => Ok(Outcome::Sat(solution(&board).clone())),
        Ok(None) => Ok(Outcome::Unsat),
        Err(Error::Stopped(why)) => Ok(Outcome::Unknown(why)),
        Err(error) => Err(error),
    }
}
