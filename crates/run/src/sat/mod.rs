//! The sat engine: the formula, on varisat or an outside solver.

use std::io::Write;

use nq_sat_board::{Classic, Direction, OpenSquares, Piece, Solution, Square, Stop};
use nq_sat_encode::{Formula, Lit, Size};

use crate::listing::Listing;
use crate::task::{Class, Completion, ROWS_WITH_PIECES, Task};
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

use backend::Backend;
use blocking::solve_and_block;
use load::loaded_solver;
use outside::Outside;

mod backend;
mod blocking;
mod command;
mod cutter;
mod encoder;
#[cfg(unix)]
mod family;
mod keeper;
mod load;
mod masks;
mod outside;
mod pieces;
mod propagator;
mod shuffled;
mod statistics;
mod values;
mod varisat;

pub(crate) use self::varisat::Pace;
pub use self::varisat::{Effort, Varisat};
pub(crate) use blocking::Source;
pub use command::SolverCommand;
pub use encoder::EncoderCommand;
pub(crate) use load::untuned;
pub use propagator::Propagator;

/// The board of the first model, or the least of its images.
pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Option<Solution>> {
    let formula = formula(task, settings)?;
    let source = Source::new(&formula, task, &[]);
    let mut solver = loaded_solver(source.formula, settings, &settings.stop)?;
    let Some(board) = source.next_board(&mut *solver, &settings.monitor)? else { return Ok(None) };
    task.verify(&task.group.class_of(&Vec::from_iter(board.queens()))[0]).map(Some)
}

pub(crate) fn list(task: &Task, settings: &Settings, listing: &mut Listing) -> Result<()> {
    if let Some(own) = task.formula {
        let formula = own.formula().with_squares()?;
        let rows = formula.numbering().lines(Direction::Row).count() as u32;
        // An outside solver would be started for each of thousands of pieces.
        let suits = task.puzzle.has_one_queen_a_row() && settings.solver.is_none();
        if suits && ROWS_WITH_PIECES.contains(&rows) {
            return pieces::list(task, &formula, settings, &mut |queens| listing.add(&[queens]));
        }
    } else if let Some(puzzle) = task.puzzle.classic()
        && ROWS_WITH_PIECES.contains(&puzzle.open_rows())
    {
        let whole = Piece::whole(OpenSquares::of(puzzle)?, task.group.clone());
        return list_pieces(task, whole, settings, &mut |queens| {
            listing.add(&task.class_led_by(queens))
        });
    }
    // Where the task uses no symmetry, as for `all 8`, a class is one board.
    let formula = formula(task, settings)?.with_squares()?;
    let source = Source::new(&formula, task, &[]);
    let mut solver = loaded_solver(source.formula, settings, &settings.stop)?;
    solve_and_block(&source, &mut *solver, &settings.monitor, &mut |queens| {
        listing.add(&task.group.class_of(&queens))
    })
}

/// One solver slows down as blocking clauses pile up. A fresh one for each piece does not.
fn list_pieces(
    task: &Task,
    whole: Piece,
    settings: &Settings,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    // The pieces have broken the symmetry, and the images of a board lie in other pieces.
    let alone = Task::without_symmetry(task.puzzle);
    let depth = (task.classic()?.open_rows() as usize + 1) / 3;
    let work = |piece: Piece, stop: &Stop, emit: Emit<_>| {
        let formula = Formula::of_open(piece.rest().clone(), settings.amo)?;
        let source = Source::new(&formula, &alone, piece.queens());
        let mut solver = loaded_solver(source.formula, settings, stop)?;
        solve_and_block(&source, &mut *solver, &settings.monitor, emit)
    };
    in_order(whole.pieces(depth), settings, work, emit)
}

/// Emits each class, from a varisat that tells `pace` of its work. That may hold it up, or end it.
pub(crate) fn paced(task: &Task, settings: &Settings, pace: Pace, emit: Emit<Class>) -> Result<()> {
    let formula = formula(task, settings)?;
    let source = Source::new(&formula, task, &[]);
    let mut solver = Varisat::paced(source.formula, &settings.stop, pace)?;
    solve_and_block(&source, &mut solver, &settings.monitor, &mut |queens| {
        emit(task.group.class_of(&queens))
    })
}

/// The queens of varisat's first model, for a task whose constraints no verifier may know.
pub(crate) fn unverified(
    task: &Task,
    settings: &Settings,
    pace: Option<Pace>,
) -> Result<Completion> {
    let formula = formula(task, settings)?;
    let mut solver = match pace {
        Some(pace) => Varisat::paced(&formula, &settings.stop, pace)?,
        None => Varisat::tuned(&formula, &settings.stop, Effort::of(settings), None)?,
    };
    settings.monitor.add("solver calls", 1);
    Ok(solver.model()?.map(|model| formula.numbering().queens(&model)))
}

/// A board, or else the solver's own proof that the formula with more clauses has no model.
pub(crate) fn prove_outside(
    source: &Source,
    more: &[Vec<Lit>],
    command: &SolverCommand,
    settings: &Settings,
    proof: &mut dyn Write,
) -> Result<Option<Solution>> {
    let mut solver = Outside::new(command, source.formula, &settings.stop, &settings.monitor)?;
    source.formula.emit_with(more, &mut solver)?;
    let found = source.next_board(&mut solver, &settings.monitor)?;
    if found.is_none() {
        solver.copy_proof(settings.proof_format, proof)?;
    }
    Ok(found)
}

/// The caller's formula, or else that of what the givens leave open.
pub(crate) fn formula(task: &Task, settings: &Settings) -> Result<Formula> {
    if let Some(own) = task.formula {
        return Ok(own.formula().clone());
    }
    Ok(match task.puzzle.classic() {
        Some(puzzle) => Formula::of_open(open_squares(puzzle, settings)?, settings.amo)?,
        None => Formula::of_system(task.system(), settings.amo, settings.card)?,
    })
}

/// The open squares, unless their formula is sure to pass a limit: listing them takes a while.
fn open_squares(puzzle: Classic, settings: &Settings) -> Result<OpenSquares> {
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
