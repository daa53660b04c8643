//! Holds each verdict of a race against all that is known of its puzzle, while no clock runs.

use std::collections::HashMap;

use nq_sat_rules::{Board, Problem};
use nq_sat_run::problem::second_opinion;
use nq_sat_run::{Opinion, Settings, counterexample};

use super::run::Run;
use crate::{Error, Result, counted};

#[derive(Debug, Default)]
pub(super) struct Referee(HashMap<String, Known>);

/// What is known of one puzzle.
#[derive(Debug, Default)]
struct Known {
    /// The solution with the fewest queens so far.
    best: Option<Board<'static>>,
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
        found: Option<&Board<'static>>,
        puzzle: &Problem,
        settings: &Settings,
    ) -> Result<Ruling> {
        let known = self.0.entry(run.puzzle_id.clone()).or_default();
        let (queens, label) = (found.map(size), run.entrant.label());
        let claims_none = found.is_none() || puzzle.queens().is_none();
        let is_beaten = |best: &Option<Board>| {
            best.as_ref().is_some_and(|best| queens.is_none_or(|queens| size(best) < queens))
        };
        if settings.solver.is_none() && settings.formula.is_none() {
            known.is_decided = Some(true);
        } else if claims_none {
            if known.is_decided.is_none() && !is_beaten(&known.best) {
                let mut of_puzzle = settings.clone();
                of_puzzle.formula = None;
                let opinion = second_opinion(puzzle, found, &of_puzzle)?;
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
        Ok(Ruling::Disagrees(Error::Disagreement { input: run.puzzle.clone(), findings }))
    }
}

fn size(board: &Board) -> usize {
    board.queens().count()
}

fn verdict(queens: Option<usize>) -> String {
    queens.map_or("no solution".into(), |it| format!("a solution with {}", counted(it, "queen")))
}
