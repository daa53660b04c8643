//! Encodings and solvers side by side.

use std::time::Duration;

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, Formula, Options};
use nq_sat_run::{Settings, SolverCommand, Timing, Varisat, solve_timed};

use crate::ask::Result;

/// One puzzle under one encoding on one solver.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// The size of the board.
    pub n: u32,
    /// The encoding.
    pub amo: Amo,
    /// The solver, or `None` for varisat.
    pub solver: Option<&'a SolverCommand>,
    /// What was measured.
    pub timing: Timing,
}

/// Runs every combination, one at a time and on demand, each for at most `timeout`. A formula that
/// is past a limit is refused before any of them.
pub fn compare<'a>(
    puzzles: &'a [Puzzle],
    amos: &'a [Amo],
    solvers: &'a [Option<SolverCommand>],
    timeout: Option<Duration>,
    settings: &'a Settings,
) -> Result<impl Iterator<Item = Result<Trial<'a>>>> {
    let formulas =
        puzzles.iter().flat_map(move |puzzle| amos.iter().map(move |&amo| (puzzle, amo)));
    for (puzzle, amo) in formulas.clone() {
        let mut options = Options::with_amo(Some(amo));
        options.compact = true;
        let size = Formula::new(puzzle, options)?.size();
        if solvers.contains(&None) {
            Varisat::check_memory(size)?;
        }
    }
    let trials = formulas
        .flat_map(move |(puzzle, amo)| solvers.iter().map(move |solver| (puzzle, amo, solver)));
    Ok(trials.map(move |(puzzle, amo, solver)| {
        let mut own = settings.clone();
        (own.amo, own.solver) = (Some(amo), solver.clone());
        own.stop = settings.stop.child(timeout);
        own.interruptible |= timeout.is_some();
        let timing = solve_timed(puzzle, &own)?;
        // Only a trial's own time-out is a result.
        settings.stop.check()?;
        Ok(Trial { n: puzzle.n(), amo, solver: solver.as_ref(), timing })
    }))
}
