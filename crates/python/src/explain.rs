//! None, one or several, and why.

use nq_sat_api::explain::{ExplainReport, Verdict};
use nq_sat_api::{ExplainOptions, explain};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::board::Board;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::squares::pairs;
use crate::values::Int;
use crate::{method, text, work};

/// What Puzzle.explain found. Printing it gives the report in words.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Explanation {
    puzzle: Py<Puzzle>,
    report: ExplainReport,
}

#[pymethods]
impl Puzzle {
    /// Whether the puzzle has no solution, one or several, and why.
    #[pyo3(signature = (*, timeout=None, threads=None))]
    fn explain(
        this: &Bound<Self>,
        timeout: Option<f64>,
        threads: Option<Int>,
    ) -> Result<Explanation> {
        let inner = this.get().inner.clone();
        let report = work::run(this.py(), method::settings(threads, timeout)?, move |settings| {
            Ok(explain(&inner, ExplainOptions::default(), settings)?)
        })?;
        Ok(Explanation { puzzle: this.clone().unbind(), report })
    }
}

#[pymethods]
impl Explanation {
    /// "none", "unique" or "several".
    #[getter]
    fn verdict(&self) -> &'static str {
        match self.report.verdict() {
            Verdict::None { .. } => "none",
            Verdict::Unique(_) => "unique",
            Verdict::Several { .. } => "several",
        }
    }

    /// No solution, the only one, or two of several.
    #[getter]
    fn solutions(&self, py: Python) -> Vec<Board> {
        let boards = match self.report.verdict() {
            Verdict::None { .. } => &[][..],
            Verdict::Unique(board) => std::slice::from_ref(board),
            Verdict::Several { boards, .. } => boards,
        };
        boards.iter().map(|board| Board::of(self.puzzle.bind(py), board.clone())).collect()
    }

    /// The squares, givens aside, that hold a queen in every solution.
    #[getter]
    fn forced<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        let givens = self.puzzle.get().inner.givens();
        let forced = match self.report.verdict() {
            Verdict::None { .. } => Vec::new(),
            Verdict::Unique(board) => {
                board.queens().filter(|on| givens.binary_search(on).is_err()).collect()
            }
            Verdict::Several { forced, .. } => forced.clone(),
        };
        pairs(py, forced.into_iter())
    }

    /// Without a solution, a part of the puzzle that has none either. Otherwise None.
    #[getter]
    fn culprits(&self) -> Option<Puzzle> {
        match self.report.verdict() {
            Verdict::None { culprits, .. } => Some(self.puzzle.get().like(culprits.clone())),
            _ => None,
        }
    }

    /// Where no square is to blame, the names of regions that cannot all have their queens.
    #[getter]
    fn regions(&self) -> Vec<String> {
        match (self.report.verdict(), self.puzzle.get().inner.regions()) {
            (Verdict::None { regions, .. }, Some(map)) => {
                regions.iter().map(|&it| map.name(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// False if some of the culprits may be spare, which happens only on large boards.
    #[getter]
    fn minimal(&self) -> bool {
        self.report.is_minimal()
    }

    /// The report as the command line gives it to programs.
    fn to_json(&self) -> String {
        self.report.to_json()
    }

    fn __str__(&self) -> Result<String> {
        text::printed(|out| self.report.write_text(&self.puzzle.get().style, out))
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        Ok(format!("<Explanation of {}: {}>", self.puzzle.get().__repr__(py)?, self.verdict()))
    }

    /// A picture for a notebook, unless the board is too large to make out.
    fn _repr_svg_(&self) -> Option<String> {
        self.report.figure(&self.puzzle.get().style)
    }
}
