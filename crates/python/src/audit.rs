//! The mistake in someone's formula.

use std::path::PathBuf;

use nq_sat_api::audit::{AuditReport, audit_clauses};

use nq_sat_api::error::Stopped;
use nq_sat_api::own::Encoder;
use nq_sat_api::{self as api, AuditOptions, Settings};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySet, PyString, PyTuple};

use crate::encoder;
use crate::error::{Result, bad};
use crate::findings::Audit;
use crate::formula::{Formula, clauses_of};
use crate::grades::{self, Grades, Work};
use crate::lists::gather;
use crate::map::grid;
use crate::own::sized;
use crate::puzzle::terms;
use crate::read::any_puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::{method, values, work};

type Auditor = Box<dyn FnOnce(&AuditOptions, &Settings) -> Result<AuditReport> + Send>;

/// The audit of a formula in any of its forms, to be run without the GIL.
fn auditor(cnf: &Bound<PyAny>, has_map: bool) -> Result<Auditor> {
    if let Ok(own) = cnf.cast::<Formula>() {
        let own = own.get();
        let (held, formula, numbered) =
            (own.held(cnf.py())?, own.formula.clone(), own.numbered.clone());
        return Ok(Box::new(move |options, settings| {
            let clauses =
                held.map_or_else(|| api::own::clauses_of(&formula, &settings.stop), Ok)?;
            Ok(audit_clauses("the formula", clauses, Some(&numbered), options, settings)?)
        }));
    } else if let Some(source) = Source::of(cnf)? {
        return Ok(Box::new(move |options, settings| match source {
            Source::Path(path) if !has_map => grades::of_file(&path, options, settings),
            source => Ok(api::audit(source.load_formula()?, options, settings)?),
        }));
    }
    let clauses = clauses_of(cnf)?;
    Ok(Box::new(move |options, settings| {
        Ok(audit_clauses("the clauses", clauses, None, options, settings)?)
    }))
}

/// An iterator of paths is a class, and one of lists is a formula. Only its first item tells.
fn in_memory<'py>(cnf: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
    let is_iterator = cnf.hasattr("__next__")? || cnf.is_instance_of::<PySet>();
    Ok(if is_iterator {
        PyList::new(cnf.py(), gather(cnf, |item| Ok(item.clone()))?)?.into_any()
    } else {
        cnf.clone()
    })
}

/// The files of a class, if that is what the argument is.
fn paths(cnf: &Bound<PyAny>) -> Result<Option<Vec<PathBuf>>> {
    if !cnf.is_instance_of::<PyList>() && !cnf.is_instance_of::<PyTuple>() {
        return Ok(None);
    }
    let Ok(first) = cnf.get_item(0) else { return Ok(None) };
    let is_path = first.hasattr("__fspath__")? || first.is_instance_of::<PyString>();
    given(is_path.then_some(cnf), |all| {
        gather(all, |path| path.extract().or(Err(bad("a class is a list of paths"))))
    })
}

fn sizes(n: Option<&Bound<PyAny>>) -> Result<Vec<u32>> {
    let side = |n: &Bound<PyAny>| {
        values::shape(n)?
            .side()
            .ok_or_else(|| bad("an encoder gets one number, so its board is square"))
    };
    let sizes = match n {
        None => Encoder::SIZES.collect(),
        Some(sizes) if sizes.try_iter().is_ok() => gather(sizes, side)?,
        Some(n) => vec![side(n)?],
    };
    if sizes.is_empty() { Err(bad("n has no size")) } else { Ok(sizes) }
}

/// Finds the mistake in an encoding, whatever its layout.
///
/// `cnf` is clauses as lists of ints, a PySAT CNF, a Formula, or a path or a text in DIMACS. It is held
/// against the empty board of size `n`, or against `puzzle`; without either, the formula must show its
/// size. `map` states the layout, as a dict of squares or in rows, or is "plain" for (row - 1) * n + column. With
/// `fundamental` it need keep only one solution of each symmetry class, and with `strict` a text that CaDiCaL or Kissat
/// would not parse is wrong.
///
/// A list of paths is a class, and gives Grades. So does `encoder`, a command or a function from n to
/// clauses, at each of the sizes `n`, by default 4 to 12. `into` is a directory for the report on each row.
#[pyfunction]
#[pyo3(signature = (
    cnf=None, n=None, *, encoder=None, into=None, puzzle=None, map=None, rules=None, queens=None, stars=None,
    fundamental=false, strict=false, timeout=None, threads=None,
))]
pub(crate) fn audit<'py>(
    py: Python<'py>,
    cnf: Option<&Bound<'py, PyAny>>,
    n: Option<&Bound<PyAny>>,
    encoder: Option<&Bound<'py, PyAny>>,
    into: Option<PathBuf>,
    puzzle: Option<&Bound<PyAny>>,
    map: Option<&Bound<PyAny>>,
    rules: Option<&str>,
    queens: Option<Int>,
    stars: Option<Int>,
    fundamental: bool,
    strict: bool,
    timeout: Option<f64>,
    threads: Option<Int>,
) -> Result<Bound<'py, PyAny>> {
    let settings = method::settings(threads, timeout)?;
    let cnf = given(cnf, in_memory)?;
    let (cnf, encoder) = match (cnf.as_ref(), encoder) {
        (Some(function), None) if function.is_callable() => (None, Some(function)),
        (Some(_), Some(_)) | (None, None) => return Err(bad("give either cnf or encoder")),
        either => either,
    };
    if encoder.is_some() && (puzzle.is_some() || stars.is_some()) {
        return Err(bad("an encoder writes the empty board, so it takes no puzzle and no stars"));
    }
    let read = terms(n.filter(|_| encoder.is_none()), rules, queens, stars)?;
    let own =
        cnf.and_then(|cnf| cnf.cast::<Formula>().ok()).map(|own| own.get().puzzle.get().clone());
    let inner = match given(puzzle, |puzzle| any_puzzle(puzzle, read))?.or(own) {
        Some(puzzle) => Some(sized(puzzle, &read)?.copy()?),
        None => given(read.shape, |shape| Ok(api::read::empty_puzzle(shape, &read)?))?,
    };
    let (has_map, map) = (map.is_some(), given(map, grid)?);
    let options = move || -> Result<AuditOptions> {
        let options = AuditOptions::new(inner, given(map, Source::load)?.as_ref())?;
        Ok(options.under(&read).fundamental(fundamental).strict(strict))
    };
    let class = match encoder {
        Some(value) => {
            let sizes = sizes(n)?;
            Some(Work::Encoder(
                encoder::encoder(value, &sizes)?.within(given(timeout, method::seconds)?),
                sizes,
            ))
        }
        None => given(cnf, paths)?.flatten().map(Work::Files),
    };
    if let Some(class) = class {
        let grades = work::run(py, settings, move |settings| {
            Grades::of(&class, &options()?, into.as_deref(), settings)
        })?;
        return Ok(grades.into_bound_py_any(py)?);
    }
    let Some(cnf) = cnf.filter(|_| into.is_none()) else {
        return Err(bad("into needs a list of paths, or an encoder"));
    };
    let audit = auditor(cnf, has_map)?;
    let report = work::run(py, settings, move |settings| audit(&options()?, settings))?;
    match report.findings().stopped {
        Some(why @ Stopped::Timeout) => Err(why.into()),
        _ => Ok(Audit(report).into_bound_py_any(py)?),
    }
}
