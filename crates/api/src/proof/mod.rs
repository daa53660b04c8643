//! Proofs that an outside checker can verify: that there is no solution, or no other than those counted.

pub(crate) mod certificate;
mod folder;

pub use folder::{certify_count_in, solve_with_proof_in};
pub use nq_sat_run::{ProofFormat, solve_with_proof};
