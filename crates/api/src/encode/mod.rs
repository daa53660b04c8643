//! What [`encode()`](crate::encode()) takes and gives.

pub(crate) mod job;

pub use job::{Encoded, Language, formula_notes, projection_note};
pub use nq_sat_encode::{Amo, Card, Formula, Lit, Projection, Var};
