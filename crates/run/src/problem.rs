//! The jobs, on any [`Problem`]. Each asks for a plan, and hands the work to the method that it names.
//!
//! A stop is [`Error::Stopped`], except where the answer is a [`Count`].

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;

use nq_sat_rules::{Board, Constraint, Problem, Variant, staircase};

use crate::engine::{Counter, Lister, Prover, Solver};
use crate::listing::Listing;
use crate::plan::{Job, Plan, allowed, announce, plan};
use crate::proof::ProofFiles;
use crate::squares::{self, Table};
use crate::task::{Rest, Task};
use crate::{
    Count, CountOptions, Engine, Error, Opinion, PerSquare, Result, Settings, SolverCommand, first,
    hybrid, proof, sat, search, seeded, tallies, textbook, turns,
};

/// A solution, or `None` if there is none. To dominate, it has the fewest queens unless their number is
/// given.
///
/// # Errors
/// After a stop, past a limit, if no engine has all the settings, or if an outside solver fails.
pub fn solve(problem: &Problem, settings: &Settings) -> Result<Option<Board<'static>>> {
    let found = solve_on_trust(problem, settings)?;
    check_solver(problem, found.as_ref(), settings)?;
    Ok(found)
}

/// Without a second opinion on an outside solver, for a race, which must not time that.
pub(crate) fn solve_on_trust(
    problem: &Problem,
    settings: &Settings,
) -> Result<Option<Board<'static>>> {
    if let Some(variant) = wants_fewest(problem) {
        return Ok(fewest(problem, variant, Job::Solve, settings)?.map(|(_, board)| board));
    }
    let task = Task::new(problem, Job::Solve, settings);
    solve_by(plan(&task, Job::Solve, Engine::solver, settings)?, &task, settings)
}

/// The lexicographically first solution of a classic puzzle, which the textbook's backtracking finds.
///
/// # Errors
/// Under other rules, and wherever [`solve`] fails.
pub fn solve_first(problem: &Problem, settings: &Settings) -> Result<Option<Board<'static>>> {
    let task = Task::new(problem, Job::First, settings);
    solve_by(plan(&task, Job::First, Engine::first_solver, settings)?, &task, settings)
}

fn solve_by(
    plan: Plan<Solver>,
    task: &Task,
    settings: &Settings,
) -> Result<Option<Board<'static>>> {
    match plan {
        Plan::Known(boards) => boards.first().map(|board| task.verify(board)).transpose(),
        Plan::Turns => seeded::solve(task, settings, turns::solve),
        Plan::By(Solver::Sat) => sat::solve(task, settings),
        Plan::By(Solver::Search) => seeded::solve(task, settings, search::solve),
        Plan::By(Solver::SearchFirst(puzzle)) => first::solve(puzzle, settings),
        Plan::By(Solver::Hybrid(puzzle)) => hybrid::solve(task, puzzle, settings),
        Plan::By(Solver::OnBoard(engine)) => task.complete(engine.solve(settings)?),
        Plan::By(Solver::OnFormula(engine)) => task.complete(engine.solve(task.problem, settings)?),
        Plan::By(Solver::Local(engine)) => task.complete(engine.solve(settings)?),
    }
}

/// Calls `visit` with each solution, in an order that does not depend on the threads. With
/// `fundamental` it gets only the lexicographically least of each class under the symmetries that
/// the problem has.
///
/// The count is that of the calls. If `visit` breaks, it is `AtLeast` and `Stopped::Interrupted`.
///
/// # Errors
/// Past a limit, if no engine has all the settings, or if an outside solver fails.
pub fn enumerate(
    problem: &Problem,
    fundamental: bool,
    settings: &Settings,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Result<Count> {
    with_number_of_queens(problem, Job::List { fundamental }, settings, |problem| {
        match &settings.solver {
            Some(solver) => list_outside(problem, fundamental, solver, settings, visit),
            None => list(problem, fundamental, settings, visit),
        }
    })
}

fn list(
    problem: &Problem,
    fundamental: bool,
    settings: &Settings,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Result<Count> {
    let job = Job::List { fundamental };
    let task = Task::new(problem, job, settings);
    let mut listing = Listing::new(&task, fundamental, settings, Some(visit));
    let ended = match plan(&task, job, Engine::lister, settings)? {
        Plan::Known(boards) => listing.add_all(&boards),
        Plan::Turns => turns::list(&task, settings, &mut listing),
        Plan::By(Lister::Sat) => sat::list(&task, settings, &mut listing),
        Plan::By(Lister::Search) => search::list(&task, settings, &mut listing),
        Plan::By(Lister::OnBoard(engine)) => engine.list(settings, &mut listing),
        Plan::By(Lister::OnFormula(engine)) => engine.list(problem, settings, &mut listing),
    };
    listing.end(ended)
}

/// A listing ends on the solver's "no", so our own engines then look for a board that is not in it.
fn list_outside(
    problem: &Problem,
    fundamental: bool,
    solver: &SolverCommand,
    settings: &Settings,
    visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
) -> Result<Count> {
    let mut listed = HashSet::new();
    let count = list(problem, fundamental, settings, &mut |board| {
        listed.insert(board.kept());
        visit(board)
    })?;
    let checked = match count {
        Count::AtLeast(..) => return Ok(count),
        Count::Exact(0) => check_solver(problem, None, settings),
        Count::Exact(_) => Opinion::of(settings, |own| missed(problem, fundamental, &listed, own))
            .and_then(|it| {
                it.hold_against(solver, "there is no other solution", &settings.monitor)
            }),
    };
    Count::of(listed.len() as u128, checked)
}

fn missed(
    problem: &Problem,
    fundamental: bool,
    listed: &HashSet<Board<'static>>,
    settings: &Settings,
) -> Result<Option<Board<'static>>> {
    let mut missed = None;
    let count = list(problem, fundamental, settings, &mut |board| {
        missed = Some(board.kept()).filter(|board| !listed.contains(board));
        if missed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if missed.is_none() {
        count.exact()?;
    }
    Ok(missed)
}

/// Gives our own engines about a second on someone's verdict: that there is no solution, or that no fewer
/// queens dominate than those found. It is about the formula of the settings, if they have one.
///
/// # Errors
/// After a stop, or if that formula has a model that is no solution.
#[doc(hidden)]
pub fn second_opinion(
    problem: &Problem,
    found: Option<&Board>,
    settings: &Settings,
) -> Result<Opinion> {
    if found.is_some() && problem.queens().is_some() {
        return Ok(Opinion::Agrees);
    }
    let queens = found.map_or(usize::MAX, |board| board.queens().count());
    Opinion::of(settings, |own| {
        // An engine may need most of the second for an empty board.
        if let Some(puzzle) = problem.classic().filter(|it| it.n() > 3 && own.formula.is_none())
            && let Ok(board) = problem.verify(staircase(puzzle.n()).collect())
        {
            return Ok(Some(board));
        }
        Ok(solve_on_trust(problem, own)?.filter(|board| board.queens().count() < queens))
    })
}

/// Holds the verdict of an outside solver, if the settings have one, against a second opinion.
fn check_solver(problem: &Problem, found: Option<&Board>, settings: &Settings) -> Result<()> {
    let Some(solver) = &settings.solver else { return Ok(()) };
    let claim = if found.is_some() { "no fewer queens will do" } else { "there is no solution" };
    second_opinion(problem, found, settings)?.hold_against(solver, claim, &settings.monitor)
}

/// Counts the solutions. After a stop the count is a lower bound, and says so.
///
/// # Errors
/// If a journal is refused or cannot be written, and wherever [`enumerate`] fails.
pub fn count(problem: &Problem, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let job = Job::Count(options);
    if settings.solver.is_some() {
        allowed(problem, job, settings)?;
        return enumerate(problem, options.fundamental, settings, &mut |_| {
            ControlFlow::Continue(())
        });
    }
    if let Some(variant) = problem.variant().filter(|_| options.needs_pieces()) {
        allowed(problem, job, settings)?;
        variant.queens().ok_or(Error::PiecesNeedQueens)?;
        announce(Engine::Search, settings);
        let count = search::branches::count(variant, options, settings);
        return count.or_else(|error| Count::of(0, Err(error)));
    }
    with_number_of_queens(problem, job, settings, |problem| {
        let task = Task::new(problem, job, settings);
        let mut listing = Listing::new(&task, options.fundamental, settings, None);
        let tally = |rest, takes_turns| {
            Ok(tallies::count(&task, rest, options.counted(), takes_turns, settings)?.0)
        };
        let ended = match (plan(&task, job, Engine::counter, settings)?, &task.rest) {
            (Plan::Known(boards), _) => listing.add_all(&boards),
            (Plan::Turns, Rest::Squares(puzzle, _)) => {
                return turns::count(&task, puzzle, options, settings, listing);
            }
            (Plan::Turns, Rest::Constraints(rest)) => return tally(rest, true),
            (Plan::By(Counter::Search), Rest::Squares(puzzle, _)) => {
                return search::pieces::count(puzzle, options, settings);
            }
            (Plan::By(Counter::Search), Rest::Constraints(rest)) => return tally(rest, false),
            (Plan::By(Counter::Dp(puzzle)), _) => return textbook::count_by_dp(puzzle, settings),
            (Plan::By(Counter::Sat), _) => sat::list(&task, settings, &mut listing),
            (Plan::By(Counter::OnBoard(engine)), _) => engine.list(settings, &mut listing),
            (Plan::By(Counter::OnFormula(engine)), _) => {
                engine.list(problem, settings, &mut listing)
            }
        };
        listing.end(ended)
    })
}

/// How many solutions have a queen on each square.
///
/// # Errors
/// After a stop, above [`PerSquare::MAX_SIDE`], and wherever [`count`] fails.
pub fn count_per_square(problem: &Problem, settings: &Settings) -> Result<PerSquare> {
    squares::admit(problem)?;
    let Some(variant) = wants_fewest(problem) else {
        return squares::count_each(problem, settings);
    };
    match with_fewest(problem, variant, Job::Count(&CountOptions::default()), settings)? {
        Some(fixed) => squares::count_each(&fixed, settings),
        None => squares::spread(problem, 0, &Table::default(), settings),
    }
}

/// A solution, if there is one. If there is none, `cnf` gets the problem's formula as DIMACS and `drat`
/// a proof that it is unsatisfiable, in the format of the settings. On any other outcome, discard what they got.
///
/// # Errors
/// If a write fails, for a domination without its number of queens, and wherever [`solve`] fails.
pub fn prove(
    problem: &Problem,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Board<'static>>> {
    // Under other rules only varisat proves. It may be far slower, so it waits until a proof exists.
    let is_free =
        settings.engine.is_none() && settings.formula.is_none() && settings.solver.is_none();
    if problem.variant().is_some() && problem.queens().is_some() && is_free {
        allowed(problem, Job::Prove, settings)?;
        if let Some(board) = solve(problem, settings)? {
            return Ok(Some(board));
        }
    }
    let (task, files) = (Task::new(problem, Job::Prove, settings), ProofFiles { cnf, proof: drat });
    let found = match plan(&task, Job::Prove, Engine::prover, settings)? {
        Plan::Turns => proof::by_turns(&task, settings, files),
        Plan::By(Prover::Search(puzzle)) => proof::by_search(&task, puzzle, settings, files),
        Plan::By(Prover::Sat) | Plan::Known(_) => proof::by_solver(problem, &[], settings, files),
    }?;
    check_solver(problem, found.as_ref(), settings)?;
    Ok(found)
}

/// A solution that is not among the known ones, if there is one. If there is none, `cnf` gets the
/// problem's formula followed by one blocking clause for each of them, in order, and `drat` a
/// proof that this is unsatisfiable.
///
/// # Errors
/// If the settings rule out the sat engine, and wherever [`prove`] fails.
pub fn prove_no_other(
    problem: &Problem,
    known: &[Board],
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Option<Board<'static>>> {
    plan(
        &Task::new(problem, Job::ProveCount, settings),
        Job::ProveCount,
        Engine::prover,
        settings,
    )?;
    proof::by_solver(problem, known, settings, ProofFiles { cnf, proof: drat })
}

/// Whether some queens obey these constraints in place of the variant's own. No verifier can check
/// such queens, so only the search and varisat are asked, and without a seed.
#[doc(hidden)]
pub fn has_model(
    variant: &Variant,
    constraints: Vec<Constraint>,
    settings: &Settings,
) -> Result<bool> {
    let settings = Settings { engine: None, solver: None, seed: None, ..settings.clone() };
    let problem = variant.clone().into();
    let task = Task::under(&problem, variant, constraints);
    match plan(&task, Job::HasModel, Engine::solver, &settings)? {
        Plan::Known(boards) => Ok(!boards.is_empty()),
        Plan::Turns => Ok(turns::first_find(&task, &settings)?.0.is_some()),
        Plan::By(_) => Ok(sat::unverified(&task, &settings, None)?.is_some()),
    }
}

/// The variant, if it is a domination without its number of queens.
fn wants_fewest(problem: &Problem) -> Option<&Variant> {
    problem.variant().filter(|variant| variant.queens().is_none())
}

/// Lists or counts with the fewest queens, if their number is not given. Any stop is a lower bound.
fn with_number_of_queens(
    problem: &Problem,
    job: Job,
    settings: &Settings,
    work: impl FnOnce(&Problem) -> Result<Count>,
) -> Result<Count> {
    let count = match wants_fewest(problem).map(|it| with_fewest(problem, it, job, settings)) {
        None => work(problem),
        Some(Ok(Some(fixed))) => work(&fixed),
        Some(Ok(None)) => Ok(Count::Exact(0)),
        Some(Err(error)) => Err(error),
    };
    count.or_else(|error| Count::of(0, Err(error)))
}

/// The problem with the fewest queens that can dominate its board.
fn with_fewest(
    problem: &Problem,
    variant: &Variant,
    job: Job,
    settings: &Settings,
) -> Result<Option<Problem>> {
    let (fixed, board) = fewest(problem, variant, job, settings)?.unzip();
    check_solver(problem, board.as_ref(), settings)?;
    Ok(fixed)
}

/// The same with such queens, on the word of an outside solver.
fn fewest(
    problem: &Problem,
    variant: &Variant,
    job: Job,
    settings: &Settings,
) -> Result<Option<(Problem, Board<'static>)>> {
    allowed(problem, job, settings)?;
    variant.check_memory()?;
    let any_number = Task::without_symmetry(problem);
    // Without blocked squares, a queen on each square that is still undominated will do.
    if any_number.is_hopeless(&settings.stop)
        || (!problem.blocked().is_empty() && sat::solve(&any_number, settings)?.is_none())
    {
        return Ok(None);
    }
    let squares = problem.shape().height * problem.shape().width;
    for queens in problem.givens().len() as u32..=squares {
        settings.monitor.set_fewest_queens(queens);
        let fixed = variant.edited(|setup| setup.queens = Some(queens)).map_err(Error::internal)?;
        let fixed = fixed.into();
        if let Some(board) = solve_on_trust(&fixed, settings)? {
            return Ok(Some((fixed, board)));
        }
    }
    Err(match &settings.solver {
        Some(solver) => solver.blame("says of every number of queens that it is too few".into()),
        None => Error::internal("two engines disagree on whether the board can be dominated"),
    })
}
