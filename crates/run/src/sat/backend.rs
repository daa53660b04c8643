//! What the blocking loop needs of a solver.

use nq_sat_encode::{ClauseSink, Var};

use crate::{Error, Result};

/// A solver that takes more clauses between its calls: varisat, or an outside one.
pub(crate) trait Backend: ClauseSink {
    /// The true variables of a model, or `None` if there is none.
    fn model(&mut self) -> Result<Option<Vec<Var>>>;

    /// The error for a model that turned out to be false.
    fn blame(&self, cause: String) -> Error;
}
