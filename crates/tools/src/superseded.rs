//! Tools for classic puzzles alone. Each wraps what replaced it.

#![allow(deprecated)]

use std::time::Duration;

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_encode::Amo;
use nq_sat_rules::{Board, Setup};
use nq_sat_run::{Engine, Settings, SolverCommand, Timing, admit, solve_timed};

use crate::ask::{Result, puzzle_of};
use crate::{Verdict, explain_problem};

/// What [`explain`] found.
#[deprecated = "use `Verdict`"]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// There is no solution.
    None {
        /// A part of the puzzle that has none either, and gains one when any of its queens or
        /// blocked squares is taken away.
        culprits: Puzzle,
    },
    /// There is exactly this one.
    Unique(Solution),
    /// There are two or more.
    Several {
        /// Two of them, the lesser first.
        solutions: [Solution; 2],
        /// The squares, givens aside, that hold a queen in every solution.
        forced: Vec<Square>,
    },
}

impl From<Explanation> for Verdict {
    fn from(explanation: Explanation) -> Self {
        match explanation {
            Explanation::None { culprits } => {
                Self::None { culprits: culprits.into(), regions: Vec::new() }
            }
            Explanation::Unique(solution) => Self::Unique(solution.into()),
            Explanation::Several { solutions, forced } => {
                Self::Several { boards: solutions.map(Board::from), forced }
            }
        }
    }
}

/// Explains a classic puzzle.
///
/// # Errors
/// Wherever [`explain_problem`] fails.
#[deprecated = "use `explain_problem`"]
pub fn explain(puzzle: &Puzzle, settings: &Settings) -> Result<Explanation> {
    let solution = |board: Board| board.classic().expect("the puzzle is classic").clone();
    Ok(match explain_problem(&puzzle.clone().into(), settings)? {
        Verdict::None { culprits, .. } => {
            let Setup { givens, blocked, .. } = culprits.setup();
            Explanation::None { culprits: puzzle_of(puzzle.n(), givens, blocked) }
        }
        Verdict::Unique(board) => Explanation::Unique(solution(board)),
        Verdict::Several { boards, forced } => {
            Explanation::Several { solutions: boards.map(solution), forced }
        }
    })
}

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

/// Runs every combination, one at a time and on demand, each for at most `timeout`.
///
/// # Errors
/// Before any run, if a formula is past a limit. A run is an error after a stop, or if its solver fails.
#[deprecated = "use `nq_sat_api::Race`"]
pub fn compare<'a>(
    puzzles: &'a [Puzzle],
    amos: &'a [Amo],
    solvers: &'a [Option<SolverCommand>],
    timeout: Option<Duration>,
    settings: &'a Settings,
) -> Result<impl Iterator<Item = Result<Trial<'a>>>> {
    let mut trials = Vec::new();
    for puzzle in puzzles {
        for &amo in amos {
            for solver in solvers {
                let mut own = settings.clone();
                (own.engine, own.amo, own.solver) = (Some(Engine::Sat), Some(amo), solver.clone());
                (own.steps, own.set, own.needs) = Default::default();
                admit(&puzzle.clone().into(), &own)?;
                trials.push((puzzle, amo, solver, own));
            }
        }
    }
    Ok(trials.into_iter().map(move |(puzzle, amo, solver, mut own)| {
        own.stop = settings.stop.child(timeout);
        own.interruptible |= timeout.is_some();
        let timing = solve_timed(puzzle, &own)?;
        // Only a trial's own time-out is a result.
        settings.stop.check()?;
        Ok(Trial { n: puzzle.n(), amo, solver: solver.as_ref(), timing })
    }))
}
