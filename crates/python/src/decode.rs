//! From what a solver printed to verified boards.

use std::sync::Arc;

use nq_sat_api::Style;
use nq_sat_api::decode::{Decoded, NoModel, Numbered};
use nq_sat_api::own::FormulaOptions;
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::{Result, Stopped, bad};
use crate::formula::Formula;
use crate::map::grid;
use crate::own::sized;
use crate::puzzle::Puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::work::{run_plainly, warn};

const SUSPECT: &str = "the puzzle has a solution, so unless rules or squares were added, the formula is \
    wrong; audit finds the mistake";

/// The distinct boards in a solver's output, verified. The list is empty if it says that there is no model.
///
/// `answer` is a path or a text. `cnf` is the Formula that was solved, or its path or text: ours in any
/// format, or anyone's DIMACS, with `map` as in audit. Without it the board is the empty one of size `n`, or of the size that the model shows.
/// A "no" that nq-sat refutes raises RuntimeError. Dominating sets that are not known to be the smallest raise
/// Stopped, which has them as `boards`.
#[pyfunction]
#[pyo3(signature = (answer, cnf=None, *, n=None, map=None))]
pub(crate) fn decode(
    answer: &Bound<PyAny>,
    cnf: Option<&Bound<PyAny>>,
    n: Option<Int>,
    map: Option<&Bound<PyAny>>,
) -> Result<Vec<Board>> {
    let (py, formula) =
        (answer.py(), cnf.and_then(|cnf| cnf.cast::<Formula>().ok()).map(Bound::get));
    let answer = Source::of(answer)?
        .ok_or_else(|| bad("decode takes a solver's output, and Formula.decode a list of ints"))?;
    let (mut options, map) = (FormulaOptions::default(), given(map, grid)?);
    let n = given(n, Int::side)?;
    options.terms.shape = n.map(Into::into);
    let numbered = match (formula, cnf) {
        (None, Some(cnf)) => {
            let cnf = Source::needed(cnf)?;
            let (numbered, warnings) = run_plainly(py, move |settings| {
                let cnf = if map.is_some() { cnf.load()? } else { cnf.load_header_or_formula()? };
                options.map = given(map, Source::load)?;
                Ok(Numbered::by_text(cnf, &options, settings)?)
            })?;
            warn(py, &warnings)?;
            Some(Arc::new(numbered))
        }
        _ if map.is_some() => return Err(bad("map= goes with a path or a text as cnf=")),
        (Some(formula), _) => {
            sized(formula.puzzle.get().clone(), &options.terms)?;
            Some(formula.as_solved(py)?)
        }
        (None, None) => n.map(Numbered::plainly).transpose()?.map(Arc::new),
    };
    let may_be_mistyped = answer.may_be_mistyped();
    let knows_formula = cnf.is_some();
    let decoded = run_plainly(py, move |settings| {
        Ok(nq_sat_api::decode(&answer.load()?, numbered.as_deref(), settings)?)
    })?;
    match decoded {
        Decoded::Boards { puzzle: inner, solutions, is_answer, note } => {
            let puzzle = match formula {
                Some(formula) => formula.puzzle.bind(py).clone(),
                None => Bound::new(py, Puzzle::of(inner, Style::default()))?,
            };
            let boards = Vec::from_iter(solutions.into_iter().map(|it| Board::of(&puzzle, it)));
            if !is_answer {
                let stopped = Stopped::new_err(note.unwrap_or_default());
                stopped.value(py).setattr("boards", boards)?;
                return Err(stopped.into());
            }
            warn(py, note)?;
            Ok(boards)
        }
        Decoded::Unsat { verdict, is_suspect } => {
            let is_open = knows_formula && verdict == NoModel::SolversWord;
            warn(py, is_open.then(|| verdict.to_string()))?;
            warn(py, is_suspect.then_some(SUSPECT))?;
            Ok(Vec::new())
        }
        Decoded::Silent if may_be_mistyped => {
            Err(bad("the answer names no file, and as a text it has no verdict"))
        }
        Decoded::Silent => {
            Err(Stopped::new_err("the log has no verdict; the answer is unknown").into())
        }
    }
}
