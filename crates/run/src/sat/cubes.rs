//! Someone's own formula, cut into cubes: each is the formula once some squares are decided.
//!
//! Nothing is known about the clauses, so the cubes use no symmetry and cover every assignment, a row
//! with two queens or with none too. Only what the clauses themselves refute is dropped.

use nq_sat_board::{Direction, Square, Stop};
use nq_sat_encode::{ClauseList, Formula, Lit, Numbering, Var};
use nq_sat_rules::Shape;

use super::blocking::{Source, solve_and_block};
use super::{Propagator, loaded_solver};
use crate::task::Task;
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// A cube with no more open rows goes to the solver whole.
const ROWS_TO_SOLVE: usize = 7;

/// A cube with no more is one job for a thread.
const ROWS_OF_A_JOB: usize = ROWS_TO_SOLVE + 2;

/// A cube with more is cut only if it has a model. Propagation alone may see too late that it has none.
const ROWS_UNASKED: usize = ROWS_TO_SOLVE + 4;

struct Cube {
    /// What is left of the clauses, with no variable that has a value.
    formula: Formula,
    /// Those that stand, the givens among them.
    queens: Vec<Square>,
    /// Its part of the whole, for the progress.
    share: f64,
}

struct Cutter<'a> {
    task: &'a Task<'a>,
    settings: &'a Settings,
}

/// Gives `emit` the queens of each board, in an order that does not depend on the threads.
pub(super) fn list(
    task: &Task,
    formula: &Formula,
    settings: &Settings,
    emit: Emit<Vec<Square>>,
) -> Result<()> {
    let cutter = Cutter { task, settings };
    // The jobs are cut while others run, so they too must end once the listing has enough.
    let cutting = settings.stop.child(None);
    let has_no_variable = |given: &Square| formula.numbering().queen_on(*given).is_none();
    let queens = task.problem.givens().iter().copied().filter(has_no_variable).collect();
    let whole = Cube { formula: formula.clone(), queens, share: 1.0 };
    let jobs = cutter.down_to(ROWS_OF_A_JOB, whole, &cutting).map(|job| {
        let share = job.as_ref().map_or(0.0, |cube| cube.share);
        (job, share)
    });
    let work = |job: Result<Cube>, stop: &Stop, emit: Emit<Vec<Square>>| {
        let mut has_enough = false;
        for cube in cutter.down_to(ROWS_TO_SOLVE, job?, stop) {
            let source = cutter.source(&cube?);
            let mut solver = loaded_solver(&source.formula, settings, stop)?;
            solve_and_block(&source, &mut *solver, &settings.monitor, &mut |queens| {
                let flow = emit(queens);
                has_enough = flow.is_break();
                flow
            })?;
            if has_enough {
                break;
            }
        }
        Ok(())
    };
    in_order(jobs, settings, work, &mut |queens| {
        let flow = emit(queens);
        if flow.is_break() {
            cutting.request();
        }
        flow
    })
}

impl Cutter<'_> {
    fn source(&self, cube: &Cube) -> Source<'_> {
        Source::of_cube(cube.formula.clone(), self.task, &cube.queens)
    }

    /// The cubes of at most so many open rows that cover this one, depth first. An error is the last.
    fn down_to(&self, rows: usize, whole: Cube, stop: &Stop) -> impl Iterator<Item = Result<Cube>> {
        let mut stack = vec![whole];
        std::iter::from_fn(move || {
            while let Some(cube) = stack.pop() {
                let open = open_rows(cube.formula.numbering());
                if open.len() <= rows {
                    return Some(Ok(cube));
                }
                match self.cut(&cube, &open, stop) {
                    Ok(parts) => stack.extend(parts.into_iter().rev()),
                    Err(error) => {
                        stack.clear();
                        return Some(Err(error));
                    }
                }
            }
            None
        })
    }

    /// One cube for each square on which a row has its first queen, and one in which it has none.
    fn cut(&self, cube: &Cube, open: &[Vec<Lit>], stop: &Stop) -> Result<Vec<Cube>> {
        stop.check()?;
        if open.len() > ROWS_UNASKED {
            let mut solver = loaded_solver(&cube.formula, self.settings, stop)?;
            if self.source(cube).next_board(&mut *solver, &self.settings.monitor)?.is_none() {
                self.settings.monitor.advance(cube.share);
                return Ok(Vec::new());
            }
        }
        let Some(clauses) = cube.formula.list() else { return Ok(Vec::new()) };
        let mut propagator =
            Propagator::new(cube.formula.size().variables as usize, clauses.iter());
        let row = open.iter().min_by_key(|row| row.len()).map_or(&[][..], |row| row);
        let mut parts = Vec::new();
        for first in 0..=row.len() {
            let empty = row[..first].iter().map(|&square| !square);
            if propagator.assume(&Vec::from_iter(empty.chain(row.get(first).copied()))) {
                parts.push(rest(cube, clauses, &propagator, self.task.problem.shape())?);
            }
        }
        let share = cube.share / parts.len() as f64;
        parts.iter_mut().for_each(|part| part.share = share);
        Ok(parts)
    }
}

fn open_rows(numbering: &Numbering) -> Vec<Vec<Lit>> {
    numbering.lines(Direction::Row).collect()
}

/// The cube under the values of the propagator, with its variables numbered anew.
fn rest(cube: &Cube, clauses: &ClauseList, values: &Propagator, shape: Shape) -> Result<Cube> {
    let numbering = cube.formula.numbering();
    let mut renamed = vec![None; cube.formula.size().variables as usize];
    let (mut queens, mut open) = (cube.queens.clone(), Vec::new());
    for variable in numbering.variables() {
        let Some(square) = numbering.square(variable) else { continue };
        if values.implies(variable.positive()) {
            queens.push(square);
        } else if !values.implies(variable.negative()) {
            let name = Var::from_index(open.len());
            renamed[variable.index()] = Some(name);
            open.push((square, name));
        }
    }
    let (mut left, mut variables) = (ClauseList::default(), open.len());
    for clause in clauses.iter() {
        if clause.iter().any(|&literal| values.implies(literal)) {
            continue;
        }
        for &literal in clause.iter().filter(|&&literal| !values.implies(!literal)) {
            let name = renamed[literal.index()].get_or_insert_with(|| {
                variables += 1;
                Var::from_index(variables - 1)
            });
            left.add(name.lit(literal.is_positive()));
        }
        left.close(0);
    }
    let formula = Formula::of_list(Numbering::mapped(shape, open), left)?;
    Ok(Cube { formula, queens, share: 0.0 })
}
