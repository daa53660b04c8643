//! One assignment, as a solver printed it.

use std::fmt::Display;

use nq_sat_encode::{Lit, Var};

use crate::DecodeError;

/// An assignment that does not contradict itself. A variable that it leaves out is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    line: usize,
    true_variables: Vec<Var>,
    /// How many variables it lists, and the DIMACS number of the highest.
    listed: usize,
    highest: usize,
    /// Without its closing 0, every variable that it lists.
    unclosed: Option<Vec<Var>>,
}

impl Model {
    /// The model that has these literals.
    ///
    /// # Errors
    /// If a variable is both true and false.
    pub fn of(mut literals: Vec<Lit>) -> Result<Self, DecodeError> {
        Self::new(1, &mut literals, true)
    }

    /// Empties `literals` into a model that starts on `line`.
    pub(crate) fn new(
        line: usize,
        literals: &mut Vec<Lit>,
        closed: bool,
    ) -> Result<Self, DecodeError> {
        literals.sort_unstable();
        literals.dedup();
        if let Some(pair) = literals.windows(2).find(|pair| pair[0].var() == pair[1].var()) {
            let cause = format!("the model has variable {} both true and false", pair[0].var());
            return Err(DecodeError::new(line, cause));
        }
        // Who lists only the true variables ends anywhere. If one is missing, the board shows it.
        let is_true_only =
            literals.len() > 1 && literals.iter().all(|literal| literal.is_positive());
        let model = Self {
            line,
            true_variables: literals.iter().filter(|l| l.is_positive()).map(|l| l.var()).collect(),
            listed: literals.len(),
            highest: literals.last().map_or(0, |literal| literal.index() + 1),
            unclosed: (!closed && !is_true_only)
                .then(|| literals.iter().map(|literal| literal.var()).collect()),
        };
        literals.clear();
        Ok(model)
    }

    /// The variables that are true, in order.
    pub fn true_variables(&self) -> &[Var] {
        &self.true_variables
    }

    /// The n for which the model lists exactly the variables 1 to n², if there is one.
    pub fn board_size(&self) -> Option<u32> {
        let n = self.listed.isqrt();
        (n > 0 && n * n == self.listed && self.listed == self.highest).then_some(n as u32)
    }

    pub(crate) fn is_no_solution(&self, why: impl Display) -> DecodeError {
        DecodeError::new(self.line, format!("the model is not a solution: {why}"))
    }

    /// Checks that the model was not cut short before the last of the first `squares` variables.
    /// The closing 0 alone cannot tell, since z3 writes none.
    pub(crate) fn check_whole(&self, squares: usize) -> Result<(), DecodeError> {
        match (&self.unclosed, squares.checked_sub(1)) {
            (Some(listed), Some(last))
                if listed.binary_search_by_key(&last, |v| v.index()).is_err() =>
            {
                let cause =
                    format!("the model is cut short: no closing 0, and no variable {squares}");
                Err(DecodeError::new(self.line, cause))
            }
            _ => Ok(()),
        }
    }
}
