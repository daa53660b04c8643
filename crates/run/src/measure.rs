//! Any engine on any problem, against the clock.

use std::time::{Duration, Instant};

use nq_sat_board::Stopped;
use nq_sat_encode::{Amo, Formula, Size};
use nq_sat_rules::{Problem, System};

use crate::engines::method_of;
use crate::problem::{allowed, solve};
use crate::{Engine, Error, Need, Result, Settings, Varisat, sat, textbook};

/// One run. Its steps and the like are in the monitor of its settings.
#[derive(Clone, Debug)]
pub struct Measured {
    /// The formula of an engine that has just one.
    pub formula: Option<(Amo, Size)>,
    /// Making the clauses, and loading them into varisat or writing them to a file.
    pub encoding: Duration,
    /// All the rest. For an outside solver that is its whole process.
    pub solving: Duration,
    /// The number of queens of a verified solution, or `None` if there is no solution.
    pub found: std::result::Result<Option<u32>, Stopped>,
}

/// Refuses a run that the settings do not allow, or that is past a limit. Otherwise it gives the
/// formula, if the engine has just one.
pub fn admit(problem: &Problem, settings: &Settings) -> Result<Option<(Amo, Size)>> {
    allowed(problem, &[Need::Solve], settings)?;
    let Some(engine) = settings.engine else { return Ok(None) };
    match problem {
        Problem::Classic(puzzle) => {
            method_of(engine).admit(puzzle, settings)?;
            if engine == Engine::Search {
                nq_sat_search::open_squares(puzzle)?;
            }
        }
        Problem::Variant(variant) => {
            variant.check_memory()?;
            if engine == Engine::Search && variant.queens().is_some() {
                nq_sat_search::Explorer::new(
                    &System::of(variant),
                    nq_sat_rules::Images::trivial(variant.shape()),
                )?;
            }
        }
    }
    let formula = match engine {
        _ if problem.queens().is_none() => return Ok(None),
        Engine::Sat => sat::formula_of(problem, settings)?,
        _ if engine.meets(Need::Amo) => textbook::formula(problem, engine, settings)?,
        _ => return Ok(None),
    };
    if engine == Engine::Sat && settings.solver.is_none() {
        Varisat::check_memory(formula.size())?;
    }
    Ok(Some(described(&formula)))
}

fn described(formula: &Formula) -> (Amo, Size) {
    (formula.amo(), formula.size())
}

/// Solves and times. So that solvers compare fairly, `sat` gives varisat the formula as it would any
/// other, without the tuning and the shortcuts that it has in [`solve`].
pub fn measure(problem: &Problem, settings: &Settings) -> Result<Measured> {
    let formula = admit(problem, settings)?;
    let (encoding, solving, found) = if settings.engine == Some(Engine::Sat) && formula.is_some() {
        sat::timed(problem, &sat::formula_of(problem, settings)?, settings)
    } else {
        let start = Instant::now();
        let found = solve(problem, settings);
        (Duration::ZERO, start.elapsed(), found)
    };
    let found = match found {
        Err(Error::Stopped(why)) => Err(why),
        other => Ok(other?.map(|board| board.queens().count() as u32)),
    };
    Ok(Measured { formula, encoding, solving, found })
}
