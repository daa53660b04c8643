//! A verified solution as a value.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use nq_sat_api as api;
use nq_sat_api::board::Shape;
use nq_sat_api::draw::figure;
use nq_sat_api::settings::Monitor;
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use crate::error::{Result, bad};
use crate::lists::{gather, list};
use crate::puzzle::Puzzle;
use crate::squares::{pair, pairs, square};
use crate::work::run_plainly;

/// `repr` gives only the number of more queens than this.
const MOST_SHOWN: usize = 100;

/// A verified solution. It never changes, and it compares, sorts and hashes by its size and its queens.
///
/// Making one checks the squares in `queens` against `puzzle`, and raises ValueError if they break a
/// rule. That dominating queens are the fewest takes a search, which is for Puzzle.check.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Board {
    /// The puzzle that it solves.
    #[pyo3(get)]
    pub(crate) puzzle: Py<Puzzle>,
    pub(crate) board: Arc<api::Solution>,
    pub(crate) monitor: Option<Monitor>,
}

impl Board {
    pub(crate) fn of(puzzle: &Bound<Puzzle>, board: api::Solution) -> Self {
        Self { puzzle: puzzle.clone().unbind(), board: board.into(), monitor: None }
    }

    fn shape(&self) -> Shape {
        self.puzzle.get().inner.shape()
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(puzzle: &Bound<Puzzle>, queens: &Bound<PyAny>) -> Result<Self> {
        let Puzzle { inner, style, .. } = puzzle.get().clone();
        let queens = gather(queens, |queen| square(queen, inner.shape()))?;
        let is_long = inner.shape().longer_side() > MOST_SHOWN as u32;
        let verify = move || {
            let refusal =
                |fault| bad(format!("this is not a solution: {}", style.fault(fault, &inner)));
            inner.verify(&queens).map_err(refusal)
        };
        let board = if is_long { run_plainly(puzzle.py(), move |_| verify()) } else { verify() };
        Ok(Self::of(puzzle, board?))
    }

    /// The (row, col) of each queen, from 1 at the top left, row by row.
    #[getter]
    fn queens<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        pairs(py, self.board.queens())
    }

    /// The column of each row's queen, from 1. It raises ValueError unless the rules give every row one.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        if !self.puzzle.get().inner.has_one_queen_a_row() {
            return Err(bad(format!("{}; take its queens", api::draw::CannotDraw::NotOneARow)));
        }
        let length = self.__len__();
        list(py, (length, 48 * length), self.board.queens().map(|queen| Ok(pair(queen).1)))
    }

    /// For a board from Puzzle.solve, the engine that found it and its statistics, such as "steps".
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let stats = PyDict::new(py);
        for (name, text) in self.monitor.iter().flat_map(Monitor::stats) {
            let value = text.parse::<u64>().map_or(text.into_py_any(py), |it| it.into_py_any(py));
            stats.set_item(name, value?)?;
        }
        Ok(stats)
    }

    fn __len__(&self) -> usize {
        self.board.queens().size_hint().0
    }

    /// Also without a queen it is an answer, so `if puzzle.solve():` is safe.
    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyIterator>> {
        Ok(self.queens(py)?.try_iter()?)
    }

    fn __contains__(&self, on: &Bound<PyAny>) -> bool {
        square(on, self.shape()).is_ok_and(|on| self.board.contains(on))
    }

    fn __richcmp__(&self, other: &Self, op: CompareOp) -> bool {
        let sides = |board: &Self| (board.shape().height, board.shape().width);
        let order = sides(self).cmp(&sides(other));
        op.matches(order.then_with(|| self.board.queens().cmp(other.board.queens())))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.board.queens().for_each(|queen| queen.hash(&mut hasher));
        hasher.finish()
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Result<(Py<Puzzle>, Bound<'py, PyList>)> {
        Ok((self.puzzle.clone_ref(py), self.queens(py)?))
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let queens = match self.__len__() {
            ..=MOST_SHOWN => self.queens(py)?.to_string(),
            many => format!("<{many} queens>"),
        };
        Ok(format!("Board({}, {queens})", self.puzzle.get().__repr__(py)?))
    }

    /// A picture for a notebook, unless the board is too large to make out.
    fn _repr_svg_(&self) -> Option<String> {
        let puzzle = self.puzzle.get();
        figure(&puzzle.inner, Some(&self.board), &puzzle.style)
    }
}
