//! Someone's own formula, as an [`Instance`](crate::Instance) for the jobs.

pub(crate) mod clauses;
mod encoder;
mod read;

pub use clauses::{add_clause, clauses_of};
pub use encoder::{Encoder, Written};
pub use nq_sat_encode::ClauseList;
pub use nq_sat_run::OwnFormula;
pub use read::{
    FormulaOptions, ReadFormula, check_orientation, draw_false_model, formula_of_clauses,
    is_formula, read_formula,
};
