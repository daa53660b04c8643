//! The formula that a solver was given, as far as it is known.

use std::sync::Arc;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_decode::{Decoder, Model};
use nq_sat_encode::{Formula, Numbering};
use nq_sat_run::{Cause, Error, Instance, OwnFormula, Result};

use crate::own::clauses::literal;
use crate::read::input::Input;

/// Which variable is which square, and what puzzle the boards must solve.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub(super) puzzle: Puzzle,
    pub(super) numbering: Numbering,
    /// What a model that is not a solution says about them.
    pub(super) doubt: Cause,
    pub(super) solved: Solved,
}

impl Numbered {
    /// The numbering of someone's own formula.
    pub fn by_own(own: &OwnFormula) -> Self {
        let numbered = Self::by_formula(own.puzzle().clone(), own.formula());
        Self { doubt: Cause::ModelOfOwnFormula, solved: Solved::Own(own.clone()), ..numbered }
    }

    pub(crate) fn header(&self) -> (Puzzle, Numbering) {
        (self.puzzle().clone(), self.numbering.clone())
    }

    /// The numbering of this formula of the puzzle.
    pub fn by_formula(puzzle: Puzzle, formula: &Formula) -> Self {
        Self {
            puzzle,
            numbering: formula.numbering().clone(),
            doubt: Cause::Other,
            solved: Solved::Ours,
        }
    }

    /// The empty board of size n, with square (r, c), from 1, as variable (r − 1)·n + c.
    ///
    /// # Errors
    /// If n is no size, or has too many squares to number.
    pub fn plainly(n: u32) -> Result<Self> {
        let puzzle = Puzzle::empty(n)?;
        let numbering = Numbering::new(&puzzle, false)?;
        Ok(Self { puzzle, numbering, doubt: Cause::ModelOfPlainBoard, solved: Solved::Unknown })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn decoder(&self) -> Decoder<'_> {
        Decoder::new(&self.puzzle, &self.numbering)
    }

    /// The verified board of a model in DIMACS literals. A variable that it leaves out is false.
    ///
    /// # Errors
    /// If the literals are no model, or the board is no solution.
    pub fn board(&self, model: &[i64]) -> Result<Solution> {
        let model = model.strip_suffix(&[0]).unwrap_or(model).iter();
        let literals = model.map(|&number| literal(number, || "the model".into()));
        Model::of(literals.collect::<Result<_>>()?)
            .and_then(|model| self.decoder().read(&model))
            .map_err(|error| Error::refused(error.cause()))
    }

    pub(super) fn by_model(model: &Model, answer: &Input) -> Result<Self> {
        let Some(n) = model.board_size() else {
            let why = "the model does not list exactly n * n variables, so the size is unknown";
            return Err(Error::Refused(Cause::NoModelSize, format!("{}: {why}", answer.name)));
        };
        Ok(Self { doubt: Cause::ModelOfGuessedSize(n), ..Self::plainly(n)? })
    }
}

/// What the solver has solved.
#[derive(Clone, Debug)]
pub(super) enum Solved {
    /// Anything in this numbering.
    Unknown,
    /// Our own formula of the puzzle.
    Ours,
    /// A text with our header, to which someone may have added.
    Text(Arc<Input>),
    /// Someone's own clauses.
    Own(OwnFormula),
}
