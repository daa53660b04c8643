//! A position without a solution, and the marks to blame.

use nq_sat_board::Square;
use nq_sat_rules::{Breach, Problem};
use nq_sat_run::Settings;
use nq_sat_run::problem::solve;
use nq_sat_tools::{Verdict, explain_problem, mistake};
use serde::Serialize;

use super::words::Words;
use crate::blame::{accusation, together};
use crate::{Result, json};

/// Marks that break a rule, or else leave no solution, of which none is spare. There are none if the board is to blame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrongPosition {
    /// The queens to blame.
    pub queens: Vec<Square>,
    /// The crosses to blame.
    pub crosses: Vec<Square>,
    /// The rule that they break at sight.
    breach: Option<Breach>,
    /// What `explain` says of a board that has no solution even without marks.
    hopeless: Option<(Problem, Vec<u32>)>,
}

#[derive(Serialize)]
struct Json {
    mistake: Marks,
    because: String,
}

#[derive(Serialize)]
struct Marks {
    queens: Vec<[u32; 2]>,
    closed: Vec<[u32; 2]>,
}

impl WrongPosition {
    pub(super) fn of(
        position: &Problem,
        puzzle: Option<&Problem>,
        settings: &Settings,
    ) -> Result<Self> {
        let mut bare = position.setup();
        (bare.givens, bare.blocked) = Default::default();
        let bare = Problem::new(position.rules(), bare)?;
        for puzzle in puzzle.into_iter().chain([&bare]) {
            if solve(puzzle, settings)?.is_some() {
                let (queens, crosses) = mistake(puzzle, position, settings)?;
                let breach = puzzle.clone().with(&queens, &crosses, &[])?.conflicts().next();
                return Ok(Self { queens, crosses, breach, hopeless: None });
            }
        }
        let hopeless = match explain_problem(&bare, settings)? {
            Verdict::None { culprits, regions } => Some((culprits, regions)),
            _ => None,
        };
        Ok(Self { queens: Vec::new(), crosses: Vec::new(), breach: None, hopeless })
    }

    pub(super) fn sentence(&self, words: &Words) -> String {
        if let Some((culprits, regions)) = &self.hopeless {
            let why = accusation(culprits, regions, words.style);
            return format!("The puzzle itself has no solution: {why}");
        }
        if let Some(breach) = self.breach {
            return format!("There is a mistake: {}.", words.style.breach(breach, words.problem));
        }
        let who = together(&self.queens, &self.crosses, ["cross on", "crosses on"], |it| {
            words.squares(it)
        });
        let what = match (self.queens.len(), self.crosses.len()) {
            (1, 0) => format!("{who} is wrong, as no solution has a queen there."),
            (0, 1) => format!("{who} is wrong, as a queen must go there."),
            _ => format!("no solution fits {who}. Take back at least one of them."),
        };
        format!("There is a mistake: {what}")
    }

    pub(super) fn to_json(&self, words: &Words) -> String {
        let mistake =
            Marks { queens: json::squares(&self.queens), closed: json::squares(&self.crosses) };
        json::line(&Json { mistake, because: self.sentence(words) })
    }
}
