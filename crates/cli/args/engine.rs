//! Flags that say how to work.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::TypedValueParser;
use clap::{Arg, Args};
use nq_sat_api::Settings;
use nq_sat_api::encode::{Amo, Card};
use nq_sat_api::error::Need;
use nq_sat_api::front::{amos, cards, engines};
use nq_sat_api::settings::{Engine, SolverCommand, VectorPath};

use super::values::{one_of, some_of};
use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct TimeoutArg {
    /// Stop after this long, with exit 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct WorkArgs {
    #[command(flatten)]
    timeout: TimeoutArg,

    /// The number of threads, which does not change the answer [default: all cores]
    #[arg(long, value_name = "COUNT", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl WorkArgs {
    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.timeout.timeout
    }

    pub(crate) fn settings(&self, session: &Session) -> Result<Settings> {
        let mut settings = session.work().settings();
        settings.threads = self.threads.unwrap_or(settings.threads);
        if let Some(name) = std::env::var_os("NQ_SAT_VECTORS").filter(|name| !name.is_empty()) {
            let paths = VectorPath::available();
            settings.vectors =
                *paths.iter().find(|path| name == path.name()).with_context(|| {
                    format!("NQ_SAT_VECTORS is {}, and this CPU has {paths:?}", name.display())
                })?;
        }
        Ok(settings)
    }
}

// `None` is `auto`, or varisat. The aliases keep clap from reading the `Option` as an absent flag.
pub(crate) type AmoArg = Option<Amo>;
pub(crate) type EngineArg = Option<Engine>;
pub(crate) type SolverArg = Option<SolverCommand>;

/// Help names only the engines that can do the job. The others parse, so that the error says why not.
pub(crate) fn engine_parser(job: Need) -> impl TypedValueParser<Value = EngineArg> {
    some_of(engines(), move |engine| engine.is_none_or(|engine| engine.meets(job)))
}

/// Fits the help of [`EngineArgs`] to a command's job.
pub(crate) fn for_job(job: Need) -> impl FnMut(Arg) -> Arg {
    let mut able = Engine::ALL.iter().filter(move |engine| engine.meets(job));
    let is_tuned = able.any(|engine| engine.meets(Need::Set));
    move |arg| match arg.get_id().as_str() {
        "engine" => arg.value_parser(engine_parser(job)),
        "set" => arg.hide(!is_tuned),
        _ => arg,
    }
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as restarts=0")?;
    Ok((key.trim().into(), value.into()))
}

/// What decides which one solution is found.
#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct ChanceArgs {
    /// Vary the solution; the same seed gives the same solution
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// End a local search after K moves, generations and restarts, with exit 3
    #[arg(long, value_name = "K", hide_short_help = true)]
    steps: Option<u64>,

    /// Start a local search from a FILE, or from the column of each row: 2,4,7,4,8,5,5,2
    #[arg(long, value_name = "BOARD", hide_short_help = true)]
    pub(super) start: Option<PathBuf>,
}

impl ChanceArgs {
    pub(crate) fn add_to(&self, settings: Settings) -> Settings {
        Settings { seed: self.seed, steps: self.steps, ..settings }
    }
}

/// The settings of an engine that runs in process.
#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct MethodArgs {
    /// The at-most-one encoding; without --engine it implies a SAT solver
    #[arg(long, value_name = "KIND", value_parser = one_of(amos()))]
    amo: Option<AmoArg>,

    /// The cardinality encoding, for rules such as "exactly K queens"
    #[arg(long, value_name = "KIND", value_parser = one_of(cards()), hide_short_help = true)]
    card: Option<Card>,

    /// Tune an engine; an unknown KEY is an error that lists the settings
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, hide_short_help = true)]
    set: Vec<(String, String)>,

    /// Print the engine and its statistics on standard error
    #[arg(long)]
    stats: bool,
}

impl MethodArgs {
    pub(crate) fn add_to(
        &self,
        mut settings: Settings,
        solver: Option<SolverArg>,
        session: &Session,
    ) -> Settings {
        nq_sat_api::front::choose(&mut settings, self.amo, solver);
        settings.card = self.card;
        settings.set = self.set.clone();
        if self.stats {
            session.work().keep_stats();
        }
        settings
    }
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineArgs {
    /// The solving method
    #[arg(long, default_value = "auto", value_parser = engine_parser(Need::Solve))]
    engine: EngineArg,

    /// An outside solver, such as minisat or "cadical -q"; implies --engine sat
    #[arg(long, value_name = "COMMAND", value_parser = nq_sat_api::front::solver)]
    solver: Option<SolverArg>,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    work: WorkArgs,
}

impl EngineArgs {
    pub(crate) fn settings(&self, session: &Session) -> Result<Settings> {
        let mut settings =
            self.method.add_to(self.work.settings(session)?, self.solver.clone(), session);
        settings.engine = self.engine;
        if let Some(solver) = &settings.solver {
            session.expect_outside_solvers([solver])?;
        }
        Ok(settings)
    }
}
