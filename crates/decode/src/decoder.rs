//! From a model to a verified board.

use std::borrow::Borrow;

use nq_sat_board::{Placement, Puzzle, Solution, Square, verify};
use nq_sat_encode::{Numbering, TooLarge, Var};
use nq_sat_rules::{Board, Breach, Plain, Problem};

use crate::{DecodeError, Model};

/// Decodes the models of one formula.
///
/// `P` is what the boards must solve: a [`Problem`] under any rules, owned or borrowed, or a classic
/// [`Puzzle`], whose boards are [`Solution`]s.
#[derive(Clone, Debug)]
pub struct Decoder<P = Puzzle> {
    problem: P,
    numbering: Numbering,
    /// The queens that every board has, and that have no variable.
    placed: Vec<Square>,
}

impl<P> Decoder<P> {
    /// Which variable is which square.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The decoder for a formula of what is left once these queens stand too.
    pub fn after(mut self, queens: &[Square]) -> Self {
        self.placed.extend(queens);
        self
    }

    /// The decoder for which just these queens stand without a variable, whatever is given.
    #[doc(hidden)]
    pub fn after_only(self, queens: &[Square]) -> Self {
        Self { placed: queens.to_vec(), ..self }
    }

    /// The queens of a model, whatever rules they break.
    pub fn queens(&self, true_variables: &[Var]) -> Vec<Square> {
        let found = true_variables.iter().filter_map(|&variable| self.numbering.square(variable));
        found.chain(self.placed.iter().copied()).collect()
    }
}

impl<P: Borrow<Problem>> Decoder<P> {
    /// A decoder for a formula of the problem that has this numbering.
    pub fn of(problem: P, numbering: Numbering) -> Self {
        let placed = without_variables(problem.borrow().givens(), &numbering);
        Self { problem, numbering, placed }
    }

    /// The problem that the boards must solve.
    pub fn problem(&self) -> &Problem {
        self.problem.borrow()
    }

    /// The board with a queen on the square of each true variable.
    ///
    /// # Errors
    /// The first rule that this board breaks.
    pub fn board(&self, true_variables: &[Var]) -> Result<Board<'static>, Breach> {
        self.problem().verify(self.queens(true_variables))
    }

    /// The board of a model that a solver printed.
    ///
    /// # Errors
    /// If the model is cut short, or is no solution.
    pub fn read(&self, model: &Model) -> Result<Board<'static>, DecodeError> {
        model.check_whole(self.numbering.highest())?;
        let names = Plain(self.problem().regions());
        let board = self.board(model.true_variables());
        board.map_err(|breach| model.is_no_solution(breach.describe(&names)))
    }
}

impl Decoder<Puzzle> {
    /// A decoder for the plain numbering of a classic puzzle, or for the compact one.
    ///
    /// # Errors
    /// If the puzzle has too many squares to number.
    pub fn new(puzzle: Puzzle, compact: bool) -> Result<Self, TooLarge> {
        let numbering = Numbering::new(&puzzle, compact)?;
        let placed = without_variables(puzzle.givens(), &numbering);
        Ok(Self { problem: puzzle, numbering, placed })
    }

    /// The puzzle that the models must solve.
    pub fn puzzle(&self) -> &Puzzle {
        &self.problem
    }

    /// The solution in a model that a solver printed.
    ///
    /// # Errors
    /// If the model is cut short, or is no solution.
    pub fn decode(&self, model: &Model) -> Result<Solution, DecodeError> {
        model.check_whole(self.numbering.highest())?;
        let placement = Placement::new(self.queens(model.true_variables()));
        verify(&self.problem, &placement).map_err(|fault| model.is_no_solution(fault))
    }
}

fn without_variables(givens: &[Square], numbering: &Numbering) -> Vec<Square> {
    givens.iter().copied().filter(|&given| numbering.queen_on(given).is_none()).collect()
}
