//! The loop that nq-sat is about: solve, verify the board, add a clause that blocks it, and solve again.

use nq_sat_board::{Plain, Solution, Square};
use nq_sat_decode::Decoder;
use nq_sat_encode::{Formula, Lit};

use super::backend::Backend;
use crate::instance::board_of;
use crate::task::Task;
use crate::threads::Emit;
use crate::{Monitor, Result};

/// The three things that the loop needs: clauses for a solver, a way from a model to a verified board,
/// and clauses that block a board.
pub(crate) struct Source<'a> {
    pub(crate) formula: &'a Formula,
    decoder: Decoder<'a>,
    task: &'a Task<'a>,
}

impl<'a> Source<'a> {
    /// The formula is of what is left of the task once `placed` stand too.
    pub(crate) fn new(formula: &'a Formula, task: &'a Task, placed: &[Square]) -> Self {
        let decoder = Decoder::new(task.puzzle, formula.numbering()).after(placed);
        Self { formula, decoder, task }
    }

    /// For a part of someone's own formula, in which a given stands only if the clauses say so.
    pub(super) fn of_piece(formula: &'a Formula, task: &'a Task, queens: &[Square]) -> Self {
        let source = Self::new(formula, task, &[]);
        Self { decoder: source.decoder.after_only(queens), ..source }
    }

    /// The board of the solver's next model. A false model of our formula is blamed on the solver.
    pub(crate) fn next_board(
        &self,
        solver: &mut dyn Backend,
        monitor: &Monitor,
    ) -> Result<Option<Solution>> {
        monitor.add("solver calls", 1);
        let Some(model) = solver.model()? else { return Ok(None) };
        if self.formula.list().is_some() {
            return board_of(&model, &self.decoder, self.task.puzzle).map(Some);
        }
        self.decoder.board(&model).map(Some).map_err(|fault| {
            let fault = fault.describe(&Plain(self.task.puzzle.regions()));
            solver.blame(format!("gave a model that is not a solution: {fault}"))
        })
    }

    /// One clause against the board, and one against each image that the listing adds by itself.
    fn blocking_clauses(&self, queens: &[Square]) -> Vec<Vec<Lit>> {
        let images = self.task.images(queens).into_iter();
        images.map(|image| self.formula.blocking_clause(image)).collect()
    }
}

/// Gives `found` the queens of one board of each class. The solver has the formula of the source.
pub(super) fn solve_and_block(
    source: &Source,
    solver: &mut dyn Backend,
    monitor: &Monitor,
    found: Emit<Vec<Square>>,
) -> Result<()> {
    while let Some(board) = source.next_board(solver, monitor)? {
        let queens: Vec<_> = board.queens().collect();
        let clauses = source.blocking_clauses(&queens);
        // With no queen left to place there is no other board, and no literal to block this one.
        if found(queens).is_break() || clauses[0].is_empty() {
            break;
        }
        for clause in &clauses {
            solver.clause(clause);
        }
        monitor.add("blocking clauses", clauses.len() as u64);
        solver.status()?;
    }
    Ok(())
}
