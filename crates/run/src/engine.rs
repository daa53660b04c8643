//! Every engine: its name, the jobs that it does, the settings that it takes, and its limits.
//!
//! Each job has an enum of the engines that do it, and a function that says which one an engine is.
//! `puzzle` is `None` under other rules, so an engine that holds the puzzle is for the classic ones alone.

use std::fmt;

use nq_sat_board::Puzzle;
use nq_sat_local::{Heuristic, Setting, Values};

use crate::local::Local;
use crate::settings::SettingName;
use crate::textbook::{self, OnBoard, OnFormula};
use crate::{Error, Result, Settings};

const NO_COUNTS: &str =
    "the classic rules count no higher than one, so the cardinality encoding changes nothing";
const NO_CHOICE: &str = "this engine keeps the textbook's order, so the seed changes nothing";

/// A method of solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// CNF and varisat, or an outside solver.
    Sat,
    /// Bit-parallel backtracking.
    Search,
    /// Greedy placing, with the last rows left to varisat. It finds one solution only.
    Hybrid,
    /// The textbook's backtracking.
    Backtrack,
    /// Backtracking with forward checking.
    Forward,
    /// The textbook's SAT solver.
    Dpll,
    /// A SAT solver that learns clauses, as small as it can be.
    Cdcl,
    /// Dynamic programming. It only counts.
    Dp,
    /// Local search by steepest descent.
    HillClimb,
    /// Local search by repairs of a greedy start.
    MinConflicts,
    /// Local search by simulated annealing.
    Anneal,
    /// Local search with a tabu list.
    Tabu,
    /// Local search by a genetic algorithm.
    Genetic,
    /// Local search by a genetic algorithm whose children descend.
    Memetic,
}

/// Engines of one family do the same jobs.
#[derive(Clone, Copy)]
enum Family {
    Sat,
    Search,
    Hybrid,
    OnBoard { looks_ahead: bool },
    OnFormula { learns: bool },
    Dp,
    Local(&'static Heuristic),
}

pub(crate) enum Solver<'a> {
    Sat,
    Search,
    SearchFirst(&'a Puzzle),
    Hybrid(&'a Puzzle),
    OnBoard(OnBoard<'a>),
    OnFormula(OnFormula),
    Local(Local<'a>),
}

pub(crate) enum Lister<'a> {
    Sat,
    Search,
    OnBoard(OnBoard<'a>),
    OnFormula(OnFormula),
}

pub(crate) enum Counter<'a> {
    Sat,
    Search,
    OnBoard(OnBoard<'a>),
    OnFormula(OnFormula),
    Dp(&'a Puzzle),
}

pub(crate) enum Prover<'a> {
    Sat,
    Search(&'a Puzzle),
}

#[derive(Debug)]
pub(crate) enum Traceable<'a> {
    OnBoard(OnBoard<'a>),
    OnFormula(OnFormula),
    Local(Local<'a>),
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Sat,
        Self::Search,
        Self::Hybrid,
        Self::Backtrack,
        Self::Forward,
        Self::Dpll,
        Self::Cdcl,
        Self::Dp,
        Self::HillClimb,
        Self::MinConflicts,
        Self::Anneal,
        Self::Tabu,
        Self::Genetic,
        Self::Memetic,
    ];

    /// Those that can be chosen for a caller who names none.
    pub(crate) const AUTOMATIC: &[Self] = &[Self::Sat, Self::Search, Self::Hybrid];

    /// Its name, such as `sat`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sat => "sat",
            Self::Search => "search",
            Self::Hybrid => "hybrid",
            Self::Backtrack => "backtrack",
            Self::Forward => "forward",
            Self::Dpll => "dpll",
            Self::Cdcl => "cdcl",
            Self::Dp => "dp",
            Self::HillClimb => "hill-climb",
            Self::MinConflicts => "min-conflicts",
            Self::Anneal => "anneal",
            Self::Tabu => "tabu",
            Self::Genetic => "genetic",
            Self::Memetic => "memetic",
        }
    }

    pub(crate) fn is_automatic(self) -> bool {
        Self::AUTOMATIC.contains(&self)
    }

    fn family(self) -> Family {
        match self {
            Self::Sat => Family::Sat,
            Self::Search => Family::Search,
            Self::Hybrid => Family::Hybrid,
            Self::Backtrack => Family::OnBoard { looks_ahead: false },
            Self::Forward => Family::OnBoard { looks_ahead: true },
            Self::Dpll => Family::OnFormula { learns: false },
            Self::Cdcl => Family::OnFormula { learns: true },
            Self::Dp => Family::Dp,
            Self::HillClimb => Family::Local(&nq_sat_local::HILL_CLIMB),
            Self::MinConflicts => Family::Local(&nq_sat_local::MIN_CONFLICTS),
            Self::Anneal => Family::Local(&nq_sat_local::ANNEAL),
            Self::Tabu => Family::Local(&nq_sat_local::TABU),
            Self::Genetic => Family::Local(&nq_sat_local::GENETIC),
            Self::Memetic => Family::Local(&nq_sat_local::MEMETIC),
        }
    }

    pub(crate) fn heuristic(self) -> Option<&'static Heuristic> {
        if let Family::Local(heuristic) = self.family() { Some(heuristic) } else { None }
    }

    pub(crate) fn solver(self, puzzle: Option<&Puzzle>) -> Option<Solver<'_>> {
        Some(match self.family() {
            Family::Sat => Solver::Sat,
            Family::Search => Solver::Search,
            Family::Hybrid => Solver::Hybrid(puzzle?),
            Family::OnBoard { looks_ahead } => {
                Solver::OnBoard(OnBoard { puzzle: puzzle?, looks_ahead })
            }
            Family::OnFormula { learns } => Solver::OnFormula(OnFormula { learns }),
            Family::Local(heuristic) => Solver::Local(Local { puzzle: puzzle?, heuristic }),
            Family::Dp => return None,
        })
    }

    pub(crate) fn first_solver(self, puzzle: Option<&Puzzle>) -> Option<Solver<'_>> {
        match self.solver(puzzle)? {
            Solver::Search | Solver::SearchFirst(_) => puzzle.map(Solver::SearchFirst),
            Solver::OnBoard(engine) => Some(Solver::OnBoard(engine)),
            Solver::Sat | Solver::Hybrid(_) | Solver::OnFormula(_) | Solver::Local(_) => None,
        }
    }

    pub(crate) fn traceable(self, puzzle: Option<&Puzzle>) -> Option<Traceable<'_>> {
        match self.solver(puzzle)? {
            Solver::OnBoard(engine) => Some(Traceable::OnBoard(engine)),
            Solver::OnFormula(engine) => Some(Traceable::OnFormula(engine)),
            Solver::Local(engine) => Some(Traceable::Local(engine)),
            Solver::Sat | Solver::Search | Solver::SearchFirst(_) | Solver::Hybrid(_) => None,
        }
    }

    pub(crate) fn counter(self, puzzle: Option<&Puzzle>) -> Option<Counter<'_>> {
        Some(match self.family() {
            Family::Sat => Counter::Sat,
            Family::Search => Counter::Search,
            Family::OnBoard { looks_ahead } => {
                Counter::OnBoard(OnBoard { puzzle: puzzle?, looks_ahead })
            }
            Family::OnFormula { learns } => Counter::OnFormula(OnFormula { learns }),
            Family::Dp => Counter::Dp(puzzle?),
            Family::Hybrid | Family::Local(_) => return None,
        })
    }

    pub(crate) fn lister(self, puzzle: Option<&Puzzle>) -> Option<Lister<'_>> {
        match self.counter(puzzle)? {
            Counter::Sat => Some(Lister::Sat),
            Counter::Search => Some(Lister::Search),
            Counter::OnBoard(engine) => Some(Lister::OnBoard(engine)),
            Counter::OnFormula(engine) => Some(Lister::OnFormula(engine)),
            Counter::Dp(_) => None,
        }
    }

    pub(crate) fn prover(self, puzzle: Option<&Puzzle>) -> Option<Prover<'_>> {
        match self.lister(puzzle)? {
            Lister::Sat => Some(Prover::Sat),
            Lister::Search => puzzle.map(Prover::Search),
            Lister::OnBoard(_) | Lister::OnFormula(_) => None,
        }
    }

    pub(crate) fn takes(self, setting: SettingName, puzzle: Option<&Puzzle>) -> bool {
        match setting {
            SettingName::Amo | SettingName::Card | SettingName::Formula => {
                matches!(self, Self::Sat | Self::Dpll | Self::Cdcl)
            }
            SettingName::Solver => self == Self::Sat,
            SettingName::Steps | SettingName::Start => self.heuristic().is_some(),
            SettingName::Set => !self.tuning().is_empty(),
            SettingName::Shard | SettingName::Journal => self == Self::Search,
            SettingName::Gpu => self == Self::Search && puzzle.is_some(),
        }
    }

    /// The numbers that tune it.
    pub fn tuning(self) -> &'static [Setting] {
        match self {
            Self::Dp => &[textbook::DP_MEMORY],
            _ => self.heuristic().map_or(&[], |heuristic| heuristic.settings),
        }
    }

    /// The most rows without a given queen that it takes, where memory is not its only limit.
    pub fn max_open_rows(self) -> Option<u32> {
        match self {
            Self::Search => Some(nq_sat_search::MAX_OPEN_ROWS),
            Self::Backtrack | Self::Forward | Self::Dp => Some(textbook::MAX_OPEN_ROWS),
            _ => self.heuristic().map(|heuristic| heuristic.max_open_rows),
        }
    }

    /// Also warns of settings that will change nothing.
    pub(crate) fn check_limits(self, puzzle: &Puzzle, settings: &Settings) -> Result<()> {
        Values::new(self.tuning(), &settings.set)?;
        if settings.card.is_some() {
            settings.monitor.warn(NO_COUNTS);
        }
        // The search has an error of its own for this.
        let (rows, most) = (puzzle.open_rows(), self.max_open_rows().unwrap_or(u32::MAX));
        if rows > most && self != Self::Search {
            let (most, has) = (most.into(), rows.into());
            return Err(Error::PastLimit { engine: self, what: "open rows", most, has });
        }
        match self.traceable(Some(puzzle)) {
            Some(Traceable::OnBoard(_)) if settings.seed.is_some() => {
                settings.monitor.warn(NO_CHOICE)
            }
            Some(Traceable::Local(engine)) => {
                engine.plan(settings)?.check_memory(puzzle.n())?;
                engine.start(settings)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
