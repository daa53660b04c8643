//! How many solutions.

use std::path::PathBuf;

use nq_sat_api::options::check_count;
use nq_sat_api::{Certificate, CountOptions, Merged, Settings, Shard, certify_count, count};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::error::{Raise, Result, Stopped, bad};
use crate::formula::Formula;
use crate::lists::gather;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::source::Source;
use crate::values::{Int, given};
use crate::{text, work};

fn unknown(why: impl std::fmt::Display, at_least: u128) -> Raise {
    Stopped::new_err(format!("{why}; the count is unknown, and at least {at_least}")).into()
}

#[pymethods]
impl Puzzle {
    /// The exact number of solutions, or with `fundamental` of their classes under the puzzle's symmetries.
    ///
    /// `shard=(i, k)` counts part i of k, and the file `journal` keeps finished work for the next call.
    /// `device` is "cpu", "gpu" or "gpu:K"; a GPU needs a build with the feature `gpu`.
    /// The directory `proof` gets solutions.txt, formula.cnf and proof.drat, or with proof_format="lrat" proof.lrat. The other keywords are
    /// those of solve. A count that is stopped raises Stopped, which names a lower bound.
    #[pyo3(signature = (fundamental=false, *, engine=None, timeout=None, shard=None, journal=None, device=None, proof=None, proof_format=None, amo=None, card=None, solver=None, set=None, threads=None))]
    fn count(
        &self,
        py: Python,
        fundamental: bool,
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
    ) -> Result<u128> {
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
        let mut options = CountOptions::default();
        (options.fundamental, options.journal) = (fundamental, journal);
        options.device = device.unwrap_or("cpu").parse().map_err(bad)?;
        options.shard = given(shard, |shard| {
            let [index, of] = shard.map(|number| number.0.try_into().unwrap_or(0));
            Shard::new(index, of)
                .or(Err(bad("a shard is (i, k) with i from 1 to k, such as (3, 64)")))
        })?;
        self.counted(py, options, proof, settings)
    }
}

#[pymethods]
impl Formula {
    /// The exact number of boards that the clauses allow, as they are now. Each counts once, however many
    /// values its helper variables can take. The keywords are those of solve and of Puzzle.count.
    #[pyo3(signature = (*, engine=None, timeout=None, proof=None, proof_format=None, solver=None, threads=None))]
    fn count(
        &self,
        py: Python,
        engine: Option<&str>,
        timeout: Option<f64>,
        proof: Option<PathBuf>,
        proof_format: Option<&str>,
        solver: Option<&str>,
        threads: Option<Int>,
    ) -> Result<u128> {
        let method = Method { engine, proof_format, solver, threads, timeout, ..Method::default() };
        self.puzzle.get().counted(py, CountOptions::default(), proof, self.settings(py, method)?)
    }
}

impl Puzzle {
    fn counted(
        &self,
        py: Python,
        options: CountOptions,
        proof: Option<PathBuf>,
        settings: Settings,
    ) -> Result<u128> {
        let (problem, monitor) = (self.problem.clone(), settings.monitor.clone());
        check_count(&options, proof.is_some())?;
        let total = work::run(py, settings, move |settings| match proof {
            None => Ok(count(&problem, &options, settings)?.exact()?),
            Some(directory) => text::files(
                &directory,
                Certificate::files(settings.proof_format),
                |[solutions, cnf, drat]| {
                    let certificate = Certificate { solutions, cnf, drat };
                    Ok((certify_count(&problem, settings, certificate)?, true))
                },
            ),
        });
        total.map_err(|raise| match raise {
            Raise::Stop(why) => unknown(why, monitor.found()),
            other => other,
        })
    }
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
    match work::run_plainly(journals.py(), move |_| Ok(nq_sat_api::merge(&paths)?))? {
        Merged::Complete(total) => Ok(total),
        Merged::Empty => Err(unknown("every journal is empty", 0)),
        Merged::Incomplete { at_least, missing, shards } => Err(unknown(
            format!("missing shards of {shards}: {}", nq_sat_api::in_ranges(&missing)),
            at_least,
        )),
    }
}
