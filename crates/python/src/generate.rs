//! New puzzles.

use std::num::NonZeroU64;
use std::path::PathBuf;

use nq_sat_api::Style;
use nq_sat_api::front::{Files, KINDS, difficulties};
use nq_sat_api::generate::{Family, Wanted, new_seed};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::{Result, bad};
use crate::puzzle::Puzzle;
use crate::values::{Int, given, one_of};
use crate::{method, values, work};

/// A new puzzle of size `n` with one solution, or with `count` a list of so many, no two alike.
///
/// `rules` is "queens" or "regions", and `difficulty` is "easy", "medium" or "hard". The same `seed` gives
/// the same puzzle as on the command line; without one, the first puzzle's `seed` tells which was taken.
/// kind="diagonals" makes a hard benchmark instead, with so many `diagonals` blocked and perhaps no solution.
/// `verdict` keeps only those that are "sat", or "unsat". The directory `into` gets a .cnf file for each
/// puzzle, in the encoding `amo`. A file there with other content raises ValueError.
#[pyfunction]
#[pyo3(signature = (n, *, rules=None, stars=None, difficulty=None, seed=None, count=None, kind="unique", diagonals=None, verdict=None, into=None, amo=None, timeout=None, threads=None))]
pub(crate) fn generate(
    py: Python,
    n: Int,
    rules: Option<&str>,
    stars: Option<Int>,
    difficulty: Option<&str>,
    seed: Option<Int>,
    count: Option<Int>,
    kind: &str,
    diagonals: Option<Int>,
    verdict: Option<&str>,
    into: Option<PathBuf>,
    amo: Option<&str>,
    timeout: Option<f64>,
    threads: Option<Int>,
) -> Result<Py<PyAny>> {
    let wanted = Wanted {
        rules: given(rules, values::rules)?,
        stars: given(stars, |stars| stars.pieces("stars"))?,
        grade: given(difficulty, |name| one_of("difficulty", name, difficulties()))?,
        is_benchmark: one_of("kind", kind, KINDS)?,
        diagonals: given(diagonals, |diagonals| diagonals.pieces("diagonals"))?,
    };
    let (n, kind, count) =
        (n.side()?, wanted.kind()?, given(count, |count| count.positive("count"))?);
    let seed = given(seed, |seed| seed.whole("seed"))?.unwrap_or_else(new_seed);
    let family = Family {
        n,
        kind,
        seed,
        count: count.unwrap_or(NonZeroU64::MIN),
        is_solvable: given(verdict, |name| one_of("verdict", name, Family::VERDICTS))?,
        amo: given(amo, values::amo)?.flatten(),
    };
    if amo.is_some() && into.is_none() {
        return Err(bad("amo= needs into="));
    }
    let copies = work::run(py, method::settings(threads, timeout)?, move |settings| {
        let puzzles = family.puzzles(settings)?;
        if let Some(directory) = into {
            family.write_into(&directory, &Files::default(), &puzzles, settings)?;
        }
        Ok(puzzles)
    })?;
    let mut puzzles = Vec::from_iter(copies.into_iter().map(|it| Puzzle::of(it, Style::default())));
    puzzles[0].seed = Some(seed);
    Ok(if count.is_some() { puzzles.into_py_any(py) } else { puzzles.remove(0).into_py_any(py) }?)
}
