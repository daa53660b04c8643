//! From a solver's answer to verified boards.

use std::collections::HashSet;

use nq_sat_board::{Puzzle, Solution, Stopped};
use nq_sat_decode::{Answer, Model, Transcript};
use nq_sat_encode::read_header;
use nq_sat_run::{Cause, Error, Result, Settings};

use super::claims;
use super::claims::NoModel;
use super::numbered::{Numbered, Solved};
use crate::own::{FormulaOptions, read_formula};
use crate::read::input::Input;

/// What a solver's answer comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// It has models.
    Boards {
        /// The puzzle that they solve.
        puzzle: Puzzle,
        /// The distinct boards, in the order of the models.
        solutions: Vec<Solution>,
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

impl Numbered {
    /// The numbering of anyone's formula, with warnings about it. Ours may be in any language, and need
    /// reach only to the end of the header.
    ///
    /// # Errors
    /// If the header is damaged, and wherever [`read_formula`] fails.
    pub fn by_text(
        cnf: Input,
        options: &FormulaOptions,
        settings: &Settings,
    ) -> Result<(Self, Vec<String>)> {
        match read_header(&cnf.text) {
            Ok((puzzle, numbering)) if options.map.is_none() => {
                options.named_puzzle(&cnf.name, Some(&puzzle))?;
                let solved = if cnf.is_whole { Solved::Text(cnf.into()) } else { Solved::Unknown };
                return Ok((Self { puzzle, numbering, doubt: Cause::Other, solved }, Vec::new()));
            }
            Err(cause) if !cause.is_missing => return Err(Error::in_input(&cnf.name, cause)),
            _ => {}
        }
        let read = read_formula(cnf, options, settings)?;
        Ok((Self::by_own(&read.formula), read.warnings))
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
    let said = Answer::parse(&answer.text).map_err(|cause| Error::in_input(name, cause))?;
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
    let (mut puzzle, mut is_answer) = (numbered.puzzle().clone(), true);
    let mut note = said
        .is_cut_off
        .then(|| "the solver ended its listing early, so there may be more solutions".to_owned());

    let size = |board: &Solution| board.queens().len() as u32;
    if puzzle.queens().is_none()
        && let Some(best) = solutions.iter().min_by_key(|board| size(board))
    {
        let (are_fewest, words) =
            claims::are_fewest(answer, best, said.is_optimal, numbered, settings)?;
        (is_answer, note) = (are_fewest, Some(words));
        // A puzzle without a number of queens would be drawn as one of the fewest.
        if solutions.iter().all(|board| size(board) == size(best)) {
            puzzle = puzzle.edited(|setup| setup.queens = Some(size(best)))?;
        }
    }
    let note = note.map(|note| format!("{name}: {note}"));
    Ok(Decoded::Boards { puzzle, solutions, is_answer, note })
}

fn boards(models: &[Model], answer: &Input, numbered: &Numbered) -> Result<Vec<Solution>> {
    let (decoder, mut boards, mut seen) = (numbered.decoder(), Vec::new(), HashSet::new());
    for model in models {
        let board = decoder.read(model).map_err(|cause| {
            Error::Refused(numbered.doubt.clone(), format!("{}: {cause}", answer.name))
        })?;
        if seen.insert(board.clone()) {
            boards.push(board);
        }
    }
    Ok(boards)
}
