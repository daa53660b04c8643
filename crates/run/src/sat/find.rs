//! One loop of solving and blocking, over varisat or an outside solver.

use std::ops::ControlFlow;

use nq_sat_board::{Cube, Group, OpenSquares, Puzzle, Square, Stop, verify};
use nq_sat_encode::{Formula, Numbering, Size, Var};

use super::backend::Backend;
use super::outside::Outside;
use super::shuffled::Shuffled;
use super::varisat::{Pace, Varisat};
use crate::listing::{Listing, ROWS_WITH_CUBES};
use crate::method::Completion;
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// A backend that has got the clauses and nothing else. A seed shuffles them.
pub(super) fn load(
    formula: &Formula,
    settings: &Settings,
    stop: &Stop,
) -> Result<Box<dyn Backend>> {
    let mut backend: Box<dyn Backend> = match &settings.solver {
        Some(command) => Box::new(Outside::new(command, stop, &settings.monitor)?),
        None => Box::new(Varisat::new(formula.size(), stop, settings.effort())?),
    };
    if let Some(random) = settings.random() {
        return Ok(Box::new(Shuffled::load(formula, backend, random, stop)?));
    }
    formula.emit(&mut *backend)?;
    Ok(backend)
}

/// Like [`load`], with varisat tuned to find a board.
pub(super) fn tuned(
    formula: &Formula,
    settings: &Settings,
    stop: &Stop,
) -> Result<Box<dyn Backend>> {
    match settings.solver {
        Some(_) => load(formula, settings, stop),
        None => Ok(Box::new(Varisat::seeded(formula, stop, settings.effort(), settings.random())?)),
    }
}

pub(crate) fn queens(numbering: &Numbering, model: &[Var]) -> Vec<Square> {
    model.iter().filter_map(|&variable| numbering.square(variable)).collect()
}

/// The queens of the next model, the givens aside. A false model is blamed on its solver.
fn next_queens(
    backend: &mut dyn Backend,
    numbering: &Numbering,
    puzzle: &Puzzle,
    placed: &[Square],
    settings: &Settings,
) -> Result<Option<Vec<Square>>> {
    settings.monitor.add("solver calls", 1);
    let Some(model) = backend.model()? else { return Ok(None) };
    let queens = [placed, &queens(numbering, &model)].concat();
    if settings.solver.is_some() {
        let all = queens.iter().chain(puzzle.givens()).copied().collect();
        verify(puzzle, &all).map_err(|fault| {
            backend.blame(format!("gave a model that is not a solution: {fault}"))
        })?;
    }
    Ok(Some(queens))
}

/// The open squares, unless their formula is sure to pass a limit: listing them takes a while.
pub(super) fn open_squares(puzzle: &Puzzle, settings: &Settings) -> Result<OpenSquares> {
    let rows = u64::from(puzzle.open_rows());
    if rows > 1_000 && puzzle.conflicts().next().is_none() {
        // A given closes two squares of a row at most. Where that leaves no bound, random givens
        // still leave about a tenth open.
        let closed = 2 * rows * puzzle.givens().len() as u64;
        let squares = (rows * rows).saturating_sub(closed).max(rows * rows / 16);
        let squares = squares.saturating_sub(puzzle.blocked().len() as u64);
        let least = Size { variables: squares, clauses: 0 }.checked()?;
        if settings.solver.is_none() {
            Varisat::check_memory(Size { clauses: 8 * squares, ..least })?;
        }
    }
    Ok(OpenSquares::of(puzzle)?)
}

/// Emits each completion of a cube, one of each class under `group`.
fn completions(
    puzzle: &Puzzle,
    cube: &Cube,
    group: &Group,
    settings: &Settings,
    stop: &Stop,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    if settings.solver.is_some() && cube.rest().rows().is_empty() {
        // MapleSAT crashes on a formula without variables.
        let _ = emit(cube.queens().to_vec());
        return Ok(());
    }
    let formula = Formula::of_open(cube.rest().clone(), settings.amo)?;
    let mut backend = tuned(&formula, settings, stop)?;
    solve_and_block(puzzle, cube, group, formula.numbering(), &mut *backend, settings, emit)
}

/// Like [`completions`] of the whole puzzle, on a varisat that tells `pace` of its work. That may
/// hold it up, or end it with an error.
pub(crate) fn paced(
    puzzle: &Puzzle,
    group: &Group,
    settings: &Settings,
    pace: Pace,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    let whole = Cube::whole(OpenSquares::of(puzzle)?, group.clone());
    let formula = Formula::of_open(whole.rest().clone(), None)?;
    let mut solver = Varisat::paced(&formula, &settings.stop, pace)?;
    solve_and_block(puzzle, &whole, group, formula.numbering(), &mut solver, settings, emit)
}

/// The textbook loop: emits each completion of a cube, and blocks it with its images in `group`.
fn solve_and_block(
    puzzle: &Puzzle,
    cube: &Cube,
    group: &Group,
    numbering: &Numbering,
    backend: &mut dyn Backend,
    settings: &Settings,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    while let Some(queens) = next_queens(backend, numbering, puzzle, cube.queens(), settings)? {
        let images =
            group.members().iter().map(|g| queens.iter().map(|&queen| g.apply(queen, puzzle.n())));
        let clauses: Vec<_> = images.map(|image| numbering.blocking_clause(image)).collect();
        if emit(queens).is_break() || cube.rest().rows().is_empty() {
            break;
        }
        clauses.iter().for_each(|clause| backend.clause(clause));
        settings.monitor.add("blocking clauses", clauses.len() as u64);
        backend.status()?;
    }
    Ok(())
}

pub(crate) fn completion(puzzle: &Puzzle, settings: &Settings) -> Result<Completion> {
    let alone = Group::trivial(puzzle.n());
    let whole = Cube::whole(open_squares(puzzle, settings)?, alone.clone());
    let mut found = None;
    completions(puzzle, &whole, &alone, settings, &settings.stop, &mut |queens| {
        found = Some(queens);
        ControlFlow::Break(())
    })?;
    Ok(found)
}

pub(super) fn list(puzzle: &Puzzle, settings: &Settings, listing: &mut Listing) -> Result<()> {
    let (group, rows) = (listing.group(), puzzle.open_rows());
    let whole = Cube::whole(open_squares(puzzle, settings)?, group.clone());
    if !ROWS_WITH_CUBES.contains(&rows) {
        let emit = &mut |queens| listing.add_class(queens);
        return completions(puzzle, &whole, &group, settings, &settings.stop, emit);
    }
    // One solver slows down as blocking clauses pile up. A fresh one for each cube does not.
    let alone = Group::trivial(puzzle.n());
    let work = |cube: Cube, stop: &Stop, emit: Emit<_>| {
        completions(puzzle, &cube, &alone, settings, stop, emit)
    };
    let cubes = whole.cubes((rows as usize + 1) / 3);
    in_order(cubes, settings, work, &mut |queens| listing.add_if_leader(queens))
}
