//! From what a solver printed to verified boards.

use std::sync::Arc;

use nq_sat_api::options::check_decode;
use nq_sat_api::{Decoded, Numbered, Style};
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::{Result, Stopped, bad};
use crate::formula::Formula;
use crate::puzzle::Puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::work::{run_plainly, warn};

const SUSPECT: &str = "the empty board has solutions, so unless squares were fixed or blocked, the \
    formula is wrong; audit finds the mistake";

/// The distinct boards in a solver's output, verified. The list is empty if it says that there is no model.
///
/// `answer` is a path or a text. `cnf` is the Formula that was solved, or its path or text, in any format.
/// Without it the board is the empty one of size `n`, or of the size that the model shows.
#[pyfunction]
#[pyo3(signature = (answer, cnf=None, *, n=None))]
pub(crate) fn decode(
    answer: &Bound<PyAny>,
    cnf: Option<&Bound<PyAny>>,
    n: Option<Int>,
) -> Result<Vec<Board>> {
    let (py, formula) =
        (answer.py(), cnf.and_then(|cnf| cnf.cast::<Formula>().ok()).map(Bound::get));
    let answer = Source::of(answer)?
        .ok_or_else(|| bad("decode takes a solver's output, and Formula.decode a list of ints"))?;
    check_decode(cnf.is_some(), n.is_some())?;
    let numbered = match (formula, cnf, given(n, Int::side)?) {
        (Some(formula), ..) => Some(formula.numbered.clone()),
        (None, Some(cnf), _) => {
            let cnf = Source::needed(cnf)?;
            Some(run_plainly(py, |_| Ok(Arc::new(Numbered::by_header(&cnf.load_header()?)?)))?)
        }
        (None, None, n) => n.map(Numbered::plainly).transpose()?.map(Arc::new),
    };
    let may_be_mistyped = answer.may_be_mistyped();
    match run_plainly(py, move |_| Ok(nq_sat_api::decode(&answer.load()?, numbered.as_deref())?))? {
        Decoded::Boards { problem, solutions } => {
            let puzzle = match formula {
                Some(formula) => formula.puzzle.bind(py).clone(),
                None => Bound::new(py, Puzzle::of(problem, Style::default()))?,
            };
            Ok(solutions.into_iter().map(|board| Board::of(&puzzle, board)).collect())
        }
        Decoded::Unsat { is_suspect } => {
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
