//! The formula that a proof is about.

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, Formula, Options};

use crate::Result;

/// A proof about the compact formula does not cover the reduction, so that is only for boards
/// whose plain formula would be tens of megabytes.
const PLAIN_UP_TO: u32 = 100;

pub(crate) fn formula(puzzle: &Puzzle, amo: Option<Amo>) -> Result<Formula> {
    let mut options = Options::with_amo(amo);
    options.compact = puzzle.n() > PLAIN_UP_TO;
    Ok(Formula::new(puzzle, options)?)
}
