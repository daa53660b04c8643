//! What an engine must say about itself. No field has a default, so none can be forgotten.

use std::io::Write;

use nq_sat_board::{Puzzle, Solution, Square};

use crate::listing::Listing;
use crate::{Count, CountOptions, Need, Result, Settings};

/// The queens beside the givens, or `None` if there is no solution.
pub(crate) type Completion = Option<Vec<Square>>;

pub(crate) type Solve = fn(&Puzzle, &Settings) -> Result<Completion>;
pub(crate) type List = fn(&Puzzle, &Settings, &mut Listing) -> Result<()>;
type Prove = fn(&Puzzle, &Settings, ProofFiles) -> Result<Completion>;
type ProveNoOther = fn(&Puzzle, &[Solution], &Settings, ProofFiles) -> Result<Completion>;

pub(crate) struct ProofFiles<'a> {
    pub(crate) cnf: &'a mut dyn Write,
    pub(crate) drat: &'a mut dyn Write,
}

#[derive(Clone, Copy)]
pub(crate) enum Counting {
    ByListing(List),
    Itself(fn(&Puzzle, &CountOptions, &Settings) -> Result<Count>),
}

pub(crate) struct Method {
    /// The most rows without a given queen, where memory is not the only limit.
    pub(crate) max_open_rows: Option<u32>,
    /// The settings that it obeys.
    pub(crate) takes: &'static [Need],
    /// Starts its statistics.
    pub(crate) announce: fn(&Settings),
    pub(crate) solve: Solve,
    pub(crate) solve_first: Option<Solve>,
    pub(crate) list: Option<List>,
    pub(crate) count: Option<Counting>,
    pub(crate) prove: Option<Prove>,
    pub(crate) prove_no_other: Option<ProveNoOther>,
}
