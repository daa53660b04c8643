//! Boards that someone else made.

use std::sync::Arc;

use nq_sat_api::{CheckReport, ReadOptions, check_against, counted};
use pyo3::prelude::*;

use crate::error::Result;
use crate::lists::{gather, list};
use crate::puzzle::Puzzle;
use crate::read::spelled;
use crate::source::Source;
use crate::values::Int;
use crate::{method, squares, text, work};

const BYTES_PER_FAULT: usize = 250;

/// What Puzzle.check found. It is true if every board is a solution and no two are the same.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Check(Arc<CheckReport>);

/// The columns or the squares of one board, as a person would write them.
fn written(board: &Bound<PyAny>) -> Result<Source> {
    let items = gather(board, |item| match item.extract::<Int>() {
        Ok(column) => Ok(column.clamped().to_string()),
        Err(_) if item.is_none() => Ok("_".into()),
        Err(_) => {
            squares::spelled(item).map(|it| if it.contains(',') { format!("({it})") } else { it })
        }
    })?;
    Ok(Source::Text("the board", format!("[{}]", items.join(", ")).into()))
}

#[pymethods]
impl Puzzle {
    /// Checks boards that someone else made against this puzzle, and names each fault.
    ///
    /// `boards` is one board, as a list of columns or of squares, or a path or a text with one or many.
    /// `form` and `base` are those of read.
    #[pyo3(signature = (boards, *, form=None, base=None, timeout=None, threads=None))]
    fn check(
        &self,
        boards: &Bound<PyAny>,
        form: Option<&str>,
        base: Option<Int>,
        timeout: Option<f64>,
        threads: Option<Int>,
    ) -> Result<Check> {
        let (py, problem) = (boards.py(), self.problem.clone());
        let options = spelled(ReadOptions::default(), form, base, None)?;
        let boards = Source::of(boards)?.map_or_else(|| written(boards), Ok)?;
        let report = work::run(py, method::settings(threads, timeout)?, move |settings| {
            Ok(check_against(&boards.load()?, &problem, options, settings)?)
        })?;
        work::warn(py, report.notes())?;
        Ok(Check(report.into()))
    }
}

#[pymethods]
impl Check {
    /// Whether every board is a complete solution, and no two are the same.
    #[getter]
    fn valid(&self) -> bool {
        self.0.is_valid()
    }

    /// How many boards were read.
    #[getter]
    fn boards(&self) -> usize {
        self.0.boards().len()
    }

    /// For each fault, the number of its board, from 1, and a sentence.
    #[getter]
    fn faults<'py>(&self, py: Python<'py>) -> Result<Bound<'py, pyo3::types::PyList>> {
        let length = self.0.flaw_count();
        let faults =
            self.0.flaws().map(|(number, flaw)| Ok((number, self.0.describe(number, flaw))));
        list(py, (length, length * BYTES_PER_FAULT), faults)
    }

    fn __bool__(&self) -> bool {
        self.valid()
    }

    fn __str__(&self, py: Python) -> Result<String> {
        let report = self.0.clone();
        work::run_plainly(py, move |settings| {
            text::text(&settings.stop, |out| Ok(report.write_text(out)?)).map(text::trimmed)
        })
    }

    fn __repr__(&self) -> String {
        let verdict = if self.valid() { "valid" } else { "invalid" };
        format!("<Check of {}: {verdict}>", counted(self.boards(), "board"))
    }
}
