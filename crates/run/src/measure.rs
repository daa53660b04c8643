//! Any engine on any problem, against the clock.

use std::time::{Duration, Instant};

use nq_sat_board::Stopped;
use nq_sat_encode::{Amo, Formula, Size};
use nq_sat_rules::{Board, Problem};
use nq_sat_search::{Explorer, open_squares};

use crate::engine::Solver;
use crate::plan::{self, Job, allowed};
use crate::problem::solve;
use crate::sat::{self, Source};
use crate::task::{Rest, Task};
use crate::{Engine, Error, Result, Settings, Varisat};

/// One run. Its steps and the like are in the monitor of its settings.
#[derive(Clone, Debug)]
pub struct Measured {
    /// The formula of an engine that has just one.
    pub formula: Option<(Amo, Size)>,
    /// Making the clauses, and loading them into varisat or writing them to a file.
    pub encoding: Duration,
    /// All the rest. For an outside solver that is its whole process.
    pub solving: Duration,
    /// A verified solution, or `None` if there is none.
    pub found: std::result::Result<Option<Board<'static>>, Stopped>,
}

/// Refuses a run that the settings do not allow, or that is past a limit. Otherwise it gives the
/// formula, if the engine has just one.
#[doc(hidden)]
pub fn admit(problem: &Problem, settings: &Settings) -> Result<Option<Formula>> {
    allowed(problem, Job::Solve, settings)?;
    let Some(engine) = settings.engine else { return Ok(None) };
    let solver = plan::admit(problem, engine, Engine::solver, settings)?;
    if let Some(variant) = problem.variant() {
        variant.check_memory()?;
    }
    if problem.queens().is_none() {
        return Ok(None);
    }
    let task = Task::without_symmetry(problem);
    match (solver, &task.rest) {
        (Solver::Sat, _) => {
            let formula = sat::formula(&task, settings)?;
            if settings.solver.is_none() {
                Varisat::check_memory(formula.size())?;
            }
            return Ok(Some(formula));
        }
        (Solver::OnFormula(engine), _) => return engine.formula(problem, settings).map(Some),
        (Solver::Search, Rest::Squares(puzzle, _)) => drop(open_squares(puzzle)?),
        (Solver::Search, Rest::Constraints(rest)) => {
            drop(Explorer::new(rest.system(), rest.images.clone())?)
        }
        _ => {}
    }
    Ok(None)
}

/// Solves and times. So that solvers compare fairly, `sat` gives varisat the formula as it would any
/// other, without the tuning and the shortcuts that it has in [`solve`].
#[doc(hidden)]
pub fn measure(problem: &Problem, settings: &Settings) -> Result<Measured> {
    let formula = admit(problem, settings)?;
    let described = formula.as_ref().map(|formula| (formula.amo(), formula.size()));
    let task = Task::without_symmetry(problem);
    let formula = if settings.engine == Some(Engine::Sat) { formula } else { None };
    let source = formula.map(|formula| Source::new(formula, &task, &[]));
    let (start, mut encoding) = (Instant::now(), Duration::ZERO);
    // It outlives the clock, since freeing it is no part of solving.
    let mut solver;
    let found = match &source {
        None => solve(problem, settings),
        Some(source) => {
            let loaded = sat::untuned(&source.formula, settings, &settings.stop);
            encoding = start.elapsed();
            match loaded {
                Ok(loaded) => {
                    solver = loaded;
                    source.next_board(&mut *solver, &settings.monitor)
                }
                Err(error) => Err(error),
            }
        }
    };
    let solving = start.elapsed() - encoding;
    let found = match found {
        Err(Error::Stopped(why)) => Err(why),
        other => Ok(other?),
    };
    Ok(Measured { formula: described, encoding, solving, found })
}
