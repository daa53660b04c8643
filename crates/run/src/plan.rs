//! The one place that chooses how a job is done, and that refuses it. docs/benchmarks.md has the
//! measurements behind the thresholds.

use nq_sat_board::{Placement, Puzzle, ensure_memory};
use nq_sat_rules::{Known, Problem, staircase};
use nq_sat_search::{Explorer, MAX_OPEN_ROWS};
use rand::seq::IndexedRandom;

use crate::task::{Constraints, Rest, Task};
use crate::{Conflict, CountOptions, Engine, Error, Need, Result, Settings};

/// Up to here varisat decides any puzzle about as fast as a process starts.
const SAT_UP_TO_ROWS: u32 = 10;

/// From here on, guessing most rows beats loading them into varisat.
const HYBRID_ABOVE_ROWS: u32 = 200;

/// On smaller boards an engine is as quick as a theorem, and shows more than one pattern.
const CONSTRUCT_ABOVE_SIDE: u32 = 12;

/// The queens of a formula, and the solution with its check.
const BYTES_PER_ROW: u64 = 14;

const ONE_BY_ONE: &str = "this puzzle is past the limit of the search engine, so a SAT solver finds its \
                          solutions one by one, which is far slower";

/// What a caller wants done.
#[derive(Clone, Copy)]
pub(crate) enum Job<'a> {
    Solve,
    First,
    List { fundamental: bool },
    Count(&'a CountOptions),
    Prove,
    ProveCount,
    Trace,
    HasModel,
}

impl Job<'_> {
    fn needs(self) -> Vec<Need> {
        match self {
            Self::Solve | Self::HasModel => Vec::new(),
            Self::First => vec![Need::First],
            Self::List { fundamental: false } => vec![Need::List],
            Self::List { fundamental: true } => vec![Need::List, Need::Classes],
            Self::Count(options) => options.needs(),
            Self::Prove => vec![Need::Proof],
            Self::ProveCount => vec![Need::CountProof],
            Self::Trace => vec![Need::Trace],
        }
    }
}

/// How a job is done. `By` has only the engines that can do that job, so every plan can run.
pub(crate) enum Plan<By> {
    /// No search is needed. These are all the boards that the job asks for: mostly none.
    Known(Vec<Placement>),
    /// The search and varisat take turns.
    Turns,
    By(By),
}

/// What an engine is for one job, such as [`Engine::lister`].
type EngineFor<'a, By> = fn(Engine, Option<&'a Puzzle>) -> Option<By>;

/// A shortcut if there is one, and else the engine that suits the task best of those that are allowed.
pub(crate) fn plan<'a, By>(
    task: &Task<'a>,
    job: Job,
    by: EngineFor<'a, By>,
    settings: &Settings,
) -> Result<Plan<By>> {
    let engines = allowed(task.problem, job, settings)?;
    let shortcut = match &task.rest {
        // What holds for the puzzle need not hold for someone's formula of it.
        _ if settings.formula.is_some() => None,
        Rest::Squares(puzzle, _) => classic_shortcut(task, puzzle, job, &engines, settings)?,
        Rest::Constraints(rest) => other_shortcut(task, rest, job, &engines, settings)?,
    };
    if let Some(plan) = shortcut {
        return Ok(plan);
    }
    let suited = suited(task.problem, job);
    let engine = if engines.contains(&suited) { suited } else { engines[0] };
    let by = admit(task.problem, engine, by, settings)?;
    if matches!(job, Job::Count(_)) && engine == Engine::Sat && engines.contains(&Engine::Search) {
        settings.monitor.warn(ONE_BY_ONE);
    }
    announce(engine, settings);
    Ok(Plan::By(by))
}

/// The engines that can do the job with these settings. There is one at least.
pub(crate) fn allowed(problem: &Problem, job: Job, settings: &Settings) -> Result<Vec<Engine>> {
    if settings.formula.as_ref().is_some_and(|own| own.problem() != problem) {
        return Err(Error::Settings("the formula is of another problem".into()));
    }
    Ok(settings.check_for(problem, &job.needs())?)
}

/// The engine's part in a job, unless the puzzle is past a limit that can be seen at once.
pub(crate) fn admit<'a, By>(
    problem: &'a Problem,
    engine: Engine,
    by: EngineFor<'a, By>,
    settings: &Settings,
) -> Result<By> {
    if let Some(puzzle) = problem.classic() {
        engine.check_limits(puzzle, settings)?;
    }
    let need = Need::Engine(engine);
    Ok(by(engine, problem.classic()).ok_or(Conflict::ClassicOnly { need, with: None })?)
}

fn suited(problem: &Problem, job: Job) -> Engine {
    match (job, problem.classic().map(Puzzle::open_rows)) {
        (Job::Count(_), Some(rows)) if rows <= MAX_OPEN_ROWS => Engine::Search,
        (Job::Solve, Some(rows)) if rows > HYBRID_ABOVE_ROWS => Engine::Hybrid,
        _ => Engine::Sat,
    }
}

fn classic_shortcut<By>(
    task: &Task,
    puzzle: &Puzzle,
    job: Job,
    engines: &[Engine],
    settings: &Settings,
) -> Result<Option<Plan<By>>> {
    let rows = puzzle.open_rows();
    // Whoever asks for `sat`, or for a textbook's engine, wants to see it work.
    if rows <= SAT_UP_TO_ROWS || engines == [Engine::Sat] || !engines[0].is_automatic() {
        return Ok(None);
    }
    let is_free = settings.check(&[]).is_ok_and(|engines| engines == Engine::AUTOMATIC);
    if puzzle.givens().is_empty() && puzzle.blocked().is_empty() {
        // A formula has no choice for a seed to make.
        let wants_any = matches!(job, Job::Solve) && settings.seed.is_none();
        if wants_any && is_free && rows > HYBRID_ABOVE_ROWS {
            settings.monitor.set("engine", "formula");
            ensure_memory(u64::from(rows) * BYTES_PER_ROW, "a board of this size")?;
            settings.stop.check()?;
            return Ok(Some(Plan::Known(vec![staircase(rows).collect()])));
        }
        return Ok(None);
    }
    let (may_match, may_take_turns) = match job {
        Job::Count(options) if options.needs_pieces() => (false, false),
        Job::Solve | Job::HasModel | Job::List { .. } | Job::Count(_) => (true, true),
        Job::First => (true, false),
        Job::Prove => (false, true),
        Job::ProveCount | Job::Trace => (false, false),
    };
    if may_match && task.is_hopeless(&settings.stop) {
        Ok(Some(no_solution("matching", settings)))
    } else if may_take_turns && is_free && rows <= MAX_OPEN_ROWS {
        Ok(Some(turns(settings)))
    } else {
        Ok(None)
    }
}

fn other_shortcut<By>(
    task: &Task,
    rest: &Constraints,
    job: Job,
    engines: &[Engine],
    settings: &Settings,
) -> Result<Option<Plan<By>>> {
    if let Job::Prove | Job::ProveCount = job {
        return Ok(None);
    }
    let (variant, is_free) = (rest.variant, engines.len() > 1);
    // Theorems are about the variant's own constraints.
    if is_free && !matches!(job, Job::HasModel) {
        let wants_one = matches!(job, Job::Solve);
        match variant.known() {
            Some(Known::Impossible(_)) => return Ok(Some(no_solution("theorem", settings))),
            Some(Known::Queens(mut queens))
                if wants_one && variant.shape().longer_side() > CONSTRUCT_ABOVE_SIDE =>
            {
                settings.monitor.set("engine", "formula");
                if let Some(mut random) = settings.random() {
                    queens = task.images(&queens).choose(&mut random).cloned().unwrap_or(queens);
                }
                return Ok(Some(Plan::Known(vec![task.with_givens(queens)])));
            }
            _ => {}
        }
    }
    variant.check_memory()?;
    let is_hopeless = task.is_hopeless(&settings.stop);
    settings.stop.check()?;
    if is_hopeless {
        return Ok(Some(no_solution("counting", settings)));
    }
    let wants_all = matches!(job, Job::List { .. } | Job::Count(_));
    let can_repair = variant.rules().is_domination() && !wants_all;
    if is_free && (can_repair || Explorer::takes(rest.system())) {
        return Ok(Some(turns(settings)));
    } else if is_free && matches!(job, Job::List { .. }) {
        settings.monitor.warn(ONE_BY_ONE);
    }
    Ok(None)
}

fn no_solution<By>(shown_by: &str, settings: &Settings) -> Plan<By> {
    settings.monitor.set("engine", shown_by);
    Plan::Known(Vec::new())
}

fn turns<By>(settings: &Settings) -> Plan<By> {
    announce(Engine::Search, settings);
    Plan::Turns
}

/// Starts the statistics, so that they stand in one order however the work ends.
pub(crate) fn announce(engine: Engine, settings: &Settings) {
    settings.monitor.set("engine", engine);
    if let Engine::Sat | Engine::Hybrid = engine {
        settings.monitor.add("solver calls", 0);
        settings.monitor.add("blocking clauses", 0);
    } else if engine == Engine::Search {
        settings.monitor.set("vectors", settings.vectors.name());
    } else if engine.heuristic().is_some() {
        settings.monitor.add("steps", 0);
    }
}
