//! A formula of one's own.

use nq_sat_api::own::{FormulaOptions, formula_of_clauses, read_formula};
use nq_sat_api::{ReadOptions, Settings};
use pyo3::prelude::*;

use crate::error::{Result, bad};
use crate::formula::{Formula, clauses_of};
use crate::map::grid;
use crate::puzzle::{Puzzle, terms};
use crate::read::any_puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::work;

/// A puzzle that must have the size of the terms, if they have one.
pub(crate) fn sized(puzzle: Puzzle, terms: &ReadOptions) -> Result<Puzzle> {
    let shape = puzzle.inner.shape();
    if terms.shape.is_some_and(|named| named != shape) {
        return Err(bad(format!("n is not the size of the puzzle, which is {shape}")));
    }
    Ok(puzzle)
}

#[pymethods]
impl Formula {
    #[new]
    #[pyo3(signature = (clauses, n=None, *, puzzle=None, map=None, rules=None, queens=None, stars=None))]
    fn new(
        clauses: &Bound<PyAny>,
        n: Option<&Bound<PyAny>>,
        puzzle: Option<&Bound<PyAny>>,
        map: Option<&Bound<PyAny>>,
        rules: Option<&str>,
        queens: Option<Int>,
        stars: Option<Int>,
    ) -> Result<Self> {
        let (py, mut options) = (clauses.py(), FormulaOptions::default());
        let terms = terms(n, rules, queens, stars)?;
        let puzzle = given(puzzle, |it| sized(any_puzzle(it, terms)?, &terms))?;
        options.puzzle = given(puzzle.as_ref(), Puzzle::copy)?;
        options.terms = terms;
        let (source, map) = (Source::of(clauses)?, given(map, grid)?);
        let mut inputs = Vec::from_iter(source.iter().chain(&map).filter_map(Source::path));
        inputs.extend(puzzle.iter().flat_map(|puzzle| puzzle.inputs.iter().cloned()));
        let lists = given(source.is_none().then_some(clauses), clauses_of)?.unwrap_or_default();
        let read = work::run(py, Settings::default(), move |settings| {
            options.map = given(map, Source::load)?;
            Ok(match source {
                Some(source) => read_formula(source.load()?, &options, settings)?,
                None => formula_of_clauses("the clauses", lists, None, &options, settings)?,
            })
        })?;
        work::warn(py, &read.warnings)?;
        Self::of(py, read.formula, read.is_stated, inputs)
    }
}
