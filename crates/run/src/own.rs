//! Someone's own formula, which a job solves in place of ours.

use std::sync::Arc;

use nq_sat_board::Square;
use nq_sat_decode::Decoder;
use nq_sat_encode::{ClauseList, Formula, Numbering, Var};
use nq_sat_rules::{Board, Breach, Problem};

use crate::{Error, Result, Varisat};

/// Clauses that are meant to state a problem, for [`Settings::formula`](crate::Settings::formula).
/// Nothing is taken on trust: a model that is no solution is [`Error::FalseModel`].
#[derive(Clone, Debug)]
pub struct OwnFormula {
    parts: Arc<Parts>,
    /// The encodings that our header names in it, such as `ladder+totalizer`, or nothing.
    pub encoding: String,
}

#[derive(Debug)]
struct Parts {
    problem: Problem,
    formula: Formula,
}

/// A model of someone's own formula that is no solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FalseModel {
    /// What it should have solved.
    pub problem: Problem,
    /// Its queens.
    pub queens: Vec<Square>,
    /// A rule that they break.
    pub breach: Breach,
}

impl OwnFormula {
    #[doc(hidden)]
    pub fn new(problem: Problem, numbering: Numbering, clauses: ClauseList) -> Result<Self> {
        let formula = Formula::of_list(numbering, clauses)?;
        // Every solver has tables up to the highest variable, however few are used.
        Varisat::check_memory(formula.size())?;
        Ok(Self { parts: Arc::new(Parts { problem, formula }), encoding: String::new() })
    }

    /// The problem that its models must solve.
    pub fn problem(&self) -> &Problem {
        &self.parts.problem
    }

    /// The clauses alone.
    pub fn clauses(&self) -> &ClauseList {
        self.parts.formula.list().expect("the formula was made of a list")
    }

    /// The clauses, with their numbering and their size.
    pub fn formula(&self) -> &Formula {
        &self.parts.formula
    }
}

/// The verified board of a model of someone's own formula.
pub(crate) fn board_of(model: &[Var], decoder: &Decoder<&Problem>) -> Result<Board<'static>> {
    decoder.board(model).map_err(|breach| {
        let (problem, queens) = (decoder.problem().clone(), decoder.queens(model));
        Error::FalseModel(Box::new(FalseModel { problem, queens, breach }))
    })
}
