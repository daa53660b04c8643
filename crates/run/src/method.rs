//! What an engine must say about itself. No field has a default, so none can be forgotten.

use std::io::Write;

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_encode::{Formula, Lit};
use nq_sat_rules::{Images, System, Variant};

use crate::listing::Listing;
use crate::ordered::Emit;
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
    /// Its work on problems that are not classic.
    pub(crate) general: Option<&'static General>,
}

/// What is left to decide of a variant, and the symmetries whose images need not be found.
pub(crate) struct Task<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) system: System,
    pub(crate) images: Images,
}

/// A solution and its images, the least first. Each is sorted, and without the givens.
pub(crate) type Class = Vec<Vec<Square>>;

type ProveGeneral = fn(&Formula, &[Vec<Lit>], &Settings, ProofFiles) -> Result<Completion>;

pub(crate) struct General {
    pub(crate) solve: fn(&Task, &Settings) -> Result<Completion>,
    /// Emits each class once.
    pub(crate) classes: fn(&Task, &Settings, Emit<Class>) -> Result<()>,
    /// `None` counts by listing.
    pub(crate) count: Option<fn(&Task, &Settings) -> Result<Count>>,
    /// Refutes a formula with some blocking clauses, or gives the queens of a model.
    pub(crate) prove_no_other: Option<ProveGeneral>,
}
