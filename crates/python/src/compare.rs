//! Races.

use std::collections::BTreeSet;
use std::sync::Arc;

use nq_sat_api::encode::Amo;
use nq_sat_api::front::counted;
use nq_sat_api::race::{Plot, RaceFormat, RaceOptions, RaceReport, Run, read_runs};
use nq_sat_api::{self as api, Instance, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};

use crate::encoder::encoders;
use crate::error::{Result, bad};
use crate::formula::Formula;
use crate::lists::{gather, list, push};
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::source::Source;
use crate::values::{Int, given, one_of};
use crate::{method, read, text, values, work};

const BYTES_PER_RUN: usize = 1_000;

/// The runs of a race, from compare. Printing it gives the table, and a notebook shows a plot.
///
/// Making one reads a race that was saved as CSV, from a path or a text. `wide` is that of compare.
#[pyclass(frozen, module = "nq_sat")]
pub(crate) struct Race {
    runs: Vec<Run>,
    is_wide: bool,
}

/// A string alone is one name.
fn each<T>(names: Option<&Bound<PyAny>>, convert: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    match names {
        Some(name) if name.is_instance_of::<PyString>() => Ok(vec![convert(name.extract()?)?]),
        Some(names) => gather(names, |name| convert(name.extract()?)),
        None => Ok(Vec::new()),
    }
}

type Entry = Arc<dyn Instance>;

/// A file of several puzzles has an entry for each.
fn entries(name: String, value: &Bound<PyAny>) -> Result<Vec<(String, Entry)>> {
    if let Ok(formula) = value.cast::<Formula>().map(Bound::get) {
        let mut own = formula.to_solve(value.py(), Default::default())?;
        own.encoding = formula.encoding();
        return Ok(vec![(name, Arc::new(own))]);
    }
    let mut puzzles = match Source::of(value)? {
        Some(source) => read::batch(value.py(), source)?,
        None => vec![read::any_puzzle(value, ReadOptions::default())?],
    };
    if puzzles.len() == 1 {
        return Ok(vec![(name, puzzles.remove(0).inner)]);
    }
    Ok((1..)
        .zip(puzzles)
        .map(|(number, it)| (format!("{name}:{number}"), it.inner as Entry))
        .collect())
}

fn named(puzzles: &Bound<PyAny>) -> Result<Vec<Vec<(String, Entry)>>> {
    if let Ok(by_name) = puzzles.cast::<PyMapping>() {
        return gather(by_name.items()?.as_any(), |item| {
            entries(item.get_item(0)?.to_string(), &item.get_item(1)?)
        });
    } else if Source::of(puzzles)?.is_some() {
        return Err(bad("compare takes a list of puzzles"));
    }
    let mut number = 0;
    gather(puzzles, |puzzle| {
        number += 1;
        if puzzle.is_instance_of::<Formula>() {
            return entries(format!("formula {number}"), puzzle);
        }
        let has_name = !puzzle.is_instance_of::<Puzzle>()
            && !matches!(Source::of(puzzle)?, Some(Source::Text(..)));
        entries(if has_name { puzzle.to_string() } else { format!("puzzle {number}") }, puzzle)
    })
}

/// Races engines, encodings and solvers, each on one thread. Two that disagree raise RuntimeError.
/// A run that crashes or gives a false verdict has the verdict "error", with a warning.
///
/// `puzzles` is a list of puzzles, formulas, sizes or paths, or a dict that names them. `engine`, `amo`, `card` and `solver`
/// are lists; the default is "sat" under every encoding. `repeat` runs the seeds from 1. `timeout` is that of
/// each run, which then counts as "unknown". `label` names the encoding of formulas, and `wide` adds the wall
/// time and the peak memory to the table. `encoder` is a command or a function from n to clauses, a list
/// of those, or a dict that names them. The other keywords are those of Puzzle.solve.
#[pyfunction]
#[pyo3(signature = (puzzles, *, engine=None, amo=None, solver=None, repeat=None, timeout=None, card=None, steps=None, set=None, label=None, wide=false, encoder=None))]
pub(crate) fn compare(
    puzzles: &Bound<PyAny>,
    engine: Option<&Bound<PyAny>>,
    amo: Option<&Bound<PyAny>>,
    solver: Option<&Bound<PyAny>>,
    repeat: Option<Int>,
    timeout: Option<f64>,
    card: Option<&Bound<PyAny>>,
    steps: Option<Int>,
    set: Option<&Bound<PyMapping>>,
    label: Option<String>,
    wide: bool,
    encoder: Option<&Bound<PyAny>>,
) -> Result<Race> {
    let mut options = RaceOptions {
        encoders: Vec::new(),
        engines: each(engine, values::engine)?,
        solvers: each(solver, |command| Ok(api::front::solver(command)?))?,
        amos: each(amo, |name| one_of("amo", name, api::front::named(Amo::ALL, Amo::name)))?,
        cards: each(card, values::card)?,
        label,
        repeat: given(repeat, |repeat| repeat.positive("repeat"))?,
        timeout: given(timeout, method::seconds)?,
    };
    let py = puzzles.py();
    let puzzles = Vec::from_iter(named(puzzles)?.into_iter().flatten());
    if puzzles.is_empty() {
        return Err(bad("there is no puzzle to race on"));
    }
    let sizes = BTreeSet::from_iter(
        puzzles
            .iter()
            .filter(|(_, it)| it.own_formula().is_none())
            .map(|(_, it)| it.puzzle().shape().height),
    );
    options.encoders =
        given(encoder, |it| encoders(it, &Vec::from_iter(sizes)))?.unwrap_or_default();
    let race =
        work::run(py, Method { steps, set, ..Method::default() }.settings()?, move |settings| {
            let mut runs: Vec<Run> = Vec::new();
            let mut race = api::race::Race::new(puzzles, options, settings)?;
            while let Some(run) = race.next() {
                match run {
                    Ok(run) => push(&mut runs, run, BYTES_PER_RUN)?,
                    // That of a run which has its row.
                    Err(_) if race.is_finished() => {}
                    Err(error) => return Err(error.into()),
                }
            }
            Ok(Race { runs, is_wide: wide })
        })?;
    let fault =
        race.runs.iter().find_map(|run| Some(format!("{}: {}", run.puzzle, run.fault.as_ref()?)));
    work::warn(py, fault)?;
    Ok(race)
}

impl Race {
    fn written(&self, py: Python, format: RaceFormat) -> Result<String> {
        api::front::ensure_memory((self.runs.len() * BYTES_PER_RUN) as u64, "the race")?;
        let runs = self.runs.clone();
        work::run_plainly(py, move |settings| {
            text::text(&settings.stop, |out| Ok(RaceReport::write_saved(runs, None, format, out)?))
        })
    }
}

#[pymethods]
impl Race {
    #[new]
    #[pyo3(signature = (csv, *, wide=false))]
    fn new(csv: &Bound<PyAny>, wide: bool) -> Result<Self> {
        let source = Source::needed(csv)?;
        work::run_plainly(csv.py(), move |_| {
            Ok(Self { runs: read_runs(&source.load()?)?, is_wide: wide })
        })
    }

    /// A dict for each run, with the columns of the CSV, as a DataFrame takes them.
    #[getter]
    fn runs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        let row = |run: &Run| {
            let (row, entrant) = (PyDict::new(py), &run.entrant);
            let names = [
                ("puzzle", &run.puzzle),
                ("engine", &entrant.engine),
                ("amo", &entrant.amo),
                ("solver", &entrant.solver),
                ("rules", &run.rules),
                ("card", &entrant.card),
                ("settings", &entrant.settings),
                ("puzzle_id", &run.puzzle_id),
                ("formula", &entrant.formula()),
            ];
            for (key, name) in names {
                row.set_item(key, Some(name).filter(|name| !name.is_empty()))?;
            }
            row.set_item("verdict", run.verdict_name())?;
            row.set_item("encode_seconds", run.encoding.as_secs_f64())?;
            row.set_item("solve_seconds", run.solving.as_secs_f64())?;
            let numbers =
                [Some(run.n.into()), run.seed].into_iter().chain(run.size).chain(run.work);
            let keys = ["n", "seed", "variables", "clauses", "steps", "decisions", "conflicts"];
            for (key, number) in keys.into_iter().zip(numbers) {
                row.set_item(key, number)?;
            }
            row.set_item("step_unit", run.step_unit())?;
            row.set_item("limit_seconds", run.limit.map(|it| it.as_secs_f64()))?;
            row.set_item("cpu_seconds", run.cpu.map(|it| it.as_secs_f64()))?;
            row.set_item("peak_mb", run.peak_bytes.map(|it| it as f64 / 1e6))?;
            Ok(row)
        };
        list(py, (self.runs.len(), self.runs.len() * BYTES_PER_RUN), self.runs.iter().map(row))
    }

    /// A row for each run, which Race and the command line read back.
    fn to_csv(&self, py: Python) -> Result<String> {
        self.written(py, RaceFormat::Csv)
    }

    /// An SVG plot: "time" against n; "cactus", the time of each run in order; or "scatter", two entrants
    /// against each other.
    #[pyo3(signature = (kind=None))]
    fn plot(&self, py: Python, kind: Option<&str>) -> Result<String> {
        let plot = given(kind, |name| one_of("kind", name, Plot::NAMED.iter().copied()))?;
        self.written(py, RaceFormat::Svg(plot))
    }

    fn __str__(&self, py: Python) -> Result<String> {
        self.written(py, if self.is_wide { RaceFormat::WideTable } else { RaceFormat::Table })
            .map(text::trimmed)
    }

    fn __repr__(&self) -> String {
        format!("<Race of {}>", counted(self.runs.len(), "run"))
    }

    /// The plot for a notebook.
    fn _repr_svg_(&self, py: Python) -> Result<String> {
        self.plot(py, None)
    }
}
