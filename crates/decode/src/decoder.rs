//! From a model to a verified board.

use nq_sat_board::{Fault, Plain, Puzzle, Solution, Square};
use nq_sat_encode::{Numbering, Var};

use crate::{DecodeError, Model};

/// Decodes the models of one formula.
#[derive(Clone, Debug)]
pub struct Decoder<'a> {
    puzzle: &'a Puzzle,
    numbering: &'a Numbering,
    /// The queens that every board has, and that have no variable.
    placed: Vec<Square>,
}

impl<'a> Decoder<'a> {
    /// A decoder for a formula of the puzzle that has this numbering.
    pub fn new(puzzle: &'a Puzzle, numbering: &'a Numbering) -> Self {
        let has_no_variable =
            |given: &Square| numbering.layout().is_none() && numbering.queen_on(*given).is_none();
        let placed = puzzle.givens().iter().copied().filter(has_no_variable).collect();
        Self { puzzle, numbering, placed }
    }

    /// The decoder for a formula of what is left once these queens stand too.
    pub fn after(mut self, queens: &[Square]) -> Self {
        self.placed.extend(queens);
        self
    }

    /// The decoder for which just these queens stand without a variable, whatever is given.
    pub fn after_only(self, queens: &[Square]) -> Self {
        Self { placed: queens.to_vec(), ..self }
    }

    /// The queens of a model, whatever rules they break.
    pub fn queens(&self, true_variables: &[Var]) -> Vec<Square> {
        let mut queens = self.numbering.queens(true_variables);
        queens.extend(&self.placed);
        queens
    }

    /// The board with a queen on the square of each true variable.
    ///
    /// # Errors
    /// The first rule that this board breaks.
    pub fn board(&self, true_variables: &[Var]) -> Result<Solution, Fault> {
        self.puzzle.verify(&self.queens(true_variables))
    }

    /// The board of a model that a solver printed.
    ///
    /// # Errors
    /// If the model is cut short, or is no solution.
    pub fn read(&self, model: &Model) -> Result<Solution, DecodeError> {
        model.check_whole(self.numbering.highest())?;
        let names = Plain(self.puzzle.regions());
        let board = self.board(model.true_variables());
        board.map_err(|fault| model.is_no_solution(fault.describe(&names)))
    }
}
