//! Counts pieces of an n-queens count on a GPU, with the subtotals that the CPU gives them.
//!
//! It serves `nq-sat-run`, whose feature `gpu` adds the journal and the CPU's checks, and has no stable
//! interface of its own. From the search engine it takes the pieces and the symmetries, and nothing that
//! counts. `kernel` explains the rest.

mod card;
mod count;
mod dispatch;
mod error;
mod job;
mod kernel;
mod pace;
mod turns;

pub use {card::Card, count::GpuCounter, error::Error, job::MAX_N};

use error::Result;

#[cfg(test)]
mod tests;
