//! Some of a formula's clauses in a solver.

use std::collections::HashMap;

use nq_sat_board::Stop;
use nq_sat_encode::{ClauseSink, Lit, Size, Var};
use nq_sat_run::{Effort, Varisat};

use crate::ask::Result;

/// The solver numbers variables as they come, so gaps in the file's numbers cost nothing.
pub(super) struct Loaded {
    pub(super) solver: Varisat<'static>,
    pub(super) variables: HashMap<Var, Lit>,
}

impl Loaded {
    pub(super) fn new<'a>(
        clauses: impl Iterator<Item = &'a [Lit]>,
        stop: &Stop,
        effort: Effort,
    ) -> Result<Self> {
        let mut loaded = Self {
            solver: Varisat::new(Size::default(), stop, effort)?,
            variables: HashMap::new(),
        };
        for (index, clause) in clauses.enumerate() {
            if index % 4_096 == 0 {
                stop.check()?;
            }
            let clause = loaded.literals(clause.iter().copied());
            loaded.solver.clause(&clause);
        }
        Ok(loaded)
    }

    /// The solver's names for literals of the file.
    pub(super) fn literals(&mut self, literals: impl IntoIterator<Item = Lit>) -> Vec<Lit> {
        let own = |literal: Lit| {
            *self.variables.entry(literal.var()).or_insert_with(|| self.solver.new_variable())
                ^ literal.is_negative()
        };
        literals.into_iter().map(own).collect()
    }

    /// Which of the solver's literals hold in the last model.
    pub(super) fn model(&self) -> impl Fn(Lit) -> bool + use<> {
        let model = self.solver.true_variables();
        move |literal| model.binary_search(&literal.var()).is_ok() == literal.is_positive()
    }
}
