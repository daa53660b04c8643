//! The one place that chooses which engine does a job, of those that are `allowed`. docs/benchmarks.md has the
//! measurements behind the thresholds.

use nq_sat_board::{Classic, Known, Puzzle, Square, System, ensure_memory, staircase};
use nq_sat_engines::local::{Values, superqueens};
use nq_sat_engines::search::{Explorer, MAX_OPEN_ROWS};
use rand::seq::IndexedRandom;

use crate::allowed::allowed;
use crate::error::past_limit;
use crate::job::Job;
use crate::task::Task;
use crate::{Engine, Error, Result, Settings, local};

/// Up to here varisat decides any puzzle about as fast as a process starts.
const SAT_UP_TO_ROWS: u32 = 10;

/// From here on, guessing most rows beats loading them into varisat.
const HYBRID_ABOVE_ROWS: u32 = 200;

/// On smaller boards an engine is as quick as a theorem, and shows more than one pattern.
const CONSTRUCT_ABOVE_SIDE: u32 = 12;

/// With more queens no listing ends, so its order matters less than its start.
const PATTERNS_ABOVE_QUEENS: u32 = 24;

/// The early boards are remembered, so that none is listed twice.
const MOST_EARLY_QUEENS: u32 = 10_000_000;

/// From here on the constraints of superqueens take longer to make than swaps take to solve them.
const SWAPS_ABOVE_SIDE: u32 = 100;

/// The queens of a formula, and the solution with its check.
const BYTES_PER_ROW: u64 = 14;

const ONE_BY_ONE: &str = "this puzzle is past the limit of the search engine, so a SAT solver finds its \
                          solutions one by one, which is far slower";

const NO_COUNTS: &str =
    "no classic rule counts to two or more, so the cardinality encoding changes nothing";
const NO_CHOICE: &str =
    "this engine tries squares in the textbook's order, so the seed changes nothing";

/// How a job is done. Each job has an arm for the engines that [`Engine::meets`] names for it.
#[derive(Debug)]
pub(crate) enum Plan {
    /// No search is needed. These are all the boards that the job asks for: mostly none.
    Known(Vec<Vec<Square>>),
    /// The search and varisat take turns.
    Turns,
    Sat,
    Search,
    /// The search counts piece by piece, as shards and journals need it.
    Pieces,
    Hybrid,
    /// `backtrack`, `forward`, `dpll` or `cdcl`.
    Textbook(Engine),
    Dp,
    Local(Engine),
}

impl Plan {
    fn by(engine: Engine) -> Self {
        match engine {
            Engine::Sat => Self::Sat,
            Engine::Search => Self::Search,
            Engine::Hybrid => Self::Hybrid,
            Engine::Backtrack | Engine::Forward | Engine::Dpll | Engine::Cdcl => {
                Self::Textbook(engine)
            }
            Engine::Dp => Self::Dp,
            Engine::HillClimb
            | Engine::MinConflicts
            | Engine::Anneal
            | Engine::Tabu
            | Engine::Genetic
            | Engine::Memetic => Self::Local(engine),
        }
    }

    /// The error of a job that has no arm for this plan.
    pub(crate) fn misfit(&self) -> Error {
        Error::internal(format!("this job cannot be done by {self:?}"))
    }
}

/// A shortcut if there is one, and else the engine that suits the task best of those that are allowed.
pub(crate) fn plan(task: &Task, job: Job, settings: &Settings) -> Result<Plan> {
    let engines = allowed(task.instance(), job, settings)?;
    let needs_pieces = matches!(job, Job::Count(options) if options.needs_pieces());
    let shortcut = match task.puzzle.classic() {
        // What holds for the puzzle need not hold for someone's formula of it.
        _ if task.formula.is_some() || needs_pieces => None,
        Some(puzzle) => classic_shortcut(task, puzzle, job, &engines, settings)?,
        None => other_shortcut(task, job, &engines, settings)?,
    };
    if let Some(plan) = shortcut {
        return Ok(plan);
    }
    let suited = suited(task.puzzle, job);
    // Where the settings rule that one out, they mostly leave just one: a formula leaves `sat`.
    let engine = if engines.contains(&suited) { suited } else { engines[0] };
    check_limits(engine, task.puzzle, settings)?;
    let is_count = matches!(job, Job::Count(_));
    if is_count && engine == Engine::Sat && engines.contains(&Engine::Search) {
        settings.monitor.warn(ONE_BY_ONE);
    }
    announce(engine, settings);
    if is_count && engine == Engine::Search && (needs_pieces || task.puzzle.is_classic()) {
        return Ok(Plan::Pieces);
    }
    Ok(Plan::by(engine))
}

/// The boards that a listing starts with, where an engine might never find its first.
pub(crate) fn early_boards<'a>(
    task: &'a Task,
    job: Job,
    settings: &'a Settings,
) -> Result<impl Iterator<Item = Vec<Square>> + use<'a>> {
    let queens = task.puzzle.queens().unwrap_or(0);
    let is_free = task.formula.is_none() && allowed(task.instance(), job, settings)?.len() > 1;
    let boards =
        if is_free && queens > PATTERNS_ABOVE_QUEENS { MOST_EARLY_QUEENS / queens } else { 0 };
    let seeds = 0..if task.puzzle.shape().shorter_side() > SWAPS_ABOVE_SIDE { u64::MAX } else { 0 };
    // After a stop there are no more, and the listing then sees the stop for itself.
    let swapped = seeds.map_while(|seed| superqueens(task.puzzle, seed, &settings.stop).ok()?);
    Ok(Known::patterns(task.puzzle).chain(swapped).take(boards as usize))
}

/// Refuses a puzzle that is past a limit which shows at once, and warns of settings that will change nothing.
pub(crate) fn check_limits(engine: Engine, puzzle: &Puzzle, settings: &Settings) -> Result<()> {
    let Some(puzzle) = puzzle.classic() else { return Ok(()) };
    Values::new(engine.tuning(), &settings.set)?;
    if settings.card.is_some() {
        settings.monitor.warn(NO_COUNTS);
    }
    // The search has an error of its own for this.
    let (rows, most) = (puzzle.open_rows(), engine.max_open_rows().unwrap_or(u32::MAX));
    if rows > most && engine != Engine::Search {
        return Err(past_limit(engine, "open rows", most.into(), rows.into()));
    }
    if matches!(engine, Engine::Backtrack | Engine::Forward) && settings.seed.is_some() {
        settings.monitor.warn(NO_CHOICE);
    }
    if engine.heuristic().is_some() {
        local::check(engine, puzzle, settings)?;
    }
    Ok(())
}

fn suited(puzzle: &Puzzle, job: Job) -> Engine {
    match (job, puzzle.classic().map(Classic::open_rows)) {
        (Job::Count(_), Some(rows)) if rows <= MAX_OPEN_ROWS => Engine::Search,
        (Job::Solve, Some(rows)) if rows > HYBRID_ABOVE_ROWS => Engine::Hybrid,
        _ => Engine::Sat,
    }
}

fn classic_shortcut(
    task: &Task,
    puzzle: Classic,
    job: Job,
    engines: &[Engine],
    settings: &Settings,
) -> Result<Option<Plan>> {
    let rows = puzzle.open_rows();
    // Whoever asks for `sat`, or for a textbook's engine, wants to see it work.
    if rows <= SAT_UP_TO_ROWS || engines == [Engine::Sat] || !engines[0].is_automatic() {
        return Ok(None);
    }
    let is_free = settings.engines_for(&[]).is_ok_and(|engines| engines == Engine::AUTOMATIC);
    if puzzle.is_empty() {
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

fn other_shortcut(
    task: &Task,
    job: Job,
    engines: &[Engine],
    settings: &Settings,
) -> Result<Option<Plan>> {
    if let Job::Prove | Job::ProveCount | Job::Trace = job {
        return Ok(None);
    }
    let (puzzle, is_free) = (task.puzzle, engines.len() > 1);
    // Theorems are about the puzzle's own constraints.
    if is_free && !matches!(job, Job::HasModel) {
        let wants_one = matches!(job, Job::Solve);
        match Known::of(puzzle) {
            Some(Known::Impossible(_)) => return Ok(Some(no_solution("theorem", settings))),
            Some(Known::Queens(mut queens))
                if wants_one && puzzle.shape().longer_side() > CONSTRUCT_ABOVE_SIDE =>
            {
                settings.monitor.set("engine", "formula");
                if let Some(mut random) = settings.random() {
                    queens = task.images(&queens).choose(&mut random).cloned().unwrap_or(queens);
                }
                return Ok(Some(Plan::Known(vec![task.with_givens(queens)])));
            }
            _ => {}
        }
        if wants_one
            && puzzle.shape().shorter_side() > SWAPS_ABOVE_SIDE
            && let Some(queens) = superqueens(puzzle, settings.seed.unwrap_or(0), &settings.stop)?
        {
            settings.monitor.set("engine", "local search");
            return Ok(Some(Plan::Known(vec![task.with_givens(queens)])));
        }
    }
    System::check_memory(puzzle)?;
    let is_hopeless = task.is_hopeless(&settings.stop);
    settings.stop.check()?;
    if is_hopeless {
        return Ok(Some(no_solution("counting", settings)));
    }
    let wants_all = matches!(job, Job::List { .. } | Job::Count(_));
    let can_repair = puzzle.rules().is_domination() && !wants_all;
    if is_free && (can_repair || Explorer::takes(task.system())) {
        return Ok(Some(turns(settings)));
    } else if is_free && matches!(job, Job::List { .. }) {
        settings.monitor.warn(ONE_BY_ONE);
    }
    Ok(None)
}

fn no_solution(shown_by: &str, settings: &Settings) -> Plan {
    settings.monitor.set("engine", shown_by);
    Plan::Known(Vec::new())
}

fn turns(settings: &Settings) -> Plan {
    announce(Engine::Search, settings);
    Plan::Turns
}

/// Starts the statistics, so that they stand in one order however the work ends.
fn announce(engine: Engine, settings: &Settings) {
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
