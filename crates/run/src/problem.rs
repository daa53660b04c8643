//! The jobs on any [`Problem`]. A classic one takes its own fast path.
//!
//! A stop is [`Error::Stopped`], except where the answer is a [`Count`].

use std::io::Write;
use std::ops::ControlFlow;

use nq_sat_board::Solution;
use nq_sat_encode::Formula;
use nq_sat_rules::{Board, Constraint, Problem, Variant};

use crate::method::ProofFiles;
use crate::variant::{Allowed, completed};
use crate::{Count, CountOptions, Error, Need, Result, Settings};

pub(crate) fn allowed<'a>(
    problem: &Problem,
    job: &[Need],
    settings: &'a Settings,
) -> Result<Allowed<'a>> {
    let engines = settings
        .check_for(problem, job)
        .map_err(|conflict| Error::Settings(conflict.to_string()))?;
    Ok(Allowed { engines, settings })
}

/// A solution, or `None` if there is none.
pub fn solve(problem: &Problem, settings: &Settings) -> Result<Option<Board<'static>>> {
    match problem {
        Problem::Classic(puzzle) => Ok(crate::solve(puzzle, settings)?.decided()?.map(Board::from)),
        Problem::Variant(variant) => allowed(problem, &[], settings)?.solve(variant),
    }
}

/// Like [`crate::enumerate`].
pub fn enumerate(
    problem: &Problem,
    fundamental: bool,
    settings: &Settings,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Result<Count> {
    match problem {
        Problem::Classic(puzzle) => {
            crate::enumerate(puzzle, fundamental, settings, &mut |solution| visit(&solution.into()))
        }
        Problem::Variant(variant) => {
            allowed(problem, &[Need::List], settings)?.enumerate(variant, fundamental, visit)
        }
    }
}

/// Like [`crate::count`].
pub fn count(problem: &Problem, options: &CountOptions, settings: &Settings) -> Result<Count> {
    match problem {
        Problem::Classic(puzzle) => crate::count(puzzle, options, settings),
        Problem::Variant(variant) => {
            allowed(problem, &options.needs(), settings)?.count(variant, options.fundamental)
        }
    }
}

/// Like [`crate::prove`].
pub fn prove(
    problem: &Problem,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Board<'static>>> {
    if let Problem::Classic(puzzle) = problem {
        return Ok(crate::prove(puzzle, settings, cnf, drat)?.decided()?.map(Board::from));
    }
    allowed(problem, &[Need::Proof], settings)?;
    // The engine that proves may be far slower, so it starts only once a proof is known to exist.
    if problem.queens().is_some()
        && settings.engine.is_none()
        && let Some(board) = solve(problem, settings)?
    {
        return Ok(Some(board));
    }
    prove_no_other(problem, &[], settings, cnf, drat)
}

/// Like [`crate::prove_no_other`].
pub fn prove_no_other(
    problem: &Problem,
    known: &[Board],
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Board<'static>>> {
    let variant = match problem {
        Problem::Variant(variant) => variant,
        Problem::Classic(puzzle) => {
            let known: Vec<Solution> = known.iter().filter_map(Board::classic).cloned().collect();
            return Ok(crate::prove_no_other(puzzle, &known, settings, cnf, drat)?
                .decided()?
                .map(Board::from));
        }
    };
    let refute = allowed(problem, &[Need::CountProof], settings)?.first()?.prove_no_other;
    let refute =
        refute.ok_or_else(|| Error::Internal("an engine lacks a proof that it offers".into()))?;
    let formula = Formula::of(problem, settings.encoding())?;
    let blocking: Vec<_> =
        known.iter().map(|board| formula.numbering().blocking_clause(board.queens())).collect();
    let model = refute(&formula, &blocking, settings, ProofFiles { cnf, drat })?;
    model.map(|queens| completed(variant, queens)).transpose()
}

/// Whether some queens obey these constraints in place of the variant's own. No verifier can check
/// such queens, so no outside solver is asked for them, nor anything that works on the variant itself:
/// a textbook engine, or a seed.
#[doc(hidden)]
pub fn has_model(
    variant: &Variant,
    constraints: Vec<Constraint>,
    settings: &Settings,
) -> Result<bool> {
    let engine = settings.engine.filter(|engine| engine.is_automatic());
    let settings = Settings { engine, solver: None, seed: None, ..settings.clone() };
    allowed(&variant.clone().into(), &[], &settings)?.has_model(variant, constraints)
}
