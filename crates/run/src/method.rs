//! What an engine must say about itself. No field has a default, so none can be forgotten.

use std::io::Write;

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_encode::{Formula, Lit};
use nq_sat_local::{Heuristic, Setting, Values};
use nq_sat_rules::{Images, Problem, System, Variant};

use crate::event::Watch;
use crate::listing::Listing;
use crate::threads::Emit;
use crate::{Count, CountOptions, Error, Need, Result, Settings};

const NO_COUNTS: &str =
    "the classic rules count no higher than one, so the cardinality encoding changes nothing";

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
    /// All the solutions, and never their classes.
    Whole(fn(&Puzzle, &Settings) -> Result<Count>),
}

/// What an engine works on while it shows its steps. It goes on until the watch breaks.
#[derive(Clone, Copy)]
pub(crate) enum Tracing {
    Board { looks_ahead: bool, run: fn(&Puzzle, &Settings, Watch) -> Result<()> },
    Formula { learns: bool, run: fn(&Problem, &Formula, &Settings, Watch) -> Result<()> },
    Local(&'static Heuristic),
}

pub(crate) struct Method {
    /// The most rows without a given queen, where memory is not the only limit.
    pub(crate) max_open_rows: Option<u32>,
    /// Whether it runs only for a caller who names it, and then with no shortcut before it.
    pub(crate) only_by_name: bool,
    /// The settings that it obeys.
    pub(crate) takes: &'static [Need],
    /// The numbers that tune it.
    pub(crate) tuning: &'static [Setting],
    /// Refuses a puzzle that is past another of its limits, if that can be seen at once.
    pub(crate) admits: fn(&Puzzle, &Settings) -> Result<()>,
    /// Starts its statistics.
    pub(crate) announce: fn(&Settings),
    pub(crate) solve: Option<Solve>,
    pub(crate) solve_first: Option<Solve>,
    pub(crate) list: Option<List>,
    pub(crate) count: Option<Counting>,
    pub(crate) prove: Option<Prove>,
    pub(crate) prove_no_other: Option<ProveNoOther>,
    pub(crate) trace: Option<Tracing>,
    /// Its work on problems that are not classic.
    pub(crate) general: Option<&'static General>,
}

impl Method {
    /// The automatic engines check their own limits, since shortcuts may spare them the work.
    pub(crate) fn admit(&self, puzzle: &Puzzle, settings: &Settings) -> Result<()> {
        Values::new(self.tuning, &settings.set)?;
        if settings.card.is_some() {
            settings.monitor.warn(NO_COUNTS);
        }
        let rows = puzzle.open_rows();
        match (settings.engine, self.max_open_rows) {
            (Some(engine), Some(most)) if self.only_by_name && rows > most => {
                Err(Error::PastLimit {
                    engine,
                    what: "open rows",
                    most: most.into(),
                    has: rows.into(),
                })
            }
            _ => (self.admits)(puzzle, settings),
        }
    }
}

/// What is left to decide of a variant, and the symmetries whose images need not be found.
pub(crate) struct Task<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) system: System,
    pub(crate) images: Images,
}

/// A solution and its images, the least first. Each is sorted, and without the givens.
pub(crate) type Class = Vec<Vec<Square>>;

type Classes = fn(&Task, &Settings, Emit<Class>) -> Result<()>;
type ProveGeneral = fn(&Formula, &[Vec<Lit>], &Settings, ProofFiles) -> Result<Completion>;

pub(crate) struct General {
    pub(crate) solve: fn(&Task, &Settings) -> Result<Completion>,
    /// Emits each class once. `None` finds one solution only.
    pub(crate) classes: Option<Classes>,
    /// `None` counts by listing.
    pub(crate) count: Option<fn(&Task, &Settings) -> Result<Count>>,
    /// Refutes a formula with some blocking clauses, or gives the queens of a model.
    pub(crate) prove_no_other: Option<ProveGeneral>,
}
