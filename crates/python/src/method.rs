//! The keywords that say how to work.

use std::num::NonZeroUsize;
use std::time::Duration;

use nq_sat_api::Settings;
use nq_sat_api::proof::ProofFormat;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::error::{Result, bad};
use crate::values;
use crate::values::{Int, given, one_of};

#[derive(Default)]
pub(crate) struct Method<'a, 'py> {
    pub(crate) engine: Option<&'a str>,
    pub(crate) amo: Option<&'a str>,
    pub(crate) card: Option<&'a str>,
    pub(crate) solver: Option<&'a str>,
    pub(crate) seed: Option<Int>,
    pub(crate) steps: Option<Int>,
    pub(crate) set: Option<&'a Bound<'py, PyMapping>>,
    pub(crate) threads: Option<Int>,
    pub(crate) timeout: Option<f64>,
    pub(crate) proof_format: Option<&'a str>,
}

impl Method<'_, '_> {
    /// The time-out runs from now.
    pub(crate) fn settings(self) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.stop = settings.stop.child(given(self.timeout, seconds)?);
        settings.engine = given(self.engine, values::engine)?.flatten();
        let amo = given(self.amo, values::amo)?;
        settings.card = given(self.card, values::card)?;
        nq_sat_api::front::choose(
            &mut settings,
            amo,
            self.solver.map(nq_sat_api::front::solver).transpose()?,
        );
        settings.proof_format = given(self.proof_format, |name| {
            one_of("proof_format", name, ProofFormat::NAMED.iter().copied())
        })?;
        settings.seed = given(self.seed, |seed| seed.whole("seed"))?;
        settings.steps = given(self.steps, |steps| steps.whole("steps"))?;
        if let Some(threads) = given(self.threads, |threads| threads.positive("threads"))? {
            settings.threads = threads.try_into().unwrap_or(NonZeroUsize::MAX);
        }
        for item in self.set.map(|set| set.items()).transpose()?.into_iter().flatten() {
            let (key, value) = item.extract::<(String, Bound<PyAny>)>()?;
            settings.set.push((key, value.str()?.extract()?));
        }
        Ok(settings)
    }
}

/// For a job that chooses its engines itself.
pub(crate) fn settings(threads: Option<Int>, timeout: Option<f64>) -> Result<Settings> {
    Method { threads, timeout, ..Method::default() }.settings()
}

pub(crate) fn seconds(seconds: f64) -> Result<Duration> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(bad("timeout must be a number of seconds, 0 or more"));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
