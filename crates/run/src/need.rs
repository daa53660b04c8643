//! What a caller may ask for that not every engine has, and what cannot go together.
//!
//! A [`Need`] is the public name for a job, a setting or an engine alike.

use std::fmt;

use nq_sat_board::Puzzle;
use nq_sat_rules::Problem;

use crate::engine::{Counter, Prover, Traceable};
use crate::settings::SettingName;
use crate::{Engine, Settings};

/// A job or a setting that only some engines have. [`Engine::meets`] says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl Engine {
    /// Whether it can do a job, or has a setting, under the classic rules.
    pub fn meets(self, need: Need) -> bool {
        // Only the rules matter, so any classic puzzle stands for all.
        self.meets_on(Puzzle::empty(1).ok().as_ref(), need)
    }

    /// Whether it can do a job, or has a setting, for a problem that is not classic.
    pub fn meets_under_other_rules(self, need: Need) -> bool {
        self.solver(None).is_some() && self.meets_on(None, need)
    }

    fn meets_on(self, puzzle: Option<&Puzzle>, need: Need) -> bool {
        match need {
            Need::Engine(engine) => engine == self,
            Need::Solve => self.solver(puzzle).is_some(),
            Need::First => self.first_solver(puzzle).is_some(),
            Need::List => self.lister(puzzle).is_some(),
            Need::Count => self.counter(puzzle).is_some(),
            Need::Classes => !matches!(self.counter(puzzle), None | Some(Counter::Dp(_))),
            Need::Proof => self.prover(puzzle).is_some(),
            Need::CountProof => matches!(self.prover(puzzle), Some(Prover::Sat)),
            Need::Trace => self.traceable(puzzle).is_some(),
            Need::Exhaust => !matches!(self.traceable(puzzle), None | Some(Traceable::Local(_))),
            Need::Amo => self.takes(SettingName::Amo, puzzle),
            Need::Card => self.takes(SettingName::Card, puzzle),
            Need::Solver => self.takes(SettingName::Solver, puzzle),
            Need::Formula => self.takes(SettingName::Formula, puzzle),
            Need::Steps => self.takes(SettingName::Steps, puzzle),
            Need::Start => self.takes(SettingName::Start, puzzle),
            Need::Set => self.takes(SettingName::Set, puzzle),
            Need::Shard => self.takes(SettingName::Shard, puzzle),
            Need::Journal => self.takes(SettingName::Journal, puzzle),
            Need::Gpu => self.takes(SettingName::Gpu, puzzle),
        }
    }
}

/// Two things were asked for that cannot go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conflict {
    /// No engine has both.
    NoEngine {
        /// What cannot be had.
        need: Need,
        /// What rules it out.
        with: Need,
    },
    /// A proof is wanted of an outside solver whose command has no place for it.
    OutsideProof,
    /// The caller's own clauses are solved as they stand, which rules this out.
    OwnFormula(Need),
    /// The problem is not classic, and only the classic rules have this.
    ClassicOnly {
        /// What cannot be had.
        need: Need,
        /// What rules it out, where other rules have it on another engine.
        with: Option<Need>,
    },
}

impl Conflict {
    /// The conflict as a sentence, with a front end's own name for each need.
    pub fn describe(self, name: impl Fn(Need) -> String) -> String {
        match self {
            Self::NoEngine { need, with } => {
                let able = either(|engine| engine.meets(need));
                let needs = format!("{} needs the {able} engine", name(need));
                if with == need {
                    needs
                } else {
                    format!("{needs}, so it cannot go with {}", name(with))
                }
            }
            Self::ClassicOnly { need, with } => {
                let with = with.map(|with| format!(" with {}", name(with))).unwrap_or_default();
                format!(
                    "{}{with} is for the classic rules alone: n queens on an n x n board, without pawns; \
                     other puzzles are solved, listed and counted by {}, and proved by sat",
                    name(need),
                    either(|engine| engine.meets_under_other_rules(Need::List))
                )
            }
            Self::OwnFormula(need) => format!(
                "{} cannot go with {}, which is solved as it stands",
                name(need),
                Need::Formula
            ),
            Self::OutsideProof => {
                let (proof, solver) = (name(Need::Proof), name(Need::Solver));
                format!(
                    "{proof} cannot go with {solver} unless its command says where the proof goes, as in \
                     `cadical {{cnf}} {{proof}}`"
                )
            }
        }
    }
}

/// The names of some engines, as `a, b or c`.
fn either(is_able: impl Fn(&&Engine) -> bool) -> String {
    let names: Vec<_> = Engine::ALL.iter().filter(is_able).map(|engine| engine.name()).collect();
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|need| need.to_string()))
    }
}

impl std::error::Error for Conflict {}

impl Settings {
    /// The engines that can do a classic job with these settings. There is one at least. An empty job
    /// is finding a solution.
    ///
    /// # Errors
    /// Two needs that no engine meets together.
    pub fn check(&self, job: &[Need]) -> Result<Vec<Engine>, Conflict> {
        if self.solver.as_ref().is_some_and(|solver| !solver.writes_proof())
            && job.contains(&Need::Proof)
        {
            return Err(Conflict::OutsideProof);
        }
        let changes_clauses = |need: &Need| matches!(need, Need::Amo | Need::Card | Need::Classes);
        if let Some(need) = self.asked(job).find(changes_clauses).filter(|_| self.formula.is_some())
        {
            return Err(Conflict::OwnFormula(need));
        }
        let mut engines =
            if self.engine.is_some() { Engine::ALL } else { Engine::AUTOMATIC }.to_vec();
        let mut narrowest = None;
        for need in self.asked(job) {
            let before = engines.len();
            engines.retain(|engine| engine.meets(need));
            if engines.is_empty() {
                return Err(Conflict::NoEngine { need, with: narrowest.unwrap_or(need) });
            } else if engines.len() < before {
                narrowest = Some(need);
            }
        }
        Ok(engines)
    }

    /// The engines that can do a job on this problem with these settings. There is one at least.
    ///
    /// # Errors
    /// Two needs that no engine meets together, or one that none meets under the problem's rules.
    pub fn check_for(&self, problem: &Problem, job: &[Need]) -> Result<Vec<Engine>, Conflict> {
        let mut engines = self.check(job)?;
        if problem.classic().is_some() {
            return Ok(engines);
        }
        for need in self.asked(job) {
            let meets = |engine: &Engine| engine.meets_under_other_rules(need);
            engines.retain(meets);
            if engines.is_empty() {
                let another_can = Engine::ALL.iter().any(meets);
                let with = if another_can { self.engine.map(Need::Engine) } else { None };
                return Err(Conflict::ClassicOnly { need, with });
            }
        }
        Ok(engines)
    }

    fn asked<'a>(&'a self, job: &'a [Need]) -> impl Iterator<Item = Need> {
        let set = [
            self.engine.map(Need::Engine),
            self.formula.as_ref().map(|_| Need::Formula),
            self.amo.map(|_| Need::Amo),
            self.card.map(|_| Need::Card),
            self.solver.as_ref().map(|_| Need::Solver),
            self.steps.map(|_| Need::Steps),
            self.start.as_ref().map(|_| Need::Start),
            self.set.first().map(|_| Need::Set),
            job.is_empty().then_some(Need::Solve),
        ];
        set.into_iter().flatten().chain(self.needs.iter().chain(job).copied())
    }
}
