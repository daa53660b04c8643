//! Every engine: its name, what it can do, and its limits.

use std::fmt;

use nq_sat_engines::local::{self, Heuristic, Setting};
use nq_sat_engines::search::MAX_OPEN_ROWS;

/// Backtracking recurses once for each, and `forward` keeps the squares of every row at every depth.
const MAX_TEXTBOOK_ROWS: u32 = 128;

/// The most that the tables of `dp` may take, in megabytes.
pub(crate) const DP_MEMORY: Setting = Setting::whole("memory", 1, 800.0);

/// A method of solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A job or a setting that only some engines have. [`Engine::meets`] says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// This engine, by name.
    Engine(Engine),
    /// A choice of the at-most-one encoding.
    Amo,
    /// A choice of the cardinality encoding.
    Card,
    /// A choice of the SAT solver.
    Solver,
    /// The lexicographically first solution.
    First,
    /// Every solution.
    List,
    /// The number of solutions.
    Count,
    /// One part of a count.
    Shard,
    /// A count that can be resumed.
    Journal,
    /// A proof that there is no solution.
    Proof,
    /// A proof that a list of solutions is whole.
    CountProof,
    /// Each step of the work.
    Trace,
    /// One solution.
    Solve,
    /// A count of the classes under the symmetries.
    Classes,
    /// A trace that goes on until everything is tried.
    Exhaust,
    /// A budget of steps.
    Steps,
    /// A number that tunes the engine.
    Set,
    /// The caller's own clauses.
    Formula,
    /// A count on a GPU.
    Gpu,
    /// A board to start from.
    Start,
}

impl Engine {
    /// What the steps of its statistics are, if it tells any. Those of `sat` are an outside solver's.
    pub fn step_unit(self) -> Option<&'static str> {
        match self {
            Self::Search | Self::Hybrid => None,
            Self::Sat => Some("propagations"),
            Self::Backtrack => Some("squares tested"),
            Self::Forward => Some("queens placed"),
            Self::Dpll | Self::Cdcl => Some("assignments"),
            Self::Dp => Some("table entries"),
            Self::HillClimb | Self::MinConflicts | Self::Anneal | Self::Tabu => {
                Some("moves and restarts")
            }
            Self::Genetic | Self::Memetic => Some("generations and restarts"),
        }
    }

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

    /// What it can do under any rules, and what more under the classic ones. Nothing else says so.
    fn abilities(self) -> (&'static [Need], &'static [Need]) {
        use Need::*;
        match self {
            Self::Sat => {
                (&[Solve, List, Count, Classes, Proof, CountProof, Amo, Card, Solver, Formula], &[])
            }
            Self::Search => (&[Solve, List, Count, Classes, Shard, Journal], &[First, Proof, Gpu]),
            Self::Hybrid => (&[], &[Solve]),
            Self::Backtrack | Self::Forward => {
                (&[], &[Solve, First, List, Count, Classes, Trace, Exhaust])
            }
            Self::Dpll | Self::Cdcl => {
                (&[Solve, List, Count, Classes, Trace, Exhaust, Amo, Card, Formula], &[])
            }
            Self::Dp => (&[], &[Count, Set]),
            Self::HillClimb
            | Self::MinConflicts
            | Self::Anneal
            | Self::Tabu
            | Self::Genetic
            | Self::Memetic => (&[], &[Solve, Trace, Steps, Start, Set]),
        }
    }

    /// Whether it can do a job, or has a setting, under the classic rules.
    pub fn meets(self, need: Need) -> bool {
        let (always, if_classic) = self.abilities();
        need == Need::Engine(self) || always.contains(&need) || if_classic.contains(&need)
    }

    /// Whether it can do a job, or has a setting, for a puzzle that is not classic.
    pub(crate) fn meets_under_other_rules(self, need: Need) -> bool {
        let (always, _) = self.abilities();
        always.contains(&need) || (need == Need::Engine(self) && !always.is_empty())
    }

    pub(crate) fn heuristic(self) -> Option<&'static Heuristic> {
        Some(match self {
            Self::HillClimb => &local::HILL_CLIMB,
            Self::MinConflicts => &local::MIN_CONFLICTS,
            Self::Anneal => &local::ANNEAL,
            Self::Tabu => &local::TABU,
            Self::Genetic => &local::GENETIC,
            Self::Memetic => &local::MEMETIC,
            _ => return None,
        })
    }

    /// The numbers that tune it.
    pub fn tuning(self) -> &'static [Setting] {
        match self {
            Self::Dp => &[DP_MEMORY],
            _ => self.heuristic().map_or(&[], |heuristic| heuristic.settings),
        }
    }

    /// The most rows without a given queen that it takes, where memory is not its only limit.
    pub(crate) fn max_open_rows(self) -> Option<u32> {
        match self {
            Self::Search => Some(MAX_OPEN_ROWS),
            Self::Backtrack | Self::Forward | Self::Dp => Some(MAX_TEXTBOOK_ROWS),
            _ => self.heuristic().map(|heuristic| heuristic.max_open_rows),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Engine(engine) => return write!(f, "the {engine} engine"),
            Self::Amo => "an at-most-one encoding",
            Self::Card => "a cardinality encoding",
            Self::Solver => "a choice of solver",
            Self::First => "the first solution",
            Self::List => "a listing",
            Self::Count => "a count",
            Self::Shard => "a shard",
            Self::Journal => "a journal",
            Self::Proof => "a proof",
            Self::CountProof => "the proof of a count",
            Self::Trace => "a trace",
            Self::Solve => "a solution",
            Self::Classes => "a count of classes",
            Self::Exhaust => "a trace of every solution",
            Self::Steps => "a budget of steps",
            Self::Set => "a setting",
            Self::Formula => "a formula of one's own",
            Self::Gpu => "a count on a GPU",
            Self::Start => "a board to start from",
        })
    }
}
