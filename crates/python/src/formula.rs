//! A puzzle as clauses.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nq_sat_api::decode::Numbered;
use nq_sat_api::encode::{Language, Lit, Projection, Var};
use nq_sat_api::own::{ClauseList, OwnFormula};
use nq_sat_api::{self as api, EncodeOptions, Instance, Settings, encode};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyInt, PyList};

use crate::board::Board;
use crate::error::{Raise, Result, bad};
use crate::lists::{check_length, list, literals, take_turns, untracked};
use crate::puzzle::Puzzle;
use crate::squares::{Pair, pair, square};
use crate::values::{Int, given, one_of};
use crate::work::run_plainly;
use crate::{text, values, work};

/// What CPython takes for a list with its place in another, for an item, and for a variable's two ints.
const BYTES_PER_CLAUSE: usize = 90;
const BYTES_PER_LITERAL: usize = 8;
const BYTES_PER_VARIABLE: usize = 80;

/// A puzzle's formula in conjunctive normal form: from Puzzle.encode, or of your own clauses.
///
/// In ours, square (r, c) is variable (r - 1) * width + c unless it is compact, and helpers follow. Yours
/// are lists of ints, a PySAT CNF, or a path or a text in DIMACS. Their layout is found as audit finds
/// it, with the same keywords.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Formula {
    /// The puzzle that it encodes.
    #[pyo3(get)]
    pub(crate) puzzle: Py<Puzzle>,
    pub(crate) formula: Arc<api::encode::Formula>,
    pub(crate) numbered: Arc<Numbered>,
    made: Made,
    /// Whether it is known which way up the board is, or the user has been told.
    is_oriented: AtomicBool,
    clauses: Mutex<Option<Py<PyList>>>,
}

#[derive(Clone)]
enum Made {
    Encoded(EncodeOptions),
    Own(OwnFormula),
}

#[pymethods]
impl Puzzle {
    /// The formula of the puzzle. Its clauses are made only when they are asked for.
    ///
    /// `amo` is one of ENCODINGS, and `card` is "sequential", "totalizer" or "network". `compact` numbers
    /// only the open squares. `break_symmetry` drops some mirror images and rotations. `annotate` and
    /// `projection` add comments to the text, for people and for model counters.
    #[pyo3(signature = (amo=None, *, card=None, compact=false, break_symmetry=false, annotate=false, projection=None))]
    fn encode(
        this: &Bound<Self>,
        amo: Option<&str>,
        card: Option<&str>,
        compact: bool,
        break_symmetry: bool,
        annotate: bool,
        projection: Option<&str>,
    ) -> Result<Formula> {
        let (amo, card) = (given(amo, values::amo)?.flatten(), given(card, values::card)?);
        let projection = given(projection, |name| {
            one_of("projection", name, Projection::NAMED.iter().copied())
        })?;
        let notation = this.get().style.notation;
        let options =
            EncodeOptions { amo, compact, break_symmetry, projection, card, annotate, notation };
        let inner = this.get().copy()?;
        let (formula, numbered) = run_plainly(this.py(), move |_| {
            let formula = api::encode::Formula::of(&inner, options).map_err(api::Error::from)?;
            let numbered = Numbered::by_formula(inner, &formula);
            Ok((formula.into(), numbered.into()))
        })?;
        let (puzzle, made) = (this.clone().unbind(), Made::Encoded(options));
        Ok(Formula {
            puzzle,
            formula,
            numbered,
            made,
            is_oriented: true.into(),
            clauses: Mutex::default(),
        })
    }

    /// The puzzle as OPB text. A domination without queens= has no clauses, but it has this, with the
    /// fewest queens as its objective. decode takes the text as cnf=.
    #[pyo3(signature = (*, compact=false, annotate=false))]
    fn opb(&self, py: Python, compact: bool, annotate: bool) -> Result<String> {
        let (inner, notation) = (self.copy()?, self.style.notation);
        let options = EncodeOptions { compact, annotate, notation, ..Default::default() };
        run_plainly(py, move |settings| {
            let encoded = encode(&inner, Language::Opb, options)?;
            text::text(&settings.stop, |out| Ok(encoded.write(out)?))
        })
    }
}

/// Any iterable of iterables of ints.
pub(crate) fn clauses_of(lists: &Bound<PyAny>) -> Result<ClauseList> {
    let mut clauses = ClauseList::default();
    for (done, clause) in lists.try_iter()?.enumerate() {
        take_turns(lists.py(), done)?;
        check_length(done as u64, "clauses")?;
        let clause = clause?;
        clause.try_iter().or(Err(bad(format!("clause {} is not a list of ints", done + 1))))?;
        api::own::add_clause(&mut clauses, &literals(&clause)?)?;
    }
    Ok(clauses)
}

fn no_variables(layout: &str) -> Raise {
    bad(format!(
        "in the layout \"{layout}\" no variable stands for a queen on one square; decode gives the board of a model"
    ))
}

fn language(name: &str) -> Result<Language> {
    one_of("format", name, Language::NAMED.iter().copied())
}

type Writer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

impl Formula {
    pub(crate) fn of(
        py: Python,
        own: OwnFormula,
        is_stated: bool,
        inputs: Vec<PathBuf>,
    ) -> Result<Self> {
        let puzzle = Puzzle::of(own.puzzle().clone(), api::Style::default());
        Ok(Self {
            puzzle: Py::new(py, Puzzle { inputs: inputs.into(), ..puzzle })?,
            formula: own.formula().clone().into(),
            numbered: Numbered::by_own(&own).into(),
            made: Made::Own(own),
            is_oriented: is_stated.into(),
            clauses: Mutex::default(),
        })
    }

    /// The clauses as they are now, ready to be solved.
    pub(crate) fn to_solve(&self, py: Python, settings: Settings) -> Result<OwnFormula> {
        let (held, formula, numbered) =
            (self.held(py)?, self.formula.clone(), self.numbered.clone());
        if let (None, Made::Own(own)) = (&held, &self.made) {
            return Ok(own.clone());
        }
        work::run(py, settings, move |settings| {
            let clauses =
                held.map_or_else(|| api::own::clauses_of(&formula, &settings.stop), Ok)?;
            let (numbered, options) = (Some(&*numbered), &Default::default());
            Ok(api::own::formula_of_clauses("the formula", clauses, numbered, options, settings)?
                .formula)
        })
    }

    /// The encodings that it began with, if those are ours.
    pub(crate) fn encoding(&self) -> String {
        match (&self.made, self.formula.card()) {
            (Made::Own(own), _) => own.encoding.clone(),
            (Made::Encoded(_), Some(card)) => format!("{}+{}", self.amo(), card.name()),
            (Made::Encoded(_), None) => self.amo().into(),
        }
    }

    /// What a solver was given, with any clauses that were added.
    pub(crate) fn as_solved(&self, py: Python) -> Result<Arc<Numbered>> {
        match self.given_out(py) {
            Some(_) => Ok(Numbered::by_own(&self.to_solve(py, Settings::default())?).into()),
            None => Ok(self.numbered.clone()),
        }
    }

    /// Refuses to speak of single squares where the clauses leave open which they are.
    pub(crate) fn check_orientation(&self, py: Python, settings: Settings) -> Result<()> {
        if self.is_oriented.load(Ordering::Relaxed) {
            return Ok(());
        }
        let own = self.to_solve(py, settings.clone())?;
        work::run(py, settings, move |it| Ok(api::own::check_orientation("the formula", &own, it)?))
    }

    /// Whoever is told a square's variable writes further clauses in that numbering.
    fn tell_orientation(&self, py: Python) -> Result<()> {
        if !self.is_oriented.load(Ordering::Relaxed) {
            self.check_orientation(py, Settings::default())?;
            self.is_oriented.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    fn projection_note(&self) -> Option<String> {
        let Made::Encoded(options) = self.made else { return None };
        let note = api::encode::projection_note(&self.formula, options)?;
        Some(format!("{note}; choose with projection="))
    }

    /// No Python code runs while this is held.
    fn slot(&self, py: Python) -> MutexGuard<'_, Option<Py<PyList>>> {
        self.clauses.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn given_out<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyList>> {
        self.slot(py).as_ref().map(|lists| lists.bind(py).clone())
    }

    fn lists(&self, py: Python) -> Result<Py<PyList>> {
        let (formula, size) = (self.formula.clone(), self.formula.size());
        check_length(size.clauses, "clauses").map_err(|_| {
            bad(format!(
                "the formula has {} clauses, too many to hold as lists; try amo='product', or write it to a file",
                size.clauses
            ))
        })?;
        let (length, variables) = (size.clauses as usize, size.variables as usize);
        let bytes = |literals| {
            length * BYTES_PER_CLAUSE
                + literals * BYTES_PER_LITERAL
                + variables * BYTES_PER_VARIABLE
        };
        api::front::ensure_memory(bytes(3 * length) as u64, "the formula as lists")?;
        let clauses =
            run_plainly(py, move |settings| Ok(api::own::clauses_of(&formula, &settings.stop)?))?;
        // All clauses share one int for each literal.
        let mut ints: Vec<Option<Bound<PyInt>>> = vec![None; 2 * variables];
        let mut int = |literal: &Lit| {
            ints[literal.code()].get_or_insert_with(|| PyInt::new(py, literal.to_dimacs())).clone()
        };
        // These are the commonest. Made first, they lie together in the cache.
        for square in self.formula.numbering().variables() {
            int(&square.negative());
        }
        let lists =
            clauses.iter().map(|it| Ok(untracked(PyList::new(py, it.iter().map(&mut int))?)));
        Ok(untracked(list(py, (length, bytes(clauses.literals().len())), lists)?).unbind())
    }

    /// The lists as they are now, if the user has had them.
    pub(crate) fn held(&self, py: Python) -> Result<Option<ClauseList>> {
        given(self.given_out(py), |lists| clauses_of(&lists))
    }

    fn writer(
        &self,
        py: Python,
        language: Language,
    ) -> Result<impl FnOnce(&Settings) -> Result<Writer> + use<>> {
        if language == Language::Dimacs {
            work::warn(py, self.projection_note())?;
        }
        let (held, formula) = (self.held(py)?, self.formula.clone());
        let (inner, made) = (self.puzzle.get().inner.clone(), self.made.clone());
        Ok(move |settings: &Settings| -> Result<Writer> {
            let clauses = match (held, made) {
                (Some(held), Made::Own(_)) => held,
                (None, Made::Own(_)) => api::own::clauses_of(&formula, &settings.stop)?,
                (Some(held), _) if held != api::own::clauses_of(&formula, &settings.stop)? => held,
                (_, Made::Encoded(options)) => {
                    let encoded = encode(&inner, language, options)?;
                    return Ok(Box::new(move |out| encoded.write(out)));
                }
            };
            if language != Language::Dimacs {
                return Err(bad("the clauses were changed, which only the dimacs format can show"));
            }
            Ok(Box::new(move |out| formula.write_changed(&clauses, out)))
        })
    }
}

#[pymethods]
impl Formula {
    /// Lists of ints, as PySAT takes them. They are made once: what you append or change, every other
    /// method sees too. A formula too large to hold as lists raises ValueError, and can still be written.
    #[getter]
    fn clauses(&self, py: Python) -> Result<Py<PyList>> {
        // Not within the lock, since a signal handler may come back here.
        let lists = self.given_out(py).map_or_else(|| self.lists(py), |it| Ok(it.unbind()))?;
        Ok(self.slot(py).get_or_insert_with(|| lists.clone_ref(py)).clone_ref(py))
    }

    #[setter]
    fn set_clauses(&self, py: Python, lists: Bound<PyList>) {
        let old = self.slot(py).replace(lists.unbind());
        drop(old);
    }

    /// The highest variable of the encoding. Yours can start above it.
    #[getter]
    fn variables(&self) -> u64 {
        self.formula.size().variables
    }

    /// The at-most-one encoding in use, or "file" for your own clauses.
    #[getter]
    fn amo(&self) -> &'static str {
        match self.made {
            Made::Encoded(_) => self.formula.amo().name(),
            Made::Own(_) => "file",
        }
    }

    /// Where it is not what was asked for, as `product` is pairwise on a small board, and which model
    /// counters cannot read its text.
    #[getter]
    fn notes(&self) -> Vec<String> {
        let Made::Encoded(options) = self.made else { return Vec::new() };
        api::encode::formula_notes(&self.formula, options)
            .into_iter()
            .chain(self.projection_note())
            .collect()
    }

    /// The variable that is true if a queen stands on the square. Your own clauses need `map` for this,
    /// unless they name their squares or allow the same boards when those are turned or reflected.
    fn variable(&self, square: &Bound<PyAny>) -> Result<isize> {
        self.tell_orientation(square.py())?;
        let square = self::square(square, self.puzzle.get().inner.shape())?;
        if let Some(layout) = self.formula.numbering().layout() {
            return layout
                .queen_on(square)
                .map(Lit::to_dimacs)
                .ok_or_else(|| no_variables(layout.name));
        }
        let literal = self.formula.numbering().queen_on(square).map(Lit::to_dimacs);
        literal.ok_or_else(|| {
            bad(format!("square {square} is not open, so a compact formula has no variable for it"))
        })
    }

    /// The (row, col) of a variable, or None for a helper variable.
    fn square(&self, py: Python, variable: Int) -> Result<Option<Pair>> {
        self.tell_orientation(py)?;
        if let Some(layout) = self.formula.numbering().layout() {
            return Err(no_variables(layout.name));
        }
        let variable = variable.positive("a variable")?.get();
        let variable = (variable <= self.variables()).then(|| Var::from_dimacs(variable as isize));
        Ok(variable.and_then(|variable| self.formula.numbering().square(variable)).map(pair))
    }

    /// The verified board of a model, which is a list of literals. A variable that it leaves out is false.
    fn decode(&self, model: &Bound<PyAny>) -> Result<Board> {
        if model.is_none() {
            return Err(bad("the model is None: the solver has found none"));
        }
        let (py, model) = (model.py(), literals(model)?);
        Ok(Board::of(self.puzzle.bind(py), py.detach(|| self.numbered.board(&model))?))
    }

    /// The clause that forbids this board and no other. It names no helper, so the board cannot come again.
    fn blocking_clause(&self, board: &Board) -> Result<Vec<isize>> {
        if board.puzzle.get().inner.shape() != self.puzzle.get().inner.shape() {
            return Err(bad("the board has another size than the formula"));
        }
        // The clause of any other board would forbid solutions too.
        if self.numbered.puzzle().verify(&Vec::from_iter(board.board.queens())).is_err() {
            return Err(bad("the board is not a solution of the formula's puzzle"));
        }
        let clause = match self.formula.numbering().layout() {
Some(layout) => layout.blocking_clause(&Vec::from_iter(board.board.queens())).ok_or_else(|| bad("in this layout no one clause forbids a board; solutions() lists each board once"))?,
None => self.formula.blocking_clause(board.board.queens()),
};
        Ok(clause.into_iter().map(Lit::to_dimacs).collect())
    }

    /// The formula as "dimacs", "opb" or "smt2", with the header from which decode knows the puzzle.
    #[pyo3(signature = (format="dimacs"))]
    fn text(&self, py: Python, format: &str) -> Result<String> {
        let writer = self.writer(py, language(format)?)?;
        run_plainly(py, |settings| text::text(&settings.stop, |out| Ok(writer(settings)?(out)?)))
    }

    /// Writes the formula to a file, in little memory. An error or Ctrl-C leaves an old file as it was.
    /// The file that the formula or its puzzle was read from is refused.
    /// Without `format`, the extension chooses it, or else it is "dimacs".
    #[pyo3(signature = (path, format=None))]
    fn write(&self, py: Python, path: PathBuf, format: Option<&str>) -> Result<()> {
        let language = match format {
            Some(name) => language(name)?,
            None => api::front::format_of_name(&path, Language::NAMED)?.unwrap_or_default(),
        };
        let (writer, files) = (self.writer(py, language)?, self.puzzle.get().files()?);
        run_plainly(py, move |settings| {
            let write = writer(settings)?;
            text::file(&path, &files, &settings.stop, |mut out| write(&mut out))
        })
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let clauses = self.given_out(py).map(|lists| lists.len() as u64);
        let clauses = clauses.unwrap_or(self.formula.size().clauses);
        let (puzzle, variables) = (self.puzzle.get().__repr__(py)?, self.variables());
        Ok(format!(
            "<Formula of {puzzle}: {variables} variables, {clauses} clauses, {}>",
            self.amo()
        ))
    }
}
