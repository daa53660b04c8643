//! One run of a race, as it is kept.

use std::time::Duration;

use nq_sat_board::Stopped;
use nq_sat_encode::Amo;
use nq_sat_run::{Engine, Error, Result};

use crate::front::cells::inert;

/// All are kept, and after a stop they must be ranked and shown within a second.
const MOST_RUNS: u64 = 200_000;

pub(super) fn check_runs(runs: u64) -> Result<()> {
    match runs {
        ..=MOST_RUNS => Ok(()),
        _ => Err(Error::refused(format!("a race has a limit of {MOST_RUNS} runs"))),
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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sat => "sat",
            Self::Unsat => "unsat",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// Who runs. Those of a saved race are only names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// The engine.
    pub engine: String,
    /// The at-most-one encoding, or nothing.
    pub amo: String,
    /// The solver of `sat`, or nothing.
    pub solver: String,
    /// The cardinality encoding, if one was chosen.
    pub card: String,
    /// Its tuning and its budget, as `tenure=2 steps=900`.
    pub settings: String,
    pub(super) origin: Origin,
}

/// Where the formula of an entrant comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// It has none, or its encoding follows from the size of the puzzle.
    #[default]
    Auto,
    /// Its encoding was chosen.
    Named,
    /// It is someone's own, with the encoding that a header of ours names in it, if one does.
    File(String),
}

/// The time by which runs are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clock {
    Cpu,
    Wall,
}

impl Clock {
    /// On a busy machine only the processor's time is an entrant's own.
    pub(super) fn of(runs: &[Run]) -> Self {
        let has_cpu = |run: &Run| run.cpu.is_some() || !run.has_verdict();
        if runs.iter().any(|run| run.cpu.is_some()) && runs.iter().all(has_cpu) {
            Self::Cpu
        } else {
            Self::Wall
        }
    }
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
        let is_ours = Amo::ALL.iter().any(|amo| amo.name() == self.amo);
        let amo = match &self.origin {
            Origin::Auto => String::new(),
            Origin::File(_) if is_ours => format!("{} ({})", self.amo, Self::FILE),
            Origin::File(stated) if self.amo == Self::FILE && !stated.is_empty() => {
                format!("{} ({stated})", self.amo)
            }
            Origin::Named | Origin::File(_) => self.amo.clone(),
        };
        let join = if amo.is_empty() || self.card.is_empty() { "" } else { "+" };
        inert(&format!("{amo}{join}{}", self.card))
    }

    /// Where its formula comes from: `named`, `auto`, `file`, `file:ladder` and the like, or nothing.
    pub fn formula(&self) -> String {
        match &self.origin {
            Origin::Auto if self.amo.is_empty() => String::new(),
            Origin::Auto => "auto".into(),
            Origin::Named => "named".into(),
            Origin::File(stated) if stated.is_empty() => Self::FILE.into(),
            Origin::File(stated) => format!("{}:{stated}", Self::FILE),
        }
    }

    /// Whether it is of a file, and nothing says which encoding that has.
    pub(super) fn is_of_unknown_encoding(&self) -> bool {
        self.amo == Self::FILE && self.origin == Origin::File(String::new())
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
pub struct Run {
    /// What the puzzle is called.
    pub puzzle: String,
    /// Which puzzle it is, whatever it is called: its rules, its size and all that stands on it.
    pub puzzle_id: String,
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
    /// Why it failed, if it crashed, gave a false model or missed a solution. Its verdict is then unknown.
    pub fault: Option<String>,
    /// Its time limit, where that is known.
    pub limit: Option<Duration>,
    /// The name of the rules. An old saved race may lack it, and the next two.
    pub rules: String,
    /// The processor time of nq-sat and of an outside solver together.
    pub cpu: Option<Duration>,
    /// The most memory of the process that solved.
    pub peak_bytes: Option<u64>,
    /// False if its formula is known to have no use for a cardinality encoding.
    pub(super) may_count: bool,
    /// That of its whole race, once the race is ranked.
    pub(super) clock: Clock,
}

impl Run {
    /// What its steps count, if it has told any.
    pub fn step_unit(&self) -> Option<&'static str> {
        self.work[0]?;
        Engine::ALL.iter().find(|engine| engine.name() == self.entrant.engine)?.step_unit()
    }

    /// `sat`, `unsat`, `unknown` or `error`.
    pub fn verdict_name(&self) -> &'static str {
        if self.fault.is_some() { "error" } else { self.verdict.name() }
    }

    pub(super) fn has_verdict(&self) -> bool {
        !matches!(self.verdict, RunVerdict::Unknown(_))
    }

    /// Its time on a clock, encoding included.
    pub(super) fn time(&self, clock: Clock) -> Option<Duration> {
        match clock {
            Clock::Cpu => self.cpu,
            Clock::Wall => Some(self.encoding.saturating_add(self.solving)),
        }
    }

    /// What a run is ranked by, which is infinite if it has no verdict.
    pub(super) fn seconds(&self) -> f64 {
        self.time(self.clock)
            .filter(|_| self.has_verdict())
            .map_or(f64::INFINITY, |it| it.as_secs_f64())
    }
}
