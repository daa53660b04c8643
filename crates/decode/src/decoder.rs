//! From a model to a verified solution.

use nq_sat_board::{Placement, Puzzle, Solution, verify};
use nq_sat_encode::{Numbering, TooLarge};

use crate::{DecodeError, Model};

/// Decodes the models of one puzzle's formula.
#[derive(Clone, Debug)]
pub struct Decoder {
    puzzle: Puzzle,
    numbering: Numbering,
}

impl Decoder {
    /// A decoder for the plain numbering, or for the compact one.
    pub fn new(puzzle: Puzzle, compact: bool) -> Result<Self, TooLarge> {
        Ok(Self { numbering: Numbering::new(&puzzle, compact)?, puzzle })
    }

    /// The puzzle that the models must solve.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The board of a model. It is an error if that is not a solution.
    pub fn decode(&self, model: &Model) -> Result<Solution, DecodeError> {
        let queens = model.queens(&self.numbering, self.puzzle.givens())?;
        verify(&self.puzzle, &Placement::new(queens)).map_err(|fault| model.is_no_solution(fault))
    }
}
