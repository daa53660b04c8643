//! A position without a solution, and the marks to blame.

use nq_sat_board::{Fault, Puzzle, Square};
use nq_sat_run::{Result, Settings, SolveOptions, solve};
use serde::Serialize;

use super::words::Words;
use crate::explain::Verdict;
use crate::explain::blame::{accusation, together};
use crate::explain::culprits::mistake;
use crate::explain::verdict::verdict_of;
use crate::json;

/// Marks that break a rule, or else leave no solution, of which none is spare. There are none if the board is to blame.
#[derive(Clone, Debug)]
pub struct WrongPosition {
    /// The queens to blame.
    pub queens: Vec<Square>,
    /// The crosses to blame.
    pub crosses: Vec<Square>,
    /// The rule that they break at sight.
    fault: Option<Fault>,
    /// What `explain` says of a board that has no solution even without marks.
    hopeless: Option<(Puzzle, Vec<u32>)>,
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
        position: &Puzzle,
        puzzle: Option<&Puzzle>,
        settings: &Settings,
    ) -> Result<Self> {
        let bare = position.edited(|setup| (setup.givens, setup.blocked) = Default::default())?;
        for puzzle in puzzle.into_iter().chain([&bare]) {
            if solve(puzzle, SolveOptions::default(), settings)?.is_some() {
                let (queens, crosses) = mistake(puzzle, position, settings)?;
                let fault = puzzle.clone().with(&queens, &crosses)?.conflicts().next();
                return Ok(Self { queens, crosses, fault, hopeless: None });
            }
        }
        let hopeless = match verdict_of(&bare, None, settings)? {
            Verdict::None { culprits, regions } => Some((culprits, regions)),
            _ => None,
        };
        Ok(Self { queens: Vec::new(), crosses: Vec::new(), fault: None, hopeless })
    }

    pub(super) fn sentence(&self, words: &Words) -> String {
        if let Some((culprits, regions)) = &self.hopeless {
            let why = accusation(culprits, regions, words.style);
            return format!("The puzzle itself has no solution: {why}");
        }
        if let Some(fault) = self.fault {
            return format!("There is a mistake: {}.", words.style.fault(fault, words.puzzle));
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
