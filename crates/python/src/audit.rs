//! The mistake in someone's formula.

use nq_sat_api::audit::{AuditReport, audit_clauses};
use nq_sat_api::encode::Lit;
use nq_sat_api::error::Stopped;
use nq_sat_api::{self as api, AuditOptions, Settings, Style};
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::Result;
use crate::formula::{Formula, clauses_of};
use crate::own::{grid, sized};
use crate::puzzle::{Puzzle, terms};
use crate::read::any_puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::{method, text, work};

/// What audit found. It is true only if the formula is shown to be both sound and complete.
///
/// Printing it gives the report in words. Where clauses were lists, "line k" is the k-th of them.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Audit(AuditReport);

type Auditor = Box<dyn FnOnce(&AuditOptions, &Settings) -> Result<AuditReport> + Send>;

/// The audit of a formula in any of its forms, to be run without the GIL.
fn auditor(cnf: &Bound<PyAny>) -> Result<Auditor> {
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
        return Ok(Box::new(|options, settings| {
            Ok(api::audit(source.load_formula()?, options, settings)?)
        }));
    }
    let clauses = clauses_of(cnf)?;
    Ok(Box::new(move |options, settings| {
        Ok(audit_clauses("the clauses", clauses, None, options, settings)?)
    }))
}

/// Finds the mistake in an encoding, whatever its numbering of the squares.
///
/// `cnf` is clauses as lists of ints, a PySAT CNF, a Formula, or a path or a text in DIMACS. It is held
/// against the empty board of size `n`, or against `puzzle`; without either, the formula must show its
/// size. `map` gives the variable of each square, in rows, or is "plain" for (row - 1) * n + column. With
/// `fundamental` it need keep only one solution of each class, and with `strict` a text that CaDiCaL
/// would not parse is wrong.
#[pyfunction]
#[pyo3(signature = (
    cnf, n=None, *, puzzle=None, map=None, rules=None, queens=None, stars=None, fundamental=false,
    strict=false, timeout=None, threads=None,
))]
pub(crate) fn audit(
    cnf: &Bound<PyAny>,
    n: Option<&Bound<PyAny>>,
    puzzle: Option<&Bound<PyAny>>,
    map: Option<&Bound<PyAny>>,
    rules: Option<&str>,
    queens: Option<Int>,
    stars: Option<Int>,
    fundamental: bool,
    strict: bool,
    timeout: Option<f64>,
    threads: Option<Int>,
) -> Result<Audit> {
    let (py, settings) = (cnf.py(), method::settings(threads, timeout)?);
    let read = terms(n, rules, queens, stars)?;
    let own = cnf.cast::<Formula>().ok().map(|own| own.get().puzzle.get().clone());
    let inner = match given(puzzle, |puzzle| any_puzzle(puzzle, read))?.or(own) {
        Some(puzzle) => Some(sized(puzzle, &read)?.copy()?),
        None => given(read.shape, |shape| Ok(api::read::empty_puzzle(shape, &read)?))?,
    };
    let (audit, map) = (auditor(cnf)?, given(map, grid)?);
    let report = work::run(py, settings, move |settings| {
        let options = AuditOptions::new(inner, given(map, Source::load)?.as_ref())?;
        audit(&options.under(&read).fundamental(fundamental).strict(strict), settings)
    })?;
    match report.findings().stopped {
        Some(why @ Stopped::Timeout) => Err(why.into()),
        _ => Ok(Audit(report)),
    }
}

#[pymethods]
impl Audit {
    /// Whether every model is a solution, or None if that was not decided.
    #[getter]
    fn sound(&self) -> Option<bool> {
        self.0.findings().sound
    }

    /// Whether every solution is a model, or None if that was not decided.
    #[getter]
    fn complete(&self) -> Option<bool> {
        self.0.findings().complete
    }

    /// Whether the formula is right, or None if that was not decided.
    #[getter]
    fn right(&self) -> Option<bool> {
        self.0.is_right()
    }

    /// The size of the board that it was held against.
    #[getter]
    fn n(&self) -> u32 {
        self.0.n()
    }

    /// Why it is wrong or was not judged, in one line.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.0.reason(&Style::default())
    }

    /// The numbering that was found, in words, unless it is the plain one.
    #[getter]
    fn numbering(&self) -> Option<String> {
        self.0.numbering()
    }

    /// A board that the formula allows and that is no solution, as a puzzle with those queens given.
    #[getter]
    fn false_board(&self) -> Option<Puzzle> {
        self.0.false_board().map(|board| Puzzle::of(board, Style::default()))
    }

    /// A solution that the formula forbids.
    #[getter]
    fn lost_solution(&self, py: Python) -> Result<Option<Board>> {
        given(self.0.findings().lost_board.as_ref(), |lost| {
            let puzzle = Puzzle::of(self.0.puzzle().clone(), Style::default());
            Ok(Board::of(&Bound::new(py, puzzle)?, lost.board.clone()))
        })
    }

    /// The clauses that lose that solution.
    #[getter]
    fn blamed(&self) -> Vec<Vec<isize>> {
        let clauses = self.0.findings().lost_board.iter().flat_map(|lost| &lost.clauses);
        clauses
            .map(|clause| clause.literals.iter().copied().map(Lit::to_dimacs).collect())
            .collect()
    }

    /// What a strict solver would object to, such as wrong counts in the `p` line.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Each rule that the formula was seen to lack, in whole or in part.
    #[getter]
    fn missing_rules(&self) -> Vec<String> {
        self.0.missing_rules()
    }

    /// What a grader should know, though it does not change the verdict.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.cautions(&Style::default())
    }

    /// The report as the command line gives it to programs.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn __bool__(&self) -> bool {
        self.right() == Some(true)
    }

    fn __str__(&self) -> Result<String> {
        text::printed(|out| self.0.write_text(&Style::default(), out))
    }

    fn __repr__(&self) -> String {
        let verdict = self.reason().unwrap_or("sound and complete".into());
        format!("<Audit for n = {}: {verdict}>", self.n())
    }
}
