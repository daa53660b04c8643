//! Someone's own formula, cut into pieces: each is the formula once some squares are decided.
//!
//! Nothing is known about the clauses, so the pieces use no symmetry and cover every assignment, a row
//! with two queens or with none too. Only what the clauses themselves refute is dropped.

use std::ops::ControlFlow;

use nq_sat_board::{Direction, Square, Stop};
use nq_sat_encode::{ClauseList, Formula, Lit, Numbering, Var};

use super::Propagator;
use super::blocking::{Source, solve_and_block};
use super::load::loaded_solver;
use crate::task::Task;
use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// A piece with no more open rows is one job for a thread. One with more is cut only if a solver finds
/// a model in it, since propagation may see far too late that it has none.
const ROWS_OF_A_JOB: usize = 10;

/// A job cuts on until so many are left.
const ROWS_TO_SOLVE: usize = 3;

/// Where little propagates, cutting is a blind search. So a job has only so many cuts, and more for each
/// board that they bring. After that the solver gets its pieces as they are.
const FIRST_CUTS: i64 = 2_000;
const CUTS_PER_BOARD: i64 = 50;
const CUTS_PER_SOLVER: i64 = 10;

struct Piece {
    /// What is left of the clauses, with no variable that has a value.
    formula: Formula,
    /// Those that stand, the givens among them.
    queens: Vec<Square>,
}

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
        Job { settings, stop, emit, cuts: FIRST_CUTS }.list(&mut cutter).map(drop)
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
        let row = cutter.row_to_cut(0).unwrap_or_default();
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
    fn list(&mut self, cutter: &mut Cutter) -> Result<ControlFlow<()>> {
        if self.cuts > 0
            && let Some(row) = cutter.row_to_cut(ROWS_TO_SOLVE)
        {
            self.cuts -= 1;
            return cutter.each_part(&row, |part| self.list(part));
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

/// A piece, with values for some more of its variables.
struct Cutter<'a> {
    task: &'a Task<'a>,
    piece: &'a Piece,
    clauses: &'a ClauseList,
    squares: Vec<(Square, Var)>,
    rows: Vec<Vec<Lit>>,
    values: Propagator,
}

impl<'a> Cutter<'a> {
    /// `None` if propagation refutes the piece.
    fn of(piece: &'a Piece, task: &'a Task) -> Option<Self> {
        let (clauses, numbering) = (piece.formula.list()?, piece.formula.numbering());
        let mut values = Propagator::new(piece.formula.size().variables as usize, clauses.iter());
        let squares = numbering.variables().filter_map(|it| Some((numbering.square(it)?, it)));
        let (squares, rows) = (squares.collect(), numbering.lines(Direction::Row).collect());
        values.assume(&[]).then_some(Self { task, piece, clauses, squares, rows, values })
    }

    /// The open squares of the row that has the fewest, if more rows than this have any.
    fn row_to_cut(&self, rows_to_leave: usize) -> Option<Vec<Lit>> {
        let is_open = |square: &&Lit| !self.values.is_set(square.var());
        let sizes = self.rows.iter().map(|row| (row.iter().filter(is_open).count(), row));
        let open: Vec<_> = sizes.filter(|&(size, _)| size > 0).collect();
        let (_, row) = open.iter().min_by_key(|(size, _)| size)?;
        (open.len() > rows_to_leave).then(|| row.iter().filter(is_open).copied().collect())
    }

    /// One part for each square on which a row has its first queen, and one in which it has none.
    fn each_part(
        &mut self,
        row: &[Lit],
        mut visit: impl FnMut(&mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        for &queen in row {
            let before = self.values.mark();
            if self.values.extend(&[queen]) && visit(self)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.values.undo_to(before);
            if !self.values.extend(&[!queen]) {
                return Ok(ControlFlow::Continue(()));
            }
        }
        visit(self)
    }

    /// The piece under these values, with its variables numbered anew.
    fn rest(&self) -> Result<Piece> {
        let mut renamed = vec![None; self.piece.formula.size().variables as usize];
        let (values, mut queens, mut open) = (&self.values, self.piece.queens.clone(), Vec::new());
        for &(square, variable) in &self.squares {
            if values.implies(variable.positive()) {
                queens.push(square);
            } else if !values.implies(variable.negative()) {
                let name = Var::from_index(open.len());
                renamed[variable.index()] = Some(name);
                open.push((square, name));
            }
        }
        let (mut left, mut variables) = (ClauseList::default(), open.len());
        for clause in self.clauses.iter() {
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
        let numbering = Numbering::mapped(self.task.puzzle.shape(), open);
        Ok(Piece { formula: Formula::of_list(numbering, left)?, queens })
    }
}
