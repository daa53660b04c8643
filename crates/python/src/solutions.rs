//! Every solution, on demand.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use nq_sat_api::front::ensure_memory;
use nq_sat_api::settings::Stop;
use nq_sat_api::{self as api, Instance};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::board::Board;
use crate::error::{Raise, Result};
use crate::formula::Formula;
use crate::lists::take_turns;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::values::Int;
use crate::work;
use crate::work::{GRACE, TICK};

/// The caller may keep every board, so after about so many bytes of them it must have room for more.
const BYTES_BETWEEN_CHECKS: usize = 16 << 20;
const ROOM: u64 = 100_000_000;

/// An iterator over solutions, which are found a little ahead of it. Dropping it ends the work.
///
/// It ends only when it has given every solution. If the work is stopped, each further step raises.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Solutions {
    puzzle: Py<Puzzle>,
    stop: Stop,
    monitor: api::settings::Monitor,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    work: Option<api::list::Solutions>,
    failure: Option<PyErr>,
    given: usize,
    bytes: usize,
}

#[pymethods]
impl Puzzle {
    /// Every solution, lazily, or with `fundamental` one of each class under the puzzle's symmetries.
    ///
    /// The keywords are those of solve, and `timeout` runs from this call. On an empty board,
    /// engine="search" is the fastest.
    #[pyo3(signature = (fundamental=false, *, engine=None, timeout=None, amo=None, card=None, solver=None, threads=None))]
    fn solutions(
        this: &Bound<Self>,
        fundamental: bool,
        engine: Option<&str>,
        timeout: Option<f64>,
        amo: Option<&str>,
        card: Option<&str>,
        solver: Option<&str>,
        threads: Option<Int>,
    ) -> Result<Solutions> {
        let settings = Method { engine, amo, card, solver, threads, timeout, ..Method::default() }
            .settings()?;
        Solutions::new(this, this.get().copy()?, fundamental, settings)
    }
}

#[pymethods]
impl Formula {
    /// Every board that the clauses allow, as they are now, lazily. The keywords are those of solve.
    #[pyo3(signature = (*, engine=None, timeout=None, solver=None, threads=None))]
    fn solutions(
        &self,
        py: Python,
        engine: Option<&str>,
        timeout: Option<f64>,
        solver: Option<&str>,
        threads: Option<Int>,
    ) -> Result<Solutions> {
        let method = Method { engine, solver, threads, timeout, ..Method::default() };
        let settings = method.settings()?;
        Solutions::new(self.puzzle.bind(py), self.to_solve(py, settings.clone())?, false, settings)
    }
}

impl State {
    fn next_within(&mut self, time: Duration) -> Poll<Result<Option<api::Solution>>> {
        let Some(work) = &mut self.work else { return Poll::Ready(Ok(None)) };
        work.next_within(time).map(|board| {
            let Some(board) = board.transpose()? else { return Ok(None) };
            self.bytes += 200 + 8 * board.queens().size_hint().0;
            if self.bytes > BYTES_BETWEEN_CHECKS {
                ensure_memory(ROOM + std::mem::take(&mut self.bytes) as u64, "more boards")?;
            }
            Ok(Some(board))
        })
    }
}

impl Solutions {
    fn new(
        puzzle: &Bound<Puzzle>,
        instance: impl Instance + 'static,
        fundamental: bool,
        settings: api::Settings,
    ) -> Result<Self> {
        let (stop, monitor) = (settings.stop.clone(), settings.monitor.clone());
        let work = api::solutions(instance, fundamental, settings)?;
        let state = Mutex::new(State { work: Some(work), ..State::default() });
        Ok(Self { puzzle: puzzle.clone().unbind(), stop, monitor, state })
    }

    /// No lock is held while a signal handler runs, since that may come back here.
    fn wait(&self, py: Python) -> Result<Option<api::Solution>> {
        let mut time = Duration::ZERO;
        loop {
            let stop = if time.is_zero() { Ok(()) } else { self.stop.check() };
            let mut guard = self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
            let state = &mut *guard;
            if let Some(failure) = &state.failure {
                return Err(failure.clone_ref(py).into());
            }
            state.given += 1;
            let (given, next) = if time.is_zero() {
                (state.given, state.next_within(time))
            } else {
                (0, py.detach(|| state.next_within(time)))
            };
            drop(guard);
            take_turns(py, given)?;
            py.check_signals()?;
            match next {
                Poll::Ready(Ok(None)) => {
                    work::warn(py, self.monitor.take_warnings())?;
                    return Ok(None);
                }
                Poll::Ready(board) => return board,
                Poll::Pending => stop?,
            }
            time = TICK;
        }
    }

    /// Work that is slow to notice is left to end by itself.
    fn end(&self, work: Option<api::list::Solutions>) {
        self.stop.request();
        if let Some(Ok(ended)) = work.map(|work| work::start(|| drop(work))) {
            let _ = ended.recv_timeout(GRACE);
        }
    }

    fn close_with(&self, py: Python, failure: Option<PyErr>) {
        let mut state = self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let work = state.work.take();
        state.failure = state.failure.take().or(failure);
        drop(state);
        py.detach(|| self.end(work));
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Board>> {
        let raised = match self.wait(py) {
            Ok(board) => return Ok(board.map(|board| Board::of(self.puzzle.bind(py), board))),
            Err(raise) => PyErr::from(raise),
        };
        // A new one, since a traceback would hold this iterator and so keep it alive.
        let again = if raised.is_instance_of::<pyo3::exceptions::PyException>(py) {
            PyErr::from_type(raised.get_type(py), raised.value(py).to_string())
        } else {
            Raise::Stop(api::error::Stopped::Interrupted).into()
        };
        self.close_with(py, Some(again));
        Err(raised)
    }

    /// Ends the work now, and with it the iteration.
    fn close(&self, py: Python) {
        self.close_with(py, None);
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        Ok(format!("<Solutions of {}>", self.puzzle.get().__repr__(py)?))
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        let work = self.state.get_mut().unwrap_or_else(PoisonError::into_inner).work.take();
        self.end(work);
    }
}
