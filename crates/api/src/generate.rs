//! A new puzzle.

use nq_sat_rules::Problem;
use nq_sat_run::Settings;
use nq_sat_tools::{generate_unique, try_diagonals};

use crate::Result;

/// What kind of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Givens with exactly one completion, none of them spare.
    Unique,
    /// A hard benchmark with so many random diagonals blocked, ⌊0.9·n⌋ by default. It may have no
    /// solution.
    Diagonals(Option<u32>),
}

/// Makes a puzzle. The same seed gives the same one.
pub fn generate(n: u32, kind: Kind, seed: u64, settings: &Settings) -> Result<Problem> {
    settings.check(&[])?;
    Ok(Problem::Classic(match kind {
        Kind::Unique => generate_unique(n, seed, settings)?,
        Kind::Diagonals(diagonals) => try_diagonals(n, diagonals, seed, settings)??,
    }))
}
