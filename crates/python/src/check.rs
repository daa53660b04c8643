//! Boards that someone else made.

use std::sync::Arc;

use nq_sat_api::check::{CheckReport, check_listing};
use nq_sat_api::front::counted;
use nq_sat_api::{CheckOptions, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::board::Board;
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

/// One board or several. Two numbers are a square, so several need three columns or more.
fn written(boards: &Bound<PyAny>) -> Result<Source> {
    let items = gather(boards, |item| Ok(item.clone().unbind()))?;
    let items = Vec::from_iter(items.iter().map(|item| item.bind(boards.py())));
    let is_board = |item: &Bound<PyAny>| {
        item.is_instance_of::<Board>()
            || (!item.is_instance_of::<PyString>() && item.len().is_ok_and(|length| length > 2))
    };
    if !items.first().is_some_and(|first| is_board(first)) {
        return Ok(Source::Text(
            "the board",
            line(PyList::new(boards.py(), items)?.as_any())?.into(),
        ));
    }
    let lines = items.into_iter().map(line);
    Ok(Source::Text("the boards", lines.collect::<Result<Vec<String>>>()?.join("\n").into()))
}

/// The columns or the squares of one board, as a person would write them.
fn line(board: &Bound<PyAny>) -> Result<String> {
    let items = gather(board, |item| match item.extract::<Int>() {
        Ok(column) => Ok(column.clamped().to_string()),
        Err(_) if item.is_none() => Ok("_".into()),
        Err(_) => {
            squares::spelled(item).map(|it| if it.contains(',') { format!("({it})") } else { it })
        }
    })?;
    Ok(format!("[{}]", items.join(", ")))
}

#[pymethods]
impl Puzzle {
    /// Checks boards that someone else made against this puzzle, and names each fault.
    ///
    /// `boards` is one board, as a list of columns or of squares, or a list of Boards or of lists, or a path or a text with one or many.
    /// `all` demands every solution, and `fundamental` exactly one of each class. `form` and `base` are
    /// those of read.
    #[pyo3(signature = (boards, *, all=false, fundamental=false, form=None, base=None, timeout=None, threads=None))]
    fn check(
        &self,
        boards: &Bound<PyAny>,
        all: bool,
        fundamental: bool,
        form: Option<&str>,
        base: Option<Int>,
        timeout: Option<f64>,
        threads: Option<Int>,
    ) -> Result<Check> {
        let (py, inner) = (boards.py(), self.inner.clone());
        let options = CheckOptions {
            read: spelled(ReadOptions::default(), form, base, None)?,
            all,
            fundamental,
            ..CheckOptions::default()
        };
        let boards = Source::of(boards)?.map_or_else(|| written(boards), Ok)?;
        let report = work::run(py, method::settings(threads, timeout)?, move |settings| {
            Ok(check_listing(&boards.load()?, &inner, &options, settings)?)
        })?;
        work::warn(py, report.notes())?;
        Ok(Check(report.into()))
    }
}

#[pymethods]
impl Check {
    /// Whether every board is a complete solution, no two are the same, and none is missing.
    #[getter]
    fn valid(&self) -> bool {
        self.0.is_valid()
    }

    /// How many boards were read.
    #[getter]
    fn boards(&self) -> usize {
        self.0.boards().len()
    }

    /// How many solutions or classes are missing, or None if all were not demanded.
    #[getter]
    fn missing(&self) -> Option<u128> {
        self.0.missing().map(|missing| missing.count)
    }

    /// For each fault, the number of its board, from 1, and a sentence.
    #[getter]
    fn faults<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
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
