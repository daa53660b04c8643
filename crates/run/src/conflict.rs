//! Needs that cannot go together.

use std::fmt;

use nq_sat_rules::Problem;

use crate::engines::engines_that_meet;
use crate::{Engine, Need, Settings};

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
    /// A proof is written in process, and an outside solver was named.
    OutsideProof,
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
                let engines: Vec<_> = engines_that_meet(need).map(Engine::name).collect();
                let needs = format!("{} needs the {} engine", name(need), either(&engines));
                match with == need {
                    true => needs,
                    false => format!("{needs}, so it cannot go with {}", name(with)),
                }
            }
            Self::ClassicOnly { need, with } => {
                let with = with.map(|with| format!(" with {}", name(with))).unwrap_or_default();
                let engines =
                    Engine::ALL.iter().filter(|engine| engine.meets_under_other_rules(Need::List));
                let engines: Vec<_> = engines.map(|engine| engine.name()).collect();
                format!(
                    "{}{with} is for the classic rules alone: n queens on an n x n board, without pawns; \
                     other puzzles are solved, listed and counted whole, by {}, and proved by sat",
                    name(need),
                    either(&engines)
                )
            }
            Self::OutsideProof => {
                let (proof, solver) = (name(Need::Proof), name(Need::Solver));
                format!("{proof} works in process, so it cannot go with {solver}")
            }
        }
    }
}

/// `a, b or c`.
fn either(names: &[&str]) -> String {
    match names {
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
    /// The engines that can do a job with these settings. There is one at least. No job is finding a
    /// solution.
    pub fn check(&self, job: &[Need]) -> Result<Vec<Engine>, Conflict> {
        if self.solver.is_some() && job.contains(&Need::Proof) {
            return Err(Conflict::OutsideProof);
        }
        let mut engines = self.engine.map_or_else(Engine::automatic, |_| Engine::ALL.to_vec());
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

    /// Like [`Self::check`], for any problem.
    pub fn check_for(&self, problem: &Problem, job: &[Need]) -> Result<Vec<Engine>, Conflict> {
        let mut engines = self.check(job)?;
        for need in self.asked(job).filter(|_| problem.variant().is_some()) {
            let meets = |engine: &Engine| engine.meets_under_other_rules(need);
            engines.retain(meets);
            if engines.is_empty() {
                let with = self.engine.map(Need::Engine).filter(|_| Engine::ALL.iter().any(meets));
                return Err(Conflict::ClassicOnly { need, with });
            }
        }
        Ok(engines)
    }

    fn asked<'a>(&'a self, job: &'a [Need]) -> impl Iterator<Item = Need> {
        let set = [
            self.engine.map(Need::Engine),
            self.amo.map(|_| Need::Amo),
            self.card.map(|_| Need::Card),
            self.solver.as_ref().map(|_| Need::Solver),
            self.steps.map(|_| Need::Steps),
            self.set.first().map(|_| Need::Set),
            job.is_empty().then_some(Need::Solve),
        ];
        set.into_iter().flatten().chain(self.needs.iter().chain(job).copied())
    }
}
