//! Holds each verdict of a race against all that is known of its puzzle, while no clock runs.

use std::collections::HashMap;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_run::{Cause, Error, Opinion, Result, Settings, counterexample, second_opinion};

use super::run::Run;
use crate::draw::style::counted;

#[derive(Debug, Default)]
pub(super) struct Referee(HashMap<String, Known>);

/// What is known of one puzzle.
#[derive(Debug, Default)]
struct Known {
    /// The solution with the fewest queens so far.
    best: Option<Solution>,
    /// The first verdict that stood, with its number of queens, and who gave it.
    first: Option<(Option<usize>, String)>,
    /// Whether our own engines have decided the puzzle. `None` until they have tried.
    is_decided: Option<bool>,
}

pub(super) enum Ruling {
    Stands,
    /// The run has missed a solution, so it is an error.
    Wrong(String),
    /// It contradicts a run whose row is written already.
    Disagrees(Error),
}

impl Referee {
    /// `settings` are those of the run, without its time limit. `puzzle` is what its formula stands for, if it has one.
    pub(super) fn rule(
        &mut self,
        run: &Run,
        found: Option<&Solution>,
        puzzle: &Puzzle,
        is_formula: bool,
        settings: &Settings,
    ) -> Result<Ruling> {
        let known = self.0.entry(run.puzzle_id.clone()).or_default();
        let (queens, label) = (found.map(size), run.entrant.label());
        let claims_none = found.is_none() || puzzle.queens().is_none();
        let is_beaten = |best: &Option<Solution>| {
            best.as_ref().is_some_and(|best| queens.is_none_or(|queens| size(best) < queens))
        };
        if settings.solver.is_none() && !is_formula {
            known.is_decided = Some(true);
        } else if claims_none {
            if known.is_decided.is_none() && !is_beaten(&known.best) {
                let opinion = second_opinion(puzzle, found, settings)?;
                known.is_decided = Some(opinion != Opinion::Undecided);
                if let Opinion::Finds(board) = opinion {
                    known.best = Some(board);
                }
            }
            if let Some(best) = known.best.as_ref().filter(|_| is_beaten(&known.best)) {
                let cause =
                    format!("{label} finds {}, but {}", verdict(queens), counterexample(best));
                return Ok(Ruling::Wrong(cause));
            } else if known.is_decided == Some(false) {
                settings.monitor.warn(format!(
                    "a \"no\" of {label} is its own word; nq-sat's own engines could not decide that puzzle in a second"
                ));
            }
        }
        if found.is_some() && !is_beaten(&known.best) {
            known.best = found.cloned();
        }
        let (first, by) = known.first.get_or_insert((queens, label.clone()));
        if *first == queens {
            return Ok(Ruling::Stands);
        }
        let findings = [
            format!("{by} finds {}", verdict(*first)),
            format!("{label} finds {}", verdict(queens)),
        ];
        Ok(Ruling::Disagrees(disagreement(&run.puzzle, findings)))
    }
}

/// Two runs have found different things, so one of them is wrong.
pub(super) fn disagreement(puzzle: &str, [one, other]: [String; 2]) -> Error {
    Error::Failed(Cause::Other, format!("{puzzle}: the verdicts disagree: {one}, and {other}"))
}

fn size(board: &Solution) -> usize {
    board.queens().len()
}

fn verdict(queens: Option<usize>) -> String {
    queens.map_or("no solution".into(), |it| format!("a solution with {}", counted(it, "queen")))
}
