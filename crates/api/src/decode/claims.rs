//! What a solver claims and cannot show by a model: that there is none, or none with fewer queens.

use std::fmt;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_encode::EncodeOptions;
use nq_sat_run::{Cause, Error, Opinion, Result, Settings, counterexample, second_opinion};

use super::Numbered;
use super::numbered::Solved;
use crate::draw::style::counted;
use crate::encode::Language;
use crate::encode::job::encode;
use crate::own::{is_formula, read_formula};
use crate::read::input::Input;

/// How far "unsatisfiable" is confirmed, and whether the puzzle was seen to have a solution all the same.
pub(super) fn no_model(
    answer: &Input,
    numbered: Option<&Numbered>,
    settings: &Settings,
) -> Result<(NoModel, bool)> {
    let Some(Numbered { solved, puzzle, .. }) = numbered else {
        return Ok((NoModel::SolversWord, false));
    };
    let of_puzzle = second_opinion(puzzle, None, settings)?;
    let of_formula = match (&of_puzzle, solved) {
        (_, Solved::Own(own)) => second_opinion(own, None, settings)?,
        (Opinion::Agrees, _) => return Ok((NoModel::NoSolution, false)),
        (Opinion::Finds(_), Solved::Text(text)) if is_formula(text) => {
            let read = read_formula(Input::clone(text), &Default::default(), settings)?;
            second_opinion(&read.formula, None, settings)?
        }
        (Opinion::Finds(_), _) if is_ours(solved, puzzle) => of_puzzle.clone(),
        _ => Opinion::Undecided,
    };
    let is_solvable = matches!(of_puzzle, Opinion::Finds(_));
    match of_formula {
        Opinion::Agrees => Ok((NoModel::OfFormula, is_solvable)),
        Opinion::Undecided => Ok((NoModel::SolversWord, is_solvable)),
        Opinion::Finds(board) => Err(refuted(answer, "the formula has no model", &board)),
    }
}

/// Whether the best of a solver's dominating sets has the fewest queens, as far as anyone says, and a note on who does.
pub(super) fn are_fewest(
    answer: &Input,
    best: &Solution,
    is_called_optimal: bool,
    numbered: &Numbered,
    settings: &Settings,
) -> Result<(bool, String)> {
    let (puzzle, queens) = (numbered.puzzle(), counted(best.queens().len(), "queen"));
    let claim = format!("it takes {queens} and no fewer");
    Ok(match (second_opinion(puzzle, Some(best), settings)?, is_called_optimal) {
        (Opinion::Agrees, _) => (true, claim),
        (Opinion::Finds(fewer), true) if is_ours(&numbered.solved, puzzle) => {
            return Err(refuted(answer, &claim, &fewer));
        }
        (_, true) => (true, format!("the solver says that {claim}")),
        (Opinion::Finds(fewer), false) => {
            (false, format!("{queens} are not the fewest: {} will do", fewer.queens().len()))
        }
        (Opinion::Undecided, false) => {
            (false, format!("the solver does not say that {queens} cannot be beaten"))
        }
    })
}

fn refuted(answer: &Input, claim: &str, board: &Solution) -> Error {
    let cause = format!("the solver says that {claim}, but {}", counterexample(board));
    Error::Failed(Cause::Refuted, format!("{}: {cause}", answer.name))
}

/// Whether it says just what `encode` does. We read neither OPB nor SMT-LIB, so those are compared as text.
fn is_ours(solved: &Solved, puzzle: &Puzzle) -> bool {
    let Solved::Text(input) = solved else { return matches!(solved, Solved::Ours) };
    let statements = |text: &str| -> Vec<String> {
        let lines = text.lines().map(str::trim);
        lines.filter(|it| !it.is_empty() && !it.starts_with(['*', ';'])).map(String::from).collect()
    };
    let theirs = statements(&input.text);
    for language in [Language::Opb, Language::Smt2] {
        for compact in [false, true] {
            let (options, mut ours) = (EncodeOptions { compact, ..Default::default() }, Vec::new());
            let is_written =
                encode(puzzle, language, options).is_ok_and(|it| it.write(&mut ours).is_ok());
            if is_written && statements(&String::from_utf8_lossy(&ours)) == theirs {
                return true;
            }
        }
    }
    false
}

/// What is known where a solver says "unsatisfiable". It displays as that, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoModel {
    /// Our own engines find that the puzzle has no solution.
    NoSolution,
    /// They find that the formula has no model.
    OfFormula,
    /// They do not know the formula, or could not decide it in a second.
    SolversWord,
}

impl fmt::Display for NoModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no solution",
            Self::OfFormula => "the formula has no model",
            Self::SolversWord => "the solver says that the formula has no model",
        })
    }
}
