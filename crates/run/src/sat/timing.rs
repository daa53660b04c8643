//! The sat engine against the clock.

use std::time::{Duration, Instant};

use nq_sat_board::Puzzle;
use nq_sat_encode::{Formula, Size};
use nq_sat_rules::{Board, Plain, Problem, System};

use super::find::{load, open_squares, queens};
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
    let problem = puzzle.clone().into();
    let formula = formula_of(&problem, settings)?;
    let (encoding, solving, found) = timed(&problem, &formula, settings);
    let queens = found.map(|board| board.map(|board| board.queens().collect()));
    Ok(Timing { size: formula.size(), encoding, solving, outcome: Outcome::of(puzzle, queens)? })
}

/// The formula of what the givens leave open.
pub(crate) fn formula_of(problem: &Problem, settings: &Settings) -> Result<Formula> {
    Ok(match problem {
        Problem::Classic(puzzle) => {
            Formula::of_open(open_squares(puzzle, settings)?, settings.amo)?
        }
        Problem::Variant(variant) => {
            Formula::of_system(&System::of(variant), settings.amo, settings.card)?
        }
    })
}

/// The time to load a formula, the time to solve it, and the answer.
pub(crate) fn timed(
    problem: &Problem,
    formula: &Formula,
    settings: &Settings,
) -> (Duration, Duration, Result<Option<Board<'static>>>) {
    let start = Instant::now();
    let loaded = load(formula, settings, &settings.stop);
    let (encoding, mut solving) = (start.elapsed(), Duration::ZERO);
    let found = loaded.and_then(|mut backend| {
        settings.monitor.add("solver calls", 1);
        let model = backend.model();
        solving = start.elapsed() - encoding;
        let verified = |model: Vec<_>| {
            let queens = [problem.givens(), &queens(formula.numbering(), &model)].concat();
            problem.verify(queens).map_err(|breach| {
                let breach = breach.describe(&Plain(problem.regions()));
                backend.blame(format!("gave a model that is not a solution: {breach}"))
            })
        };
        model?.map(verified).transpose()
    });
    (encoding, solving, found)
}
