//! What a solver claims and cannot show by a model: that there is none, or none with fewer queens.

use nq_sat_encode::Options;
use nq_sat_rules::{Board, Problem};
use nq_sat_run::problem::second_opinion;
use nq_sat_run::{Opinion, OwnFormula, Settings, counterexample};

use super::numbered::Solved;
use super::{NoModel, Numbered};
use crate::{Error, Input, Language, Result, counted, encode, is_formula, read_formula};

/// How far "unsatisfiable" is confirmed, and whether the puzzle was seen to have a solution all the same.
pub(super) fn no_model(
    answer: &Input,
    numbered: Option<&Numbered>,
    settings: &Settings,
) -> Result<(NoModel, bool)> {
    let Some(Numbered { solved, decoder, .. }) = numbered else {
        return Ok((NoModel::SolversWord, false));
    };
    let problem = decoder.problem();
    let of_puzzle = second_opinion(problem, None, settings)?;
    let of_formula = match (&of_puzzle, solved) {
        (_, Solved::Own(own)) => opinion_of(own, settings)?,
        (Opinion::Agrees, _) => return Ok((NoModel::NoSolution, false)),
        (Opinion::Finds(_), Solved::Text(text)) if is_formula(text) => {
            let read = read_formula(Input::clone(text), &Default::default(), settings)?;
            opinion_of(&read.formula, settings)?
        }
        (Opinion::Finds(_), _) if is_ours(solved, problem) => of_puzzle.clone(),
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
    best: &Board,
    is_called_optimal: bool,
    numbered: &Numbered,
    settings: &Settings,
) -> Result<(bool, String)> {
    let (problem, queens) = (numbered.problem(), counted(best.queens().count(), "queen"));
    let claim = format!("it takes {queens} and no fewer");
    Ok(match (second_opinion(problem, Some(best), settings)?, is_called_optimal) {
        (Opinion::Agrees, _) => (true, claim),
        (Opinion::Finds(fewer), true) if is_ours(&numbered.solved, problem) => {
            return Err(refuted(answer, &claim, &fewer));
        }
        (_, true) => (true, format!("the solver says that {claim}")),
        (Opinion::Finds(fewer), false) => {
            (false, format!("{queens} are not the fewest: {} will do", fewer.queens().count()))
        }
        (Opinion::Undecided, false) => {
            (false, format!("the solver does not say that {queens} cannot be beaten"))
        }
    })
}

fn opinion_of(own: &OwnFormula, settings: &Settings) -> Result<Opinion> {
    let mut settings = settings.clone();
    settings.formula = Some(own.clone());
    Ok(second_opinion(own.problem(), None, &settings)?)
}

fn refuted(answer: &Input, claim: &str, board: &Board) -> Error {
    let cause = format!("the solver says that {claim}, but {}", counterexample(board));
    Error::Refuted { input: answer.name.clone(), cause }
}

/// Whether it says just what `encode` does. We read neither OPB nor SMT-LIB, so those are compared as text.
fn is_ours(solved: &Solved, problem: &Problem) -> bool {
    let Solved::Text(input) = solved else { return matches!(solved, Solved::Ours) };
    let statements = |text: &str| -> Vec<String> {
        let lines = text.lines().map(str::trim);
        lines.filter(|it| !it.is_empty() && !it.starts_with(['*', ';'])).map(String::from).collect()
    };
    let theirs = statements(&input.text);
    for language in [Language::Opb, Language::Smt2] {
        for compact in [false, true] {
            let (mut options, mut ours) = (Options::default(), Vec::new());
            options.compact = compact;
            let is_written =
                encode(problem, language, options).is_ok_and(|it| it.write(&mut ours).is_ok());
            if is_written && statements(&String::from_utf8_lossy(&ours)) == theirs {
                return true;
            }
        }
    }
    false
}
