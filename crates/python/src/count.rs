//! How many solutions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use nq_sat_api::count::{Count, Merged, Shard, check_size, count_per_square, count_size};
use nq_sat_api::front::check_count;
use nq_sat_api::proof::certify_count_in;
use nq_sat_api::{CountOptions, Instance, Settings, count};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::error::{Raise, Result, Stopped, bad};
use crate::formula::Formula;
use crate::lists::gather;
use crate::method::Method;
use crate::per_square::PerSquare;
use crate::puzzle::{Puzzle, terms};
use crate::source::Source;
use crate::values::{Int, given};
use crate::work;

fn unknown(why: impl std::fmt::Display, at_least: u128) -> Raise {
    Stopped::new_err(format!("{why}; the count is unknown, and at least {at_least}")).into()
}

#[derive(IntoPyObject)]
enum Counted {
    All(u128),
    Squares(PerSquare),
}

#[pymethods]
impl Puzzle {
    /// The exact number of solutions, or with `fundamental` of their classes under the puzzle's symmetries.
    ///
    /// `shard=(i, k)` counts part i of k, and the file `journal` keeps finished work for the next call.
    /// `device` is "cpu", "gpu" or "gpu:K"; a GPU needs a build with the feature `gpu`.
    /// With `per_square` the result is a PerSquare: how many solutions have a queen on each square.
    /// The directory `proof` gets solutions.txt, formula.cnf and proof.drat, or with proof_format="lrat" proof.lrat. The other keywords are
    /// those of solve. A count that is stopped raises Stopped, which names a lower bound.
    #[pyo3(signature = (fundamental=false, *, per_square=false, engine=None, timeout=None, shard=None, journal=None, device=None, proof=None, proof_format=None, amo=None, card=None, solver=None, set=None, threads=None))]
    fn count(
        &self,
        py: Python,
        fundamental: bool,
        per_square: bool,
        engine: Option<&str>,
        timeout: Option<f64>,
        shard: Option<[Int; 2]>,
        journal: Option<PathBuf>,
        device: Option<&str>,
        proof: Option<PathBuf>,
        proof_format: Option<&str>,
        amo: Option<&str>,
        card: Option<&str>,
        solver: Option<&str>,
        set: Option<&Bound<PyMapping>>,
        threads: Option<Int>,
    ) -> Result<Counted> {
        let settings = Method {
            engine,
            proof_format,
            amo,
            card,
            solver,
            set,
            threads,
            timeout,
            ..Method::default()
        }
        .settings()?;
        let options = CountOptions {
            fundamental,
            journal,
            device: device.unwrap_or("cpu").parse().map_err(bad)?,
            shard: given(shard, |shard| {
                let [index, of] = shard.map(|number| number.0.try_into().unwrap_or(0));
                Shard::new(index, of)
                    .or(Err(bad("a shard is (i, k) with i from 1 to k, such as (3, 64)")))
            })?,
        };
        self.counted(py, self.inner.clone(), options, per_square, proof, settings)
    }
}

#[pymethods]
impl Formula {
    /// The exact number of boards that the clauses allow, as they are now. Each counts once, however many
    /// values its helper variables can take. The keywords are those of solve and of Puzzle.count.
    #[pyo3(signature = (*, per_square=false, engine=None, timeout=None, proof=None, proof_format=None, solver=None, threads=None))]
    fn count(
        &self,
        py: Python,
        per_square: bool,
        engine: Option<&str>,
        timeout: Option<f64>,
        proof: Option<PathBuf>,
        proof_format: Option<&str>,
        solver: Option<&str>,
        threads: Option<Int>,
    ) -> Result<Counted> {
        let method = Method { engine, proof_format, solver, threads, timeout, ..Method::default() };
        let settings = method.settings()?;
        let own = Arc::new(self.to_solve(py, settings.clone())?);
        if per_square {
            self.check_orientation(py, settings.clone())?;
        }
        self.puzzle.get().counted(py, own, CountOptions::default(), per_square, proof, settings)
    }
}

impl Puzzle {
    fn counted(
        &self,
        py: Python,
        instance: Arc<dyn Instance>,
        options: CountOptions,
        per_square: bool,
        proof: Option<PathBuf>,
        settings: Settings,
    ) -> Result<Counted> {
        let monitor = settings.monitor.clone();
        check_count(&options, proof.is_some(), per_square)?;
        let files = self.files()?;
        given(options.journal.as_ref(), |journal| Ok(files.add_output(journal)?))?;
        let total = work::run(py, settings, move |settings| match proof {
            None if per_square => {
                Ok(Counted::Squares(PerSquare(count_per_square(&*instance, settings)?)))
            }
            None => Ok(Counted::All(count(&*instance, &options, settings)?.exact()?)),
            Some(directory) => {
                Ok(Counted::All(certify_count_in(&directory, &files, &*instance, settings)?))
            }
        });
        total.map_err(|raise| match raise {
            Raise::Stop(why) => unknown(why, monitor.found()),
            other => other,
        })
    }
}

/// The count of the empty board of each size, as a dict: count(range(1, 9)) is what `count 1..8` prints.
///
/// `rules` and `queens` are those of Puzzle, and the other keywords those of Puzzle.count. `timeout` is for
/// all sizes together.
#[pyfunction(name = "count")]
#[pyo3(signature = (sizes, *, rules=None, queens=None, fundamental=false, engine=None, timeout=None, threads=None))]
pub(crate) fn count_sizes(
    sizes: &Bound<PyAny>,
    rules: Option<&str>,
    queens: Option<Int>,
    fundamental: bool,
    engine: Option<&str>,
    timeout: Option<f64>,
    threads: Option<Int>,
) -> Result<BTreeMap<u32, u128>> {
    let settings = Method { engine, threads, timeout, ..Method::default() }.settings()?;
    let (terms, mut options) = (terms(None, rules, queens, None)?, CountOptions::default());
    options.fundamental = fundamental;
    let sides = gather(sizes, |n| {
        let n = n.extract::<Int>()?;
        let side = if n.0 == 0 { 0 } else { n.side()? };
        check_size(side, &terms)?;
        Ok(side)
    })?;
    work::run(sizes.py(), settings, move |settings| {
        let mut counts = BTreeMap::new();
        for n in sides {
            match count_size(n, &terms, &options, settings)? {
                Count::Exact(total) => counts.insert(n, total),
                Count::AtLeast(found, why) => {
                    return Err(unknown(format!("{why} at n = {n}"), found));
                }
            };
        }
        Ok(counts)
    })
}

/// Adds up the journals of a count's shards. If a piece is missing it raises Stopped, and names the shards.
#[pyfunction]
pub(crate) fn merge(journals: &Bound<PyAny>) -> Result<u128> {
    let paths = match Source::of(journals)? {
        Some(_) => vec![journals.extract::<PathBuf>()?],
        None => gather(journals, |path| Ok(path.extract()?))?,
    };
    if paths.is_empty() {
        return Err(bad("there is no journal to merge"));
    }
    match work::run_plainly(journals.py(), move |_| Ok(nq_sat_api::count::merge(&paths)?))? {
        Merged::Complete(total) => Ok(total),
        Merged::Empty => Err(unknown("every journal is empty", 0)),
        Merged::Incomplete { at_least, missing, shards } => Err(unknown(
            format!("missing shards of {shards}: {}", nq_sat_api::front::in_ranges(&missing)),
            at_least,
        )),
    }
}
