//! What a job works on: a puzzle, or someone's own formula of one.

use std::fmt::Debug;
use std::sync::Arc;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_decode::Decoder;
use nq_sat_encode::{CannotEncode, ClauseList, EncodeOptions, Formula, Numbering, Var};

use crate::{Error, FalseModel, Result, Varisat};

/// A [`Puzzle`] or an [`OwnFormula`]. The jobs that solve, list, count, prove and trace take either.
pub trait Instance: Debug + Send + Sync {
    /// What every answer must solve.
    fn puzzle(&self) -> &Puzzle;

    /// The clauses to solve in place of ours.
    fn own_formula(&self) -> Option<&OwnFormula>;
}

/// Clauses that are meant to state a puzzle. Its solutions are their models, so they need a SAT solver.
/// Nothing is taken on trust: a model that is not a solution is [`Error::FalseModel`].
#[derive(Clone, Debug)]
pub struct OwnFormula {
    parts: Arc<(Puzzle, Formula)>,
    /// The encodings that our header names in it, such as `ladder+totalizer`, or nothing.
    pub encoding: String,
    /// What that header says that `encode` was given, if its numbering is the one in use.
    pub encoded_as: Option<Arc<(Puzzle, EncodeOptions)>>,
    /// Which variable is which square, in words, or nothing.
    pub numbering: String,
}

impl Instance for Puzzle {
    fn puzzle(&self) -> &Puzzle {
        self
    }

    fn own_formula(&self) -> Option<&OwnFormula> {
        None
    }
}

impl Instance for OwnFormula {
    fn puzzle(&self) -> &Puzzle {
        &self.parts.0
    }

    fn own_formula(&self) -> Option<&OwnFormula> {
        Some(self)
    }
}

impl OwnFormula {
    /// Clauses whose numbering is known.
    ///
    /// # Errors
    /// If they are past a limit, or the puzzle does not say how many queens it takes.
    pub fn new(puzzle: Puzzle, numbering: Numbering, clauses: ClauseList) -> Result<Self> {
        puzzle.queens().ok_or(CannotEncode::NeedsQueens)?;
        let formula = Formula::of_list(numbering, clauses)?;
        // Every solver has tables up to the highest variable, however few are used.
        Varisat::check_memory(formula.size())?;
        let (encoding, encoded_as, numbering) = Default::default();
        Ok(Self { parts: Arc::new((puzzle, formula)), encoding, encoded_as, numbering })
    }

    /// The clauses alone.
    pub fn clauses(&self) -> &ClauseList {
        self.formula().list().expect("the formula was made of a list")
    }

    /// The clauses, with their numbering and their size.
    pub fn formula(&self) -> &Formula {
        &self.parts.1
    }
}

/// The verified board of a model of someone's own formula.
pub(crate) fn board_of(model: &[Var], decoder: &Decoder, puzzle: &Puzzle) -> Result<Solution> {
    decoder.board(model).map_err(|fault| {
        let (puzzle, queens) = (puzzle.clone(), decoder.queens(model));
        Error::FalseModel(Box::new(FalseModel { name: None, puzzle, queens, fault }))
    })
}
