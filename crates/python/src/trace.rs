//! An engine at work, step by step.

use std::io;
use std::num::NonZeroU64;
use std::sync::Arc;

use nq_sat_api::error::Stopped;
use nq_sat_api::front::{counted, ensure_memory, framed};
use nq_sat_api::settings::Stop;
use nq_sat_api::trace::{TraceEvent, TraceFormat, Traced, trace_events};
use nq_sat_api::{Instance, Settings, TraceOptions, trace};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyIterator, PyList, PyMapping, PyTuple};
use serde_json::Value;

use crate::error::{Result, internal};
use crate::formula::Formula;
use crate::lists::list;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::values::{Int, given};
use crate::{read, text, work};

/// As dicts, events take up to so many times their own memory.
const SWELLING: usize = 20;

/// What an engine did, from Puzzle.trace. Printing it tells each step, and a notebook shows them on a page.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Trace {
    instance: Arc<dyn Instance>,
    puzzle: Puzzle,
    options: TraceOptions,
    settings: Settings,
    steps: Vec<TraceEvent>,
    ending: Traced,
    events: PyOnceLock<Py<PyList>>,
}

/// A budget that runs out is an ending, and any other stop an exception.
fn unless_stopped(ending: Traced) -> Result<Traced> {
    match ending {
        Traced::Stopped(why @ (Stopped::Timeout | Stopped::Interrupted)) => Err(why.into()),
        _ => Ok(ending),
    }
}

#[pymethods]
impl Puzzle {
    /// The steps of "dpll", "cdcl", "backtrack", "forward" or a local search, up to the first solution.
    ///
    /// With `all` it goes on until everything is tried. It ends after `limit` events, 100,000 by default,
    /// and its `ending` then says so. The other keywords are those of solve.
    #[pyo3(signature = (engine=None, *, all=false, limit=None, seed=None, timeout=None, amo=None, card=None, steps=None, start=None, set=None))]
    fn trace(
        &self,
        py: Python,
        engine: Option<&str>,
        all: bool,
        limit: Option<Int>,
        seed: Option<Int>,
        timeout: Option<f64>,
        amo: Option<&str>,
        card: Option<&str>,
        steps: Option<Int>,
        start: Option<&Bound<PyAny>>,
        set: Option<&Bound<PyMapping>>,
    ) -> Result<Trace> {
        let mut settings =
            Method { engine, amo, card, seed, steps, set, timeout, ..Method::default() }
                .settings()?;
        settings.start = given(start, |start| read::start(start, &self.inner))?;
        self.traced(py, self.inner.clone(), all, limit, settings)
    }
}

#[pymethods]
impl Formula {
    /// The steps of "dpll" or "cdcl" on the clauses as they are now. The keywords are those of Puzzle.trace.
    #[pyo3(signature = (engine=None, *, all=false, limit=None, seed=None, timeout=None))]
    fn trace(
        &self,
        py: Python,
        engine: Option<&str>,
        all: bool,
        limit: Option<Int>,
        seed: Option<Int>,
        timeout: Option<f64>,
    ) -> Result<Trace> {
        let method = Method { engine, seed, timeout, ..Method::default() };
        let settings = method.settings()?;
        let own = Arc::new(self.to_solve(py, settings.clone())?);
        self.puzzle.get().traced(py, own, all, limit, settings)
    }
}

impl Puzzle {
    fn traced(
        &self,
        py: Python,
        instance: Arc<dyn Instance>,
        all: bool,
        limit: Option<Int>,
        settings: Settings,
    ) -> Result<Trace> {
        let mut options = TraceOptions { all, ..TraceOptions::default() };
        options.limit = given(limit, |limit| limit.positive("limit"))?.unwrap_or(options.limit);
        let traced = instance.clone();
        let (steps, ending, mut options) = work::run(py, settings.clone(), move |settings| {
            let (mut steps, mut bytes) = (Vec::new(), 0);
            let ending = trace_events(&*traced, &options, settings, &mut |step| {
                bytes += step.bytes() as u64;
                steps.push(step);
                if steps.len().is_power_of_two() {
                    ensure_memory(3 * bytes, "the trace").map_err(io::Error::other)?;
                }
                Ok(())
            })?;
            Ok((steps, unless_stopped(ending)?, options))
        })?;
        // A page is refused by the limit, and needs none higher than this.
        options.limit = options.limit.min(NonZeroU64::MIN.saturating_add(steps.len() as u64));
        let events = PyOnceLock::new();
        Ok(Trace { instance, puzzle: self.clone(), options, settings, steps, ending, events })
    }
}

impl Trace {
    /// Runs the engine again, which makes the same steps, since none depends on the clock.
    fn told(&self, py: Python, format: TraceFormat) -> Result<String> {
        let (mut options, mut settings) = (self.options.clone(), self.settings.clone());
        (options.format, settings.stop) = (format, Stop::default());
        let (instance, style) = (self.instance.clone(), self.puzzle.style.clone());
        work::run(py, settings, move |settings| {
            text::text(&settings.stop, |out| {
                unless_stopped(trace(&*instance, &options, &style, settings, out)?).map(drop)
            })
        })
    }
}

/// Squares become tuples, as everywhere else.
fn value<'py>(py: Python<'py>, json: &Value, is_list: bool) -> PyResult<Bound<'py, PyAny>> {
    match json {
        Value::Object(keys) => {
            let event = PyDict::new(py);
            // The name first, for whoever prints it.
            event.set_item("event", py.None())?;
            for (key, inner) in keys {
                event.set_item(key, value(py, inner, key == "clause" || key == "queens")?)?;
            }
            Ok(event.into_any())
        }
        Value::Array(items) => {
            let items =
                items.iter().map(|item| value(py, item, false)).collect::<PyResult<Vec<_>>>()?;
            if is_list {
                items.into_bound_py_any(py)
            } else {
                Ok(PyTuple::new(py, items)?.into_any())
            }
        }
        Value::String(name) => name.into_bound_py_any(py),
        other => other.as_i64().into_bound_py_any(py),
    }
}

#[pymethods]
impl Trace {
    /// A dict for each event, with the keys of the command line's JSON.
    #[getter]
    fn events(&self, py: Python) -> Result<Py<PyList>> {
        if let Some(events) = self.events.get(py) {
            return Ok(events.clone_ref(py));
        }
        let event = |step| Ok(value(py, &serde_json::to_value(step).or(Err(internal()))?, false)?);
        let bytes: usize = self.steps.iter().map(TraceEvent::bytes).sum();
        let events = list(py, (self.steps.len(), SWELLING * bytes), self.steps.iter().map(event))?;
        Ok(self.events.get_or_init(py, || events.unbind()).clone_ref(py))
    }

    /// "solved", "none" if there is no solution, and else what cut it short: "limit" or "budget".
    #[getter]
    fn ending(&self) -> &'static str {
        match self.ending {
            Traced::Solved => "solved",
            Traced::NoSolution => "none",
            Traced::Limit(_) => "limit",
            Traced::Stopped(_) => "budget",
        }
    }

    /// The events as the command line gives them to programs, one a line.
    fn to_json(&self) -> Result<String> {
        text::printed(|out| {
            self.steps.iter().try_for_each(|step| writeln!(out, "{}", step.to_json()))
        })
    }

    /// A page for a browser that needs no other file.
    fn to_html(&self, py: Python) -> Result<String> {
        self.told(py, TraceFormat::Html)
    }

    fn __len__(&self) -> usize {
        self.steps.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyIterator>> {
        Ok(self.events(py)?.bind(py).try_iter()?)
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.told(py, TraceFormat::Text).map(text::trimmed)
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let events = counted(self.steps.len(), "event");
        Ok(format!("<Trace of {}: {events}, {}>", self.puzzle.__repr__(py)?, self.ending()))
    }

    /// The page for a notebook, unless the trace is too large for one.
    fn _repr_html_(&self, py: Python) -> PyResult<Option<String>> {
        match self.to_html(py).map_err(PyErr::from) {
            Err(error) if error.is_instance_of::<pyo3::exceptions::PyValueError>(py) => Ok(None),
            page => Ok(Some(framed(&page?))),
        }
    }
}
