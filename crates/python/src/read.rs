//! Puzzles from files and from text.

use nq_sat_api::front::forms;
use nq_sat_api::read::{
    Diagonals, Marks, Notation, Reading, empty_puzzle, read_batch, read_puzzles, read_start,
};
use nq_sat_api::{self as api, ReadOptions, Square, Style};
use pyo3::prelude::*;

use crate::error::{Result, bad};
use crate::lists::gather;
use crate::puzzle::{Puzzle, terms};
use crate::source::Source;
use crate::values;
use crate::values::{Int, given, one_of};
use crate::work::{run_plainly, warn};

const GUESSED_MAP: &str = "reading a map of regions; stars= sets the number of stars, and rules='regions' confirms that this is a map";

/// Reads the puzzle in a file, in any form that the command line takes, or at a puzz.link address.
///
/// The keywords say what the file does not: `size`, the rules, its `form`, whether it counts from
/// `base` 0 or 1, and how many of a CSPLib file's `diagonals` are blocked. A file is understood, or refused.
#[pyfunction]
#[pyo3(signature = (path, size=None, *, rules=None, queens=None, stars=None, form=None, base=None, diagonals=None))]
pub(crate) fn read(
    path: &Bound<PyAny>,
    size: Option<&Bound<PyAny>>,
    rules: Option<&str>,
    queens: Option<Int>,
    stars: Option<Int>,
    form: Option<&str>,
    base: Option<Int>,
    diagonals: Option<&Bound<PyAny>>,
) -> Result<Puzzle> {
    let options = spelled(terms(size, rules, queens, stars)?, form, base, diagonals)?;
    let source = match path.extract::<&str>() {
        Ok(text) if nq_sat_api::read::is_address(text) => Source::needed(path)?,
        Ok(text) if text.contains('\n') => return Err(bad("read takes a path, and parse a text")),
        _ => Source::Path(path.extract()?),
    };
    puzzle(path.py(), source, options)
}

/// Reads the puzzle in the text of a file, given as a string or as bytes. The keywords are those of read.
#[pyfunction]
#[pyo3(signature = (text, size=None, *, rules=None, queens=None, stars=None, form=None, base=None, diagonals=None))]
pub(crate) fn parse(
    text: &Bound<PyAny>,
    size: Option<&Bound<PyAny>>,
    rules: Option<&str>,
    queens: Option<Int>,
    stars: Option<Int>,
    form: Option<&str>,
    base: Option<Int>,
    diagonals: Option<&Bound<PyAny>>,
) -> Result<Puzzle> {
    let options = spelled(terms(size, rules, queens, stars)?, form, base, diagonals)?;
    puzzle(text.py(), Source::text(text)?, options)
}

pub(crate) fn spelled(
    mut options: ReadOptions,
    form: Option<&str>,
    base: Option<Int>,
    diagonals: Option<&Bound<PyAny>>,
) -> Result<ReadOptions> {
    options.form = given(form, |name| one_of("form", name, forms()))?;
    options.base = given(base, values::base)?;
    options.diagonals = given(diagonals, |diagonals| match diagonals.extract::<&str>() {
        Ok("all") => Ok(Diagonals::All),
        Ok(_) => Err(bad("diagonals is a number or 'all'")),
        Err(_) => Ok(Diagonals::First(diagonals.extract::<Int>()?.pieces("diagonals")? as usize)),
    })?;
    Ok(options)
}

pub(crate) fn puzzle(py: Python, source: Source, options: ReadOptions) -> Result<Puzzle> {
    let inputs = source.path().into_iter().collect();
    let mut read = puzzles(py, move || Ok(read_puzzles(&source.load()?, &options, false)?))?;
    Ok(Puzzle { inputs, ..read.remove(0) })
}

/// One puzzle, or each of a file that has several.
pub(crate) fn batch(py: Python, source: Source) -> Result<Vec<Puzzle>> {
    puzzles(py, move || Ok(read_batch(&source.load()?, &ReadOptions::default())?))
}

fn puzzles(
    py: Python,
    read: impl FnOnce() -> Result<Reading<Vec<api::Puzzle>>> + Send + 'static,
) -> Result<Vec<Puzzle>> {
    let (puzzles, notes) = run_plainly(py, move |_| {
        let mut read = read()?;
        read.notes.extend(read.is_guessed_map.then(|| GUESSED_MAP.into()));
        // Python's squares count from 1 whatever the file did, so its sentences do too.
        let notation = Some(read.notation).filter(|&it| it == Notation::Algebraic);
        let mut puzzles = Vec::new();
        for inner in read.value {
            let (inner, style) = Marks::default().put_on(inner, notation)?;
            puzzles.push(Puzzle::of(inner, style));
        }
        Ok((puzzles, read.notes))
    })?;
    warn(py, notes)?;
    Ok(puzzles)
}

/// A puzzle, a size, or a file or its text.
pub(crate) fn any_puzzle(value: &Bound<PyAny>, options: ReadOptions) -> Result<Puzzle> {
    match (value.cast::<Puzzle>(), Source::of(value)?) {
        (Ok(puzzle), _) => Ok(puzzle.get().clone()),
        (_, Some(source)) => puzzle(value.py(), source, options),
        _ => Ok(Puzzle::of(empty_puzzle(values::shape(value)?, &options)?, Style::default())),
    }
}

/// The first board of a local search on this puzzle.
pub(crate) fn start(value: &Bound<PyAny>, inner: &api::Puzzle) -> Result<api::Puzzle> {
    if let Some(board) = value.cast::<Puzzle>().ok().and_then(|it| it.get().inner.classic()) {
        return Ok(api::Puzzle::clone(&board));
    }
    let Some(source) = Source::of(value)? else {
        let columns =
            if value.hasattr("columns")? { value.getattr("columns")? } else { value.clone() };
        let columns: Vec<u32> = gather(&columns, |col| col.extract::<Int>()?.pieces("a column"))?;
        if columns.contains(&0) {
            return Err(bad("the columns of start count from 1"));
        }
        let queens = (0..).zip(&columns).map(|(row, col)| Square::new(row, col - 1)).collect();
        return Ok(api::Puzzle::new(columns.len() as u32, queens, Vec::new())?);
    };
    let options = ReadOptions { shape: Some(inner.shape()), ..ReadOptions::default() };
    let read = run_plainly(value.py(), move |_| Ok(read_start(&source.load()?, &options)?))?;
    warn(value.py(), read.notes)?;
    Ok(read.value)
}
