//! The next step that logic allows.

use std::sync::Arc;

use nq_sat_api::front::counted;
use nq_sat_api::hint::{HintEnding, HintReport};
use nq_sat_api::{self as api, HintOptions, Style, hint};
use pyo3::prelude::*;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::squares::{Pair, marks, pair};
use crate::values::Int;
use crate::{method, text, work};

/// What Puzzle.hint found: one step, all of them, or a mistake. Printing it gives each with its board.
#[pyclass(frozen, module = "nq_sat")]
#[derive(Clone)]
pub(crate) struct Hint {
    report: Arc<HintReport>,
    style: Arc<Style>,
}

/// One step of a Hint.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Step {
    hint: Hint,
    index: usize,
}

#[pymethods]
impl Puzzle {
    /// The easiest next step that logic allows, with its reason, or with `all` every step and the grade.
    ///
    /// `fix` and `block` are a player's queens and crosses. If they leave no solution, the hint names
    /// those to blame. It takes the classic rules and regions.
    #[pyo3(signature = (all=false, *, fix=None, block=None, timeout=None, threads=None))]
    fn hint(
        &self,
        py: Python,
        all: bool,
        fix: Option<&Bound<PyAny>>,
        block: Option<&Bound<PyAny>>,
        timeout: Option<f64>,
        threads: Option<Int>,
    ) -> Result<Hint> {
        let Self { inner, style, .. } = self.marked(&marks([fix, block, None])?)?;
        let options = HintOptions { all, puzzle: Some(self.copy()?) };
        let report = work::run(py, method::settings(threads, timeout)?, move |settings| {
            Ok(hint(&inner, &options, settings)?)
        })?;
        Ok(Hint { report: report.into(), style })
    }
}

#[pymethods]
impl Hint {
    /// The steps, in order. There are none if nothing more is forced, or after a mistake.
    #[getter]
    fn steps(&self) -> Vec<Step> {
        (0..self.report.steps().len()).map(|index| Step { hint: self.clone(), index }).collect()
    }

    /// The highest level of a step, from 1 to 5, or None without steps.
    #[getter]
    fn level(&self) -> Option<u8> {
        self.report.steps().iter().map(api::hint::Step::level).max()
    }

    /// The queens that the steps place.
    #[getter]
    fn queens(&self) -> Vec<Pair> {
        self.steps().iter().flat_map(Step::queens).collect()
    }

    /// The squares that the steps close.
    #[getter]
    fn closed(&self) -> Vec<Pair> {
        self.steps().iter().flat_map(Step::closed).collect()
    }

    /// The reason of each step, and then any grade or mistake, one a line.
    #[getter]
    fn because(&self) -> String {
        let steps = self.steps();
        let lines = steps.iter().map(Step::because).chain(self.report.last_words(&self.style));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// "easy", "medium", "hard", "expert" or "ambiguous" once the steps are at their end, and else None.
    #[getter]
    fn grade(&self) -> Option<&'static str> {
        match self.report.ending() {
            HintEnding::Graded(grade) => Some(grade.name()),
            _ => None,
        }
    }

    /// Whether the position has a solution.
    #[getter]
    fn solvable(&self) -> bool {
        self.report.is_solvable()
    }

    /// If it has none, the queens and crosses to blame.
    #[getter]
    fn mistakes(&self) -> Vec<Pair> {
        match self.report.ending() {
            HintEnding::Wrong(wrong) => {
                wrong.queens.iter().chain(&wrong.crosses).copied().map(pair).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The report as the command line gives it to programs: a line for each step, and one for an ending.
    fn to_json(&self) -> Result<String> {
        text::printed(|out| self.report.write_json(out))
    }

    fn __str__(&self) -> Result<String> {
        text::printed(|out| self.report.write_text(&self.style, out))
    }

    fn __repr__(&self) -> String {
        match (self.report.steps().len(), self.grade()) {
            (steps @ 1.., Some(grade)) => format!("<Hint: {}, {grade}>", counted(steps, "step")),
            _ => format!("<Hint: {}>", self.because()),
        }
    }

    /// A picture for a notebook.
    fn _repr_svg_(&self) -> Option<String> {
        self.report.figure(None, &self.style)
    }
}

impl Step {
    fn step(&self) -> &api::hint::Step {
        &self.hint.report.steps()[self.index]
    }
}

#[pymethods]
impl Step {
    /// From 1, which is plain to see, to 5, which only search shows.
    #[getter]
    fn level(&self) -> u8 {
        self.step().level()
    }

    /// The new queens.
    #[getter]
    fn queens(&self) -> Vec<Pair> {
        self.step().queens.iter().copied().map(pair).collect()
    }

    /// The squares that close.
    #[getter]
    fn closed(&self) -> Vec<Pair> {
        self.step().closed.iter().copied().map(pair).collect()
    }

    /// The reason, in words.
    #[getter]
    fn because(&self) -> String {
        self.hint.report.because(self.step(), &self.hint.style)
    }

    fn __repr__(&self) -> String {
        format!("<Step of level {}: {}>", self.level(), self.because())
    }

    /// A picture for a notebook.
    fn _repr_svg_(&self) -> Option<String> {
        self.hint.report.figure(Some(self.index), &self.hint.style)
    }
}
