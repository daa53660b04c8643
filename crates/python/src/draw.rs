//! Puzzles and boards in the formats of the command line.

use std::sync::Arc;

use nq_sat_api as api;
use nq_sat_api::draw::{Format, Printer, format_for_puzzles, print_puzzles};
use nq_sat_api::front::{Shown, formats, puzzle_formats};
use nq_sat_api::play::write_page;
use nq_sat_api::settings::Stop;
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::{Result, bad};
use crate::lists::gather;
use crate::puzzle::Puzzle;
use crate::values::{given, one_of};
use crate::{method, text, work};

/// One board of at most this side is drawn sooner than a thread starts.
const SMALL_SIDE: u32 = 200;

const TITLE: &str = "title= is for a page of puzzles, the html format";

fn puzzles(
    py: Python,
    puzzles: &[Puzzle],
    format: Option<&str>,
    title: Option<String>,
    timeout: Option<f64>,
) -> Result<String> {
    let format = given(format, |name| one_of("format", name, puzzle_formats()))?;
    if title.is_some() && format != Some(Shown::Page) {
        return Err(bad(TITLE));
    }
    let copies = Puzzle::copies(puzzles)?;
    work::run(py, method::settings(None, timeout)?, move |settings| {
        text::text(&settings.stop, |out| {
            let wanted = match format {
                Some(Shown::Page) => {
                    return Ok(write_page(&copies, title.as_deref(), settings, out)?);
                }
                Some(Shown::As(format)) => Some(format),
                None => None,
            };
            Ok(print_puzzles(format_for_puzzles(&copies, wanted)?, &copies, false, out)?)
        })
    })
}

fn boards(
    py: Python,
    inner: Arc<api::Puzzle>,
    boards: Vec<Arc<api::Solution>>,
    format: Option<&str>,
    timeout: Option<f64>,
) -> Result<String> {
    let format = given(format, |name| one_of("format", name, formats()))?;
    let is_quick = boards.len() == 1 && inner.shape().longer_side() <= SMALL_SIDE;
    let print = move |stop: &Stop| {
        let mut printer =
            Printer::for_solutions(format.unwrap_or(Format::default_for_puzzle(&inner)), &inner)?;
        api::front::ensure_memory(16 * u64::from(inner.shape().longer_side()), "the board")?;
        text::text(stop, |out| {
            boards.iter().try_for_each(|board| printer.print(board, out))?;
            Ok(printer.finish(out)?)
        })
    };
    if is_quick {
        print(&Stop::default())
    } else {
        work::run(py, method::settings(None, timeout)?, move |settings| print(&settings.stop))
    }
}

/// Several puzzles, or several solutions of one puzzle, in a format of Puzzle.draw or Board.draw.
///
/// "svg" puts them on one sheet, and "html" makes a booklet of puzzles, with this `title`.
#[pyfunction]
#[pyo3(signature = (items, format=None, *, title=None, timeout=None))]
pub(crate) fn draw(
    items: &Bound<PyAny>,
    format: Option<&str>,
    title: Option<String>,
    timeout: Option<f64>,
) -> Result<String> {
    let (py, mut solved) = (items.py(), Vec::new());
    let all = gather(items, |item| match (item.cast::<Puzzle>(), item.cast::<Board>()) {
        (Ok(puzzle), _) => Ok(puzzle.get().clone()),
        (_, Ok(board)) => {
            solved.push(board.get().board.clone());
            Ok(board.get().puzzle.get().clone())
        }
        _ => Err(bad("draw takes a list of puzzles or of boards")),
    })?;
    let first = all.first().ok_or_else(|| bad("there is nothing to draw"))?.inner.clone();
    if solved.is_empty() {
        puzzles(py, &all, format, title, timeout)
    } else if solved.len() == all.len() && all.iter().all(|it| it.inner == first) {
        title.map_or_else(|| boards(py, first, solved, format, timeout), |_| Err(bad(TITLE)))
    } else {
        Err(bad("draw takes puzzles, or solutions of one puzzle, and no mixture"))
    }
}

#[pymethods]
impl Puzzle {
    /// The puzzle as "board", "list", "matrix", "json", "fen", "svg" or "puzzlink", or as "html", a page
    /// to play on. A format that would lose a square is refused; "json" holds all of it.
    #[pyo3(signature = (format=None, *, title=None, timeout=None))]
    fn draw(
        &self,
        py: Python,
        format: Option<&str>,
        title: Option<String>,
        timeout: Option<f64>,
    ) -> Result<String> {
        puzzles(py, std::slice::from_ref(self), format, title, timeout)
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.draw(py, None, None, None).map(text::trimmed)
    }
}

#[pymethods]
impl Board {
    /// The board as "board", "list", "matrix", "json", "fen" or "svg".
    #[pyo3(signature = (format=None))]
    fn draw(&self, py: Python, format: Option<&str>) -> Result<String> {
        boards(py, self.puzzle.get().inner.clone(), vec![self.board.clone()], format, None)
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.draw(py, None).map(text::trimmed)
    }
}
