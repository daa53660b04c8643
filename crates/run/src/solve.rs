//! One solution, and the fewest queens that dominate.

use nq_sat_board::{Constraint, Puzzle, Solution, System, staircase};

use crate::allowed::allowed;
use crate::job::Job;
use crate::plan::{Plan, plan};
use crate::task::Task;
use crate::{
    Error, Instance, Opinion, Result, Settings, first, hybrid, local, sat, search, seeded,
    textbook, turns,
};

/// Which solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolveOptions {
    /// The lexicographically first, which the textbook's backtracking finds. It needs a classic puzzle.
    pub first: bool,
}

/// A solution, or `None` if there is none. To dominate, it has the fewest queens unless their number is
/// given.
///
/// # Errors
/// After a stop, past a limit, if no engine has all the settings, or if an outside solver fails.
pub fn solve(
    instance: &dyn Instance,
    options: SolveOptions,
    settings: &Settings,
) -> Result<Option<Solution>> {
    let job = if options.first { Job::First } else { Job::Solve };
    let found = solve_on_trust(instance, job, settings)?;
    check_solver(instance, found.as_ref(), settings)?;
    Ok(found)
}

/// Without a second opinion on an outside solver, for a race, which must not time that.
pub(crate) fn solve_on_trust(
    instance: &dyn Instance,
    job: Job,
    settings: &Settings,
) -> Result<Option<Solution>> {
    if instance.puzzle().queens().is_none() {
        return Ok(fewest(instance.puzzle(), job, settings)?.map(|(_, solution)| solution));
    }
    let task = &Task::new(instance, job);
    match plan(task, job, settings)? {
        Plan::Known(boards) => boards.first().map(|board| task.verify(board)).transpose(),
        Plan::Turns => seeded::solve(task, settings, turns::solve),
        Plan::Sat => sat::solve(task, settings),
        Plan::Search if matches!(job, Job::First) => first::solve(task.classic()?, settings),
        Plan::Search => seeded::solve(task, settings, search::solve),
        Plan::Hybrid => hybrid::solve(task, settings),
        Plan::Textbook(engine) => task.complete(textbook::solve(engine, task, settings)?),
        Plan::Local(engine) => task.complete(local::solve(engine, task, settings)?),
        other => Err(other.misfit()),
    }
}

/// Gives our own engines about a second on someone's verdict: that there is no solution, or that no fewer
/// queens dominate than those found.
///
/// # Errors
/// After a stop, or if a formula has a model that is not a solution.
pub fn second_opinion(
    instance: &dyn Instance,
    found: Option<&Solution>,
    settings: &Settings,
) -> Result<Opinion> {
    let puzzle = instance.puzzle();
    if found.is_some() && puzzle.queens().is_some() {
        return Ok(Opinion::Agrees);
    }
    let queens = found.map_or(usize::MAX, |solution| solution.queens().len());
    Opinion::of(settings, |own| {
        // An engine may need most of the second for an empty board.
        if let Some(classic) =
            puzzle.classic().filter(|it| it.n() > 3 && instance.own_formula().is_none())
            && let Ok(solution) = puzzle.verify(&Vec::from_iter(staircase(classic.n())))
        {
            return Ok(Some(solution));
        }
        Ok(solve_on_trust(instance, Job::Solve, own)?.filter(|it| it.queens().len() < queens))
    })
}

/// Holds the verdict of an outside solver, if the settings have one, against a second opinion.
pub(crate) fn check_solver(
    instance: &dyn Instance,
    found: Option<&Solution>,
    settings: &Settings,
) -> Result<()> {
    let Some(solver) = &settings.solver else { return Ok(()) };
    let claim = if found.is_some() { "no fewer queens will do" } else { "there is no solution" };
    second_opinion(instance, found, settings)?.hold_against(solver, claim, &settings.monitor)
}

/// Whether some queens obey these constraints, in place of those of a puzzle that is not classic. No
/// verifier can check such queens, so only the search and varisat are asked, and without a seed.
///
/// # Errors
/// After a stop, or past a limit.
pub fn has_model(
    puzzle: &Puzzle,
    constraints: Vec<Constraint>,
    settings: &Settings,
) -> Result<bool> {
    let settings = Settings { engine: None, solver: None, seed: None, ..settings.clone() };
    let task = Task::under(puzzle, constraints);
    match plan(&task, Job::HasModel, &settings)? {
        Plan::Known(boards) => Ok(!boards.is_empty()),
        Plan::Turns => Ok(turns::first_find(&task, &settings)?.0.is_some()),
        _ => Ok(sat::unverified(&task, &settings, None)?.is_some()),
    }
}

/// Does the work on the instance, or for a domination without its number of queens on the one with the
/// fewest. It gives `None` if no number will do.
pub(crate) fn with_number_of_queens<T>(
    instance: &dyn Instance,
    job: Job,
    settings: &Settings,
    work: impl FnOnce(&dyn Instance) -> Result<T>,
) -> Result<Option<T>> {
    if instance.puzzle().queens().is_some() {
        return work(instance).map(Some);
    }
    let (fixed, solution) = fewest(instance.puzzle(), job, settings)?.unzip();
    check_solver(instance, solution.as_ref(), settings)?;
    fixed.map(|fixed| work(&fixed)).transpose()
}

/// The puzzle with the fewest queens that can dominate its board, and such queens.
fn fewest(puzzle: &Puzzle, job: Job, settings: &Settings) -> Result<Option<(Puzzle, Solution)>> {
    allowed(puzzle, job, settings)?;
    System::check_memory(puzzle)?;
    let any_number = Task::without_symmetry(puzzle);
    // Without blocked squares, a queen on each square that is still undominated will do.
    if any_number.is_hopeless(&settings.stop)
        || (!puzzle.blocked().is_empty() && sat::solve(&any_number, settings)?.is_none())
    {
        return Ok(None);
    }
    for queens in puzzle.givens().len() as u32..=puzzle.shape().area() as u32 {
        settings.monitor.set_fewest_queens(queens);
        let fixed = puzzle.edited(|setup| setup.queens = Some(queens))?;
        if let Some(solution) = solve_on_trust(&fixed, Job::Solve, settings)? {
            return Ok(Some((fixed, solution)));
        }
    }
    Err(match &settings.solver {
        Some(solver) => solver.blame("says that no number of queens is enough"),
        None => Error::internal("two engines disagree on whether the board can be dominated"),
    })
}
