//! One run of a race, as it is kept.

use std::time::Duration;

use nq_sat_board::Stopped;

use crate::cells::inert;
use crate::{Error, Result};

/// All are kept, and after a stop they must be ranked and shown within a second.
const MOST_RUNS: u64 = 200_000;

pub(super) fn check_runs(runs: u64) -> Result<()> {
    match runs {
        ..=MOST_RUNS => Ok(()),
        _ => Err(Error::TooMany { what: "a race takes runs", most: MOST_RUNS }),
    }
}

/// What a run found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunVerdict {
    /// A solution.
    Sat,
    /// That there is none.
    Unsat,
    /// Neither, for this reason, which a saved run does not have.
    Unknown(Option<Stopped>),
}

impl RunVerdict {
    /// `sat`, `unsat` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sat => "sat",
            Self::Unsat => "unsat",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// Who runs. Those of a saved race are only names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The engine.
    pub engine: String,
    /// The at-most-one encoding, or nothing.
    pub amo: String,
    /// The solver of `sat`, or nothing.
    pub solver: String,
}

impl Entrant {
    /// The solver, or else the engine.
    pub(super) fn family(&self) -> String {
        inert(if self.solver.is_empty() { &self.engine } else { &self.solver })
    }

    /// The encoding, where it was chosen. Any other engine keeps its name whatever the size of its formula.
    pub(super) fn encoding(&self) -> String {
        inert(if self.solver.is_empty() { "" } else { &self.amo })
    }

    /// Such as `ladder, minisat` or `search`.
    pub fn label(&self) -> String {
        match self.encoding() {
            none if none.is_empty() => self.family(),
            encoding => format!("{encoding}, {}", self.family()),
        }
    }
}

/// One entrant on one puzzle with one seed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// What the puzzle is called.
    pub puzzle: String,
    /// The longer side of its board.
    pub n: u32,
    /// Who ran.
    pub entrant: Entrant,
    /// The seed, in a race with repeats.
    pub seed: Option<u64>,
    /// The variables and the clauses of the formula.
    pub size: [Option<u64>; 2],
    /// The time to make the clauses, and to load them into varisat or write them to a file.
    pub encoding: Duration,
    /// All the rest. For an outside solver that is its whole process.
    pub solving: Duration,
    /// What it found.
    pub verdict: RunVerdict,
    /// Its steps, decisions and conflicts, where it tells them.
    pub work: [Option<u64>; 3],
}

impl Run {
    /// What a run is ranked by: both of its times, and infinity if it has no verdict.
    pub fn seconds(&self) -> f64 {
        match self.verdict {
            RunVerdict::Unknown(_) => f64::INFINITY,
            _ => self.encoding.saturating_add(self.solving).as_secs_f64(),
        }
    }
}
