//! Any engine on any puzzle, against the clock.

use std::time::{Duration, Instant};

use nq_sat_board::{Solution, Stopped, System, ensure_memory};
use nq_sat_encode::{Amo, Formula, Size};
use nq_sat_engines::search::{Explorer, open_squares};

use crate::allowed::allowed;
use crate::job::Job;
use crate::plan::check_limits;
use crate::sat::Source;
use crate::solve::solve_on_trust;
use crate::task::Task;
use crate::usage::Meter;
use crate::{Engine, Error, Instance, Result, Settings, Usage, Varisat, sat, textbook};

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
    pub found: std::result::Result<Option<Solution>, Stopped>,
    /// Whether its formula has a cardinality encoding.
    pub has_counts: bool,
    /// Its processor time and its memory.
    pub usage: Usage,
}

/// The least that a square of a large board adds to a formula under any rules and encoding.
const CLAUSES_PER_SQUARE: u64 = 4;

/// Refuses a run that the settings do not allow, or that is past a limit, as far as that shows before the
/// constraints of other rules are made.
///
/// # Errors
/// That refusal.
pub fn admit_cheaply(instance: &dyn Instance, settings: &Settings) -> Result<()> {
    let puzzle = instance.puzzle();
    allowed(instance, Job::Solve, settings)?;
    let Some(engine) = settings.engine else { return Ok(()) };
    check_limits(engine, puzzle, settings)?;
    if puzzle.is_classic() {
        return Ok(());
    }
    System::check_memory(puzzle)?;
    let is_open = puzzle.givens().is_empty() && puzzle.blocked().is_empty();
    if is_open && engine == Engine::Sat && settings.solver.is_none() {
        let squares = puzzle.shape().area() as u64;
        let least = Size { variables: squares, clauses: CLAUSES_PER_SQUARE * squares };
        ensure_memory(System::bytes(puzzle) + Varisat::bytes(least), "the formula in varisat")?;
    }
    Ok(())
}

/// Refuses a run that the settings do not allow, or that is past a limit. Otherwise it gives the
/// formula, if the engine has just one.
///
/// # Errors
/// That refusal, or a stop.
pub fn admit(instance: &dyn Instance, settings: &Settings) -> Result<Option<Formula>> {
    admit_cheaply(instance, settings)?;
    let Some(engine) = settings.engine.filter(|_| instance.puzzle().queens().is_some()) else {
        return Ok(None);
    };
    let task = Task::without_symmetry(instance);
    if !task.puzzle.is_classic() && matches!(engine, Engine::Sat | Engine::Search) {
        task.prepare(&settings.stop)?;
    }
    match (engine, task.puzzle.classic()) {
        (Engine::Sat, _) => {
            let formula = sat::formula(&task, settings)?;
            if settings.solver.is_none() {
                Varisat::check_memory(formula.size())?;
            }
            return Ok(Some(formula));
        }
        (Engine::Search, Some(puzzle)) => drop(open_squares(puzzle)?),
        (Engine::Search, None) => drop(Explorer::new(task.system(), task.group.clone())?),
        _ => return textbook::formula(engine, instance, settings),
    }
    Ok(None)
}

/// Solves and times. So that solvers compare fairly, `sat` gives varisat the formula as it would any
/// other, without the tuning and the shortcuts that it has in [`solve`](crate::solve).
///
/// # Errors
/// Wherever that fails, except that a stop is a result.
pub fn measure(instance: &dyn Instance, settings: &Settings, wants_peak: bool) -> Result<Measured> {
    // Where engines take turns, each has a thread.
    let is_on_one_thread = settings.engine.is_some() && settings.workers() == 1;
    let mut meter = Meter::start(wants_peak, is_on_one_thread);
    let begun = Instant::now();
    let formula = match admit(instance, settings) {
        Err(Error::Stopped(why)) => {
            let (encoding, usage) = (begun.elapsed(), meter.read(None));
            return Ok(Measured {
                formula: None,
                has_counts: false,
                encoding,
                solving: Duration::ZERO,
                found: Err(why),
                usage,
            });
        }
        other => other?,
    };
    let has_counts = formula.as_ref().is_some_and(|formula| formula.card().is_some());
    let described = formula.as_ref().map(|formula| (formula.amo(), formula.size()));
    let task = Task::without_symmetry(instance);
    let formula = if settings.engine == Some(Engine::Sat) { formula } else { None };
    let source = formula.as_ref().map(|formula| Source::new(formula, &task, &[]));
    if source.is_none() {
        meter.restart_clock();
    }
    let (start, mut encoding) = (Instant::now(), Duration::ZERO);
    // It outlives the clock, since freeing it is no part of solving.
    let mut solver;
    let found = match &source {
        None => solve_on_trust(instance, Job::Solve, settings),
        Some(source) => {
            let loaded = sat::untuned(source.formula, settings, &settings.stop);
            encoding = begun.elapsed();
            match loaded {
                Ok(loaded) => {
                    solver = loaded;
                    source.next_board(&mut *solver, &settings.monitor)
                }
                Err(error) => Err(error),
            }
        }
    };
    // Any other engine makes anew what was made to admit it, so that counts only against its time limit.
    let is_stopped = matches!(found, Err(Error::Stopped(Stopped::Timeout)));
    let solving = if source.is_some() || is_stopped { begun } else { start }.elapsed() - encoding;
    let usage = meter.read(settings.monitor.outside_usage());
    let found = match found {
        Err(Error::Stopped(why)) => Err(why),
        other => Ok(other?),
    };
    Ok(Measured { formula: described, has_counts, encoding, solving, found, usage })
}
