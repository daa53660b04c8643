//! Someone's own formula, cut into pieces: each is the formula once some squares are decided.
//!
//! Cutting goes on to single boards where propagation is strong, and a solver gets the pieces where it is weak.
//! Nothing is known about the clauses, so the pieces use no symmetry and cover every assignment, a row
//! with two queens or with none too. Only what the clauses themselves refute is dropped.

use std::ops::ControlFlow;

use nq_sat_board::{Direction, Square, Stop};
use nq_sat_encode::Formula;

use super::blocking::{Source, solve_and_block};
use super::cutter::{Cutter, Piece};
use super::load::loaded_solver;
use super::values::Values;
use crate::task::Task;
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// A piece with no more open rows is one job for a thread. One with more is cut only if a solver finds
/// a model in it, since propagation may see far too late that it has none.
const ROWS_OF_A_JOB: usize = 11;

/// Where little propagates, cutting is a blind search. So a job has only so many cuts, and more for each
/// board that they bring. After that the solver gets its pieces as they are.
const FIRST_CUTS: i64 = 2_000;
const CUTS_PER_BOARD: i64 = 50;
const CUTS_PER_SOLVER: i64 = 10;

/// Gives `emit` the queens of each board, in an order that does not depend on the threads.
pub(super) fn list(
    task: &Task,
    formula: &Formula,
    settings: &Settings,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    let has_no_variable = |given: &Square| formula.numbering().queen_on(*given).is_none();
    let queens = task.puzzle.givens().iter().copied().filter(has_no_variable).collect();
    // Jobs are cut while others run, and that too must end once the listing has enough.
    let cutting = settings.stop.child(None);
    let work = |piece: Result<Piece>, stop: &Stop, emit: Emit<Vec<Square>>| {
        let piece = piece?;
        let Some(mut cutter) = Cutter::of(&piece, task) else { return Ok(()) };
        let mut job = Job { settings, stop, emit, cuts: FIRST_CUTS };
        match cutter.on_masks() {
            Some(mut cutter) => job.list(&mut cutter).map(drop),
            None => job.list(&mut cutter).map(drop),
        }
    };
    let jobs = jobs(Piece { formula: formula.clone(), queens }, task, settings, &cutting);
    in_order(jobs, settings, work, &mut |queens| {
        let flow = emit(queens);
        if flow.is_break() {
            cutting.request();
        }
        flow
    })
}

/// The pieces that cover the whole, depth first, each with its fraction. An error is the last.
fn jobs(
    whole: Piece,
    task: &Task,
    settings: &Settings,
    stop: &Stop,
) -> impl Iterator<Item = (Result<Piece>, f64)> {
    let mut stack = vec![(whole, 1.0)];
    std::iter::from_fn(move || {
        while let Some((piece, fraction)) = stack.pop() {
            if piece.formula.numbering().lines(Direction::Row).count() <= ROWS_OF_A_JOB {
                return Some((Ok(piece), fraction));
            }
            match parts(&piece, task, settings, stop) {
                Ok(parts) => {
                    let fraction = fraction / parts.len() as f64;
                    stack.extend(parts.into_iter().rev().map(|part| (part, fraction)));
                }
                Err(error) => {
                    stack.clear();
                    return Some((Err(error), 0.0));
                }
            }
        }
        None
    })
}

fn parts(piece: &Piece, task: &Task, settings: &Settings, stop: &Stop) -> Result<Vec<Piece>> {
    let source = Source::of_piece(&piece.formula, task, &piece.queens);
    let model = source
        .next_board(&mut *loaded_solver(&piece.formula, settings, stop)?, &settings.monitor)?;
    let mut parts = Vec::new();
    if let Some(mut cutter) = model.and_then(|_| Cutter::of(piece, task)) {
        let row = cutter.row_to_cut().unwrap_or_default();
        let _ = cutter.each_part(&row, |cutter| {
            parts.push(cutter.rest()?);
            Ok(ControlFlow::Continue(()))
        })?;
    }
    Ok(parts)
}

struct Job<'a> {
    settings: &'a Settings,
    stop: &'a Stop,
    emit: Emit<'a, Vec<Square>>,
    /// How many are left.
    cuts: i64,
}

impl Job<'_> {
    fn list(&mut self, cutter: &mut Cutter<impl Values>) -> Result<ControlFlow<()>> {
        match cutter.row_to_cut() {
            Some(row) if self.cuts > 0 => {
                self.cuts -= 1;
                return cutter.each_part(&row, |part| self.list(part));
            }
            Some(_) => {}
            // To start a solver takes a hundred times as long as to see that this is a model.
            None => {
                if let Some(queens) = cutter.solution() {
                    self.stop.check()?;
                    self.cuts += CUTS_PER_BOARD;
                    return Ok((self.emit)(queens));
                }
            }
        }
        self.cuts -= CUTS_PER_SOLVER;
        let Piece { formula, queens } = cutter.rest()?;
        let mut solver = loaded_solver(&formula, self.settings, self.stop)?;
        let (source, mut flow) =
            (Source::of_piece(&formula, cutter.task, &queens), ControlFlow::Continue(()));
        solve_and_block(&source, &mut *solver, &self.settings.monitor, &mut |queens| {
            self.cuts += CUTS_PER_BOARD;
            flow = (self.emit)(queens);
            flow
        })?;
        Ok(flow)
    }
}
