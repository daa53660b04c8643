//! From a solver's answer to verified boards.

use std::collections::HashSet;
use std::fmt;

use nq_sat_board::Stopped;
use nq_sat_decode::{Answer, Model, Transcript};
use nq_sat_rules::{Board, Problem};
use nq_sat_run::Settings;

use crate::{Error, Input, Result};

mod claims;
mod numbered;

pub use numbered::Numbered;

/// What a solver's answer comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// It has models.
    Boards {
        /// The puzzle that they solve.
        problem: Problem,
        /// The distinct boards, in the order of the models.
        solutions: Vec<Board<'static>>,
        /// False where the fewest queens are wanted, and none of the boards is known to have them.
        is_answer: bool,
        /// That the solver has cut its listing off, or who says that the queens are the fewest.
        note: Option<String>,
    },
    /// It says that there is no model.
    Unsat {
        /// How far that is confirmed.
        verdict: NoModel,
        /// Whether the puzzle has a solution all the same. The formula is then wrong, unless its author
        /// has added rules.
        is_suspect: bool,
    },
    /// It is a log without a verdict.
    Silent,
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

/// Decodes and verifies every model. Without `numbered`, a model must list exactly n² variables. Our own
/// engines get about a second to refute a "no".
///
/// # Errors
/// If the text is no answer, the size unknown, a model no solution, or a "no" false. A solver that gave up is
/// [`Stopped::GaveUp`], unless its models are solutions.
pub fn decode(answer: &Input, numbered: Option<&Numbered>, settings: &Settings) -> Result<Decoded> {
    let name = &answer.name;
    let said = Answer::parse(&answer.text)
        .map_err(|cause| Error::Answer { input: name.clone(), cause })?;
    let models = match said.transcript {
        Transcript::Models(models) => models,
        Transcript::Unsat => {
            let (verdict, is_suspect) = claims::no_model(answer, numbered, settings)?;
            return Ok(Decoded::Unsat { verdict, is_suspect });
        }
        Transcript::GaveUp => return Err(Stopped::GaveUp.into()),
        Transcript::Silent => return Ok(Decoded::Silent),
    };
    // The model of a solver that gave up may be a mere candidate.
    let excused = |error| if said.gave_up { Stopped::GaveUp.into() } else { error };
    let numbered = match numbered {
        Some(numbered) => numbered,
        None => &Numbered::by_model(&models[0], answer).map_err(excused)?,
    };
    let solutions = boards(&models, answer, numbered).map_err(excused)?;
    let (mut problem, mut is_answer) = (numbered.problem().clone(), true);
    let mut note = said
        .is_cut_off
        .then(|| "the solver ended its listing early, so there may be more solutions".to_owned());

    let size = |board: &Board| board.queens().count() as u32;
    if let Some(variant) = numbered.problem().variant().filter(|it| it.queens().is_none())
        && let Some(best) = solutions.iter().min_by_key(|board| size(board))
    {
        let (are_fewest, words) =
            claims::are_fewest(answer, best, said.is_optimal, numbered, settings)?;
        (is_answer, note) = (are_fewest, Some(words));
        // A puzzle without a number of queens would be drawn as one of the fewest.
        if solutions.iter().all(|board| size(board) == size(best)) {
            problem = variant.edited(|setup| setup.queens = Some(size(best)))?.into();
        }
    }
    let note = note.map(|note| format!("{name}: {note}"));
    Ok(Decoded::Boards { problem, solutions, is_answer, note })
}

fn boards(models: &[Model], answer: &Input, numbered: &Numbered) -> Result<Vec<Board<'static>>> {
    let (mut boards, mut seen) = (Vec::new(), HashSet::new());
    for model in models {
        let board = numbered.decoder.read(model).map_err(|cause| Error::Model {
            input: answer.name.clone(),
            cause,
            size: numbered.size,
        })?;
        if seen.insert(board.clone()) {
            boards.push(board);
        }
    }
    Ok(boards)
}
