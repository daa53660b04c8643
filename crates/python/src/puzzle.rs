//! A puzzle as a value. Each job adds its method in a file of its own.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use nq_sat_api::draw::figure;
use nq_sat_api::front::{Files, ensure_memory};
use nq_sat_api::read::{Marks, Notation, empty_puzzle, has_squares, read_labels, unpacked};
use nq_sat_api::{self as api, Error, ReadOptions, Rules, Square, Style, read_problem};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::error::{Result, bad};
use crate::lists::{gather, list};
use crate::source::Source;
use crate::squares::{marks, pair, pairs};
use crate::values;
use crate::values::{Int, given};
use crate::work::run_plainly;

/// `repr` gives only the number of more squares than this.
const MOST_SHOWN: usize = 100;

/// The longest label of a region that is told apart from others.
const LONGEST_LABEL: usize = 64;

/// A board, its rules, and what stands on it. It never changes, and it compares, hashes and pickles.
///
/// `size` is n or (height, width). `fix`, `block` and `pawns` are lists of squares: (row, col) from 1
/// at the top left, or as in chess, "b4". `rules` is one of RULES, and `queens` their number.
/// `regions` are rows of labels, with None for a hole, and each region gets `stars` queens.
#[pyclass(frozen, module = "nq_sat")]
#[derive(Clone)]
pub(crate) struct Puzzle {
    pub(crate) inner: Arc<api::Puzzle>,
    pub(crate) style: Arc<Style>,
    /// The seed that made it, if it is from `generate`.
    #[pyo3(get)]
    pub(crate) seed: Option<u64>,
    /// The files that it was read from, or its formula was.
    pub(crate) inputs: Arc<[PathBuf]>,
}

impl Puzzle {
    pub(crate) fn of(inner: api::Puzzle, style: Style) -> Self {
        Self { inner: inner.into(), style: style.into(), seed: None, inputs: Arc::default() }
    }

    /// Another puzzle, whose squares are named as in this one.
    pub(crate) fn like(&self, inner: api::Puzzle) -> Self {
        Self { inner: inner.into(), seed: None, ..self.clone() }
    }

    /// The way to the files of a job, which keeps them off its inputs.
    pub(crate) fn files(&self) -> Result<Files> {
        let files = Files::default();
        for path in self.inputs.iter() {
            files.add_input(path)?;
        }
        Ok(files)
    }

    /// For a job that keeps the puzzle.
    pub(crate) fn copy(&self) -> Result<api::Puzzle> {
        ensure_memory(self.bytes(), "the puzzle")?;
        Ok(api::Puzzle::clone(&self.inner))
    }

    /// Asks for the memory of all at once, since they may all be one puzzle.
    pub(crate) fn copies(puzzles: &[Self]) -> Result<Vec<api::Puzzle>> {
        ensure_memory(puzzles.iter().map(Self::bytes).sum(), "the puzzles")?;
        Ok(puzzles.iter().map(|it| api::Puzzle::clone(&it.inner)).collect())
    }

    fn bytes(&self) -> u64 {
        let inner = &self.inner;
        let squares = inner.givens().len() + inner.blocked().len() + inner.pawns().len();
        let map = inner.regions().map_or(0, |_| inner.shape().height.pow(2) as usize);
        (400 + 24 * squares + 8 * map) as u64
    }

    pub(crate) fn marked(&self, marks: &Marks) -> Result<Self> {
        let more = marks.givens.len() + marks.blocked.len() + marks.pawns.len();
        ensure_memory(100 * more as u64, "the puzzle")?;
        let notation = has_squares(&self.inner).then_some(self.style.notation);
        let (inner, mut style) = marks.put_on(self.copy()?, notation)?;
        style.named_otherwise.extend(&self.style.named_otherwise);
        Ok(Self { style: style.into(), ..self.like(inner) })
    }

    /// The keywords that make it again, with only the number of more than `most` squares.
    fn keywords<'py>(&self, py: Python<'py>, most: usize) -> Result<Bound<'py, PyDict>> {
        let (keywords, inner) = (PyDict::new(py), &self.inner);
        if inner.rules() != Rules::QUEENS {
            keywords.set_item("rules", inner.rules().name())?;
        }

        for (name, number) in [("queens", inner.setup().queens), ("stars", self.stars())] {
            number.map(|number| keywords.set_item(name, number)).transpose()?;
        }
        let is_hole = |square: &&Square| inner.regions().is_some_and(|map| map.is_hole(**square));
        let lists = [("fix", inner.givens()), ("block", inner.blocked()), ("pawns", inner.pawns())];
        for (name, squares) in lists {
            let squares = squares.iter().filter(|square| name != "block" || !is_hole(square));
            let spelled = |&square: &Square| match self.style.notation_of(square) {
                chess @ Notation::Algebraic => {
                    Ok(chess.square(square, inner.shape().height).into_bound_py_any(py)?)
                }
                _ => Ok(pair(square).into_bound_py_any(py)?),
            };
            match squares.clone().count() {
                0 => {}
                length if length > most => keywords.set_item(name, length)?,
                length => keywords
                    .set_item(name, list(py, (length, 140 * length), squares.map(spelled))?)?,
            }
        }
        if let Some(rows) = self.regions() {
            let is_packed = rows.iter().flatten().flatten().all(|name| name.chars().count() == 1);
            let packed = |row: &Vec<Option<String>>| {
                String::from_iter(row.iter().map(|it| it.as_deref().unwrap_or("#")))
            };
            if is_packed {
                keywords.set_item("regions", Vec::from_iter(rows.iter().map(packed)))?
            } else {
                keywords.set_item("regions", rows)?
            }
        }
        Ok(keywords)
    }
}

/// The options that a puzzle shares with a file.
pub(crate) fn terms(
    size: Option<&Bound<PyAny>>,
    rules: Option<&str>,
    queens: Option<Int>,
    stars: Option<Int>,
) -> Result<ReadOptions> {
    let options = ReadOptions {
        shape: given(size, values::shape)?,
        rules: given(rules, values::rules)?,
        queens: given(queens, |queens| queens.pieces("queens"))?,
        stars: given(stars, |stars| stars.pieces("stars"))?,
        ..ReadOptions::default()
    };
    Ok(options)
}

/// The puzzle of a map, which is a text or rows. A row is a string, or a list of labels.
fn with_map(regions: &Bound<PyAny>, options: &ReadOptions) -> Result<api::Puzzle> {
    if regions.is_instance_of::<PyString>() {
        return Ok(read_problem(&Source::text(regions)?.load()?, options)?.value);
    }
    let most = Rules::REGIONS.max_side() as usize;
    let mut room = most * (most + 1);
    let mut word = |word: &Bound<PyAny>, longest: usize| -> Result<String> {
        let too_large = || bad(format!("a map has a limit of {most} rows and columns"));
        room = room.checked_sub(1).ok_or_else(too_large)?;
        Ok(format!("{:.longest$}", word.str()?.to_str()?))
    };
    let rows = gather(regions, |row| {
        let packed = word(row, 4 * most)?;
        if row.is_instance_of::<PyString>() {
            return Ok(unpacked(&packed));
        }
        gather(row, |label| Ok(word(label, LONGEST_LABEL)?.trim().into()))
    })?;
    Ok(read_labels(&rows, options).map_err(|cause| Error::Read("regions".into(), cause))?)
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (size=None, *, fix=None, block=None, pawns=None, rules=None, queens=None, stars=None, regions=None))]
    fn new(
        size: Option<&Bound<PyAny>>,
        fix: Option<&Bound<PyAny>>,
        block: Option<&Bound<PyAny>>,
        pawns: Option<&Bound<PyAny>>,
        rules: Option<&str>,
        queens: Option<Int>,
        stars: Option<Int>,
        regions: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let mut options = terms(size, rules, queens, stars)?;
        let inner = match (regions, options.shape) {
            (Some(regions), _) => {
                options.rules.get_or_insert(Rules::REGIONS);
                with_map(regions, &options)?
            }
            (None, Some(shape)) => empty_puzzle(shape, &options)?,
            (None, None) => return Err(bad("a puzzle needs a size, or regions")),
        };
        Self::of(inner, Style::default()).marked(&marks([fix, block, pawns])?)
    }

    /// A new puzzle: this one with more given queens, blocked squares and pawns.
    #[pyo3(signature = (*, fix=None, block=None, pawns=None))]
    fn with_squares(
        &self,
        fix: Option<&Bound<PyAny>>,
        block: Option<&Bound<PyAny>>,
        pawns: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        self.marked(&marks([fix, block, pawns])?)
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u32 {
        self.inner.shape().height
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u32 {
        self.inner.shape().width
    }

    /// n for a square board, and else (height, width).
    #[getter]
    fn size(&self, py: Python) -> PyResult<Py<PyAny>> {
        match self.inner.shape().side() {
            Some(n) => n.into_py_any(py),
            None => (self.height(), self.width()).into_py_any(py),
        }
    }

    /// The name of its rule set.
    #[getter]
    fn rules(&self) -> &'static str {
        self.inner.rules().name()
    }

    /// How many queens a solution has, or None for the fewest that can dominate the board.
    #[getter]
    fn queens(&self) -> Option<u32> {
        self.inner.queens()
    }

    /// The queens in each row, column and region, if it has regions.
    #[getter]
    fn stars(&self) -> Option<u32> {
        self.inner.setup().stars
    }

    /// The given queens, row by row.
    #[getter]
    fn givens<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        pairs(py, self.inner.givens().iter().copied())
    }

    /// The squares that take no queen.
    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        pairs(py, self.inner.blocked().iter().copied())
    }

    /// The pawns.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        pairs(py, self.inner.pawns().iter().copied())
    }

    /// The name of each square's region, in rows, with None for a hole. None without regions.
    #[getter]
    fn regions(&self) -> Option<Vec<Vec<Option<String>>>> {
        let map = self.inner.regions()?;
        let names = Vec::from_iter(map.shape().squares().map(|on| Some(map.name(map.of(on)?))));
        Some(names.chunks(self.width() as usize).map(<[_]>::to_vec).collect())
    }

    /// Sentences about the first givens that break a rule, and so leave no solution.
    #[getter]
    fn conflicts(&self, py: Python) -> Result<Vec<String>> {
        let Self { inner, style, .. } = self.clone();
        run_plainly(py, move |_| {
            Ok(inner.conflicts().take(MOST_SHOWN).map(|it| style.fault(it, &inner)).collect())
        })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        let (mut hasher, inner) = (DefaultHasher::new(), &self.inner);
        (inner.shape(), self.rules(), inner.givens(), inner.blocked(), inner.pawns())
            .hash(&mut hasher);
        if let Some(map) = inner.regions() {
            map.shape().squares().for_each(|square| map.of(square).hash(&mut hasher));
        }
        hasher.finish()
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> Result<((Py<PyAny>,), Bound<'py, PyDict>)> {
        Ok(((self.size(py)?,), self.keywords(py, usize::MAX)?))
    }

    pub(crate) fn __repr__(&self, py: Python) -> Result<String> {
        let mut arguments = vec![self.size(py)?.bind(py).repr()?.to_string()];
        for (name, value) in self.keywords(py, MOST_SHOWN)? {
            let is_cut = ["fix", "block", "pawns"].contains(&name.extract()?)
                && !value.is_instance_of::<PyList>();
            arguments.push(if is_cut {
                format!("{name}=<{value} squares>")
            } else {
                format!("{name}={value:?}")
            });
        }
        Ok(format!("Puzzle({})", arguments.join(", ")))
    }

    /// A picture for a notebook, unless the board is too large to make out.
    fn _repr_svg_(&self) -> Option<String> {
        figure(&self.inner, None, &self.style)
    }
}
