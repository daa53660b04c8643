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
    /// In a wide race, the cardinality encoding if one was chosen.
    pub card: String,
    /// In a wide race, its tuning and its budget, as `tenure=2 steps=900`.
    pub settings: String,
    /// Whether its encoding was chosen, and does not follow from the size of the puzzle.
    pub(super) has_chosen_amo: bool,
}

impl Entrant {
    /// What stands for the encoding of someone's own formula, unless it has a label.
    pub(super) const FILE: &str = "file";

    /// The solver, or else the engine, with its settings.
    pub(super) fn family(&self) -> String {
        let name = if self.solver.is_empty() { &self.engine } else { &self.solver };
        inert(format!("{name} {}", self.settings).trim_end())
    }

    /// The encodings that were chosen. Any other engine keeps its name whatever the size of its formula.
    pub(super) fn encoding(&self) -> String {
        let amo = if self.has_chosen_amo || !self.solver.is_empty() { &self.amo } else { "" };
        let join = if amo.is_empty() || self.card.is_empty() { "" } else { "+" };
        inert(&format!("{amo}{join}{}", self.card))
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
    /// Why it failed, if it crashed or gave a false model. Its verdict is then unknown.
    pub fault: Option<String>,
    /// Its time limit, where that is known.
    pub limit: Option<Duration>,
    /// The name of the rules, which only a wide race has. So it is with the next two.
    pub rules: String,
    /// The processor time of nq-sat and of an outside solver together.
    pub cpu: Option<Duration>,
    /// The most memory of the process that solved.
    pub peak_bytes: Option<u64>,
    /// False if its formula is known to have no use for a cardinality encoding.
    pub(super) may_count: bool,
}

impl Run {
    /// `sat`, `unsat`, `unknown` or `error`.
    pub fn verdict_name(&self) -> &'static str {
        if self.fault.is_some() { "error" } else { self.verdict.name() }
    }

    /// Whether it has the columns of a wide race.
    pub fn is_wide(&self) -> bool {
        !self.rules.is_empty()
    }

    /// The name of the puzzle, with its rules where those tell it from another of that name.
    pub(super) fn instance(&self) -> String {
        match self.rules.as_str() {
            "" | "queens" => self.puzzle.clone(),
            rules => format!("{} ({rules})", self.puzzle),
        }
    }

    /// What a run is ranked by: both of its times, and infinity if it has no verdict.
    pub fn seconds(&self) -> f64 {
        match self.verdict {
            RunVerdict::Unknown(_) => f64::INFINITY,
            _ => self.encoding.saturating_add(self.solving).as_secs_f64(),
        }
    }
}
