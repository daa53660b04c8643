//! What cannot go together.

use std::fmt;

use crate::{Engine, Need};

/// Two things were asked for that cannot go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The puzzle is not classic, and only the classic rules have this.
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
