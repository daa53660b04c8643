//! Flags that say how to work.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, Args};
use nq_sat_api::{Amo, Card, Engine, Need, RunError, Settings, SolverCommand, VectorPath};

use super::values::{one_of, some_of};
use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(crate) struct WorkArgs {
    /// Stop after this long, with exit 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// How many threads work; the answer does not depend on it [default: all cores]
    #[arg(long, value_name = "COUNT", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl WorkArgs {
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

/// A value of `--amo`, where `None` is `auto`.
#[derive(Clone, Copy)]
pub(crate) struct AmoArg(pub(crate) Option<Amo>);

impl AmoArg {
    pub(crate) fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        one_of(
            Amo::ALL.iter().map(|&amo| (amo.name(), Self(Some(amo)))).chain([("auto", Self(None))]),
        )
    }
}

pub(crate) fn card_parser() -> impl clap::builder::TypedValueParser<Value = Card> {
    one_of(Card::ALL.iter().map(|&card| (card.name(), card)))
}

/// A value of `--solver`, where `None` is varisat in process.
#[derive(Clone)]
pub(crate) struct SolverArg(pub(crate) Option<SolverCommand>);

impl std::str::FromStr for SolverArg {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (text != "varisat").then(|| text.parse()).transpose().map(Self)
    }
}

/// A value of `--engine`, where `None` is `auto`.
#[derive(Clone, Copy)]
pub(crate) struct EngineArg(pub(crate) Option<Engine>);

impl EngineArg {
    /// Help names only the engines that can do the job. The others parse, so that the error says why not.
    pub(crate) fn parser(job: Need) -> impl clap::builder::TypedValueParser<Value = Self> {
        let engines = Engine::ALL.iter().map(|&engine| (engine.name(), Self(Some(engine))));
        some_of([("auto", Self(None))].into_iter().chain(engines), move |arg| {
            arg.0.is_none_or(|engine| engine.meets(job))
        })
    }
}

/// Fits the help of [`EngineArgs`] to a command's job.
pub(crate) fn for_job(job: Need) -> impl FnMut(Arg) -> Arg {
    let mut able = Engine::ALL.iter().filter(move |engine| engine.meets(job));
    let is_tuned = able.any(|engine| engine.meets(Need::Set));
    move |arg| match arg.get_id().as_str() {
        "engine" => arg.value_parser(EngineArg::parser(job)),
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
    /// Vary the solution; the same seed gives the same one
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// End a local search after K moves, generations and restarts, with exit 3
    #[arg(long, value_name = "K", hide_short_help = true)]
    steps: Option<u64>,
}

impl ChanceArgs {
    pub(crate) fn add_to(&self, mut settings: Settings) -> Settings {
        (settings.seed, settings.steps) = (self.seed, self.steps);
        settings
    }
}

/// The settings of an engine that runs in process.
#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct MethodArgs {
    /// The at-most-one encoding; without --engine it implies a SAT solver
    #[arg(long, value_name = "KIND", value_parser = AmoArg::parser())]
    amo: Option<AmoArg>,

    /// The encoding of counts above one, which other rules have
    #[arg(long, value_name = "KIND", value_parser = card_parser(), hide_short_help = true)]
    card: Option<Card>,

    /// Tune an engine; a wrong KEY lists the right ones
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, hide_short_help = true)]
    set: Vec<(String, String)>,

    /// Print the engine and its statistics on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    work: WorkArgs,
}

impl MethodArgs {
    pub(crate) fn settings(&self, session: &Session) -> Result<Settings> {
        let mut settings = self.work.settings(session)?;
        settings.amo = self.amo.and_then(|amo| amo.0);
        settings.card = self.card;
        settings.set = self.set.clone();
        settings.needs.extend(self.amo.map(|_| Need::Amo));
        if self.stats {
            session.work().keep_stats();
        }
        Ok(settings)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineArgs {
    /// The method
    #[arg(long, default_value = "auto", value_parser = EngineArg::parser(Need::Solve))]
    engine: EngineArg,

    /// An outside solver, such as minisat or "cadical -q"; implies --engine sat
    #[arg(long, value_name = "COMMAND")]
    solver: Option<SolverArg>,

    #[command(flatten)]
    method: MethodArgs,
}

impl EngineArgs {
    pub(crate) fn settings(&self, session: &Session) -> Result<Settings> {
        let mut settings = self.method.settings(session)?;
        settings.engine = self.engine.0;
        settings.solver = self.solver.clone().and_then(|solver| solver.0);
        settings.needs.extend(self.solver.as_ref().map(|_| Need::Solver));
        if settings.solver.is_some() {
            session.work().expect_outside_solver()?;
        }
        Ok(settings)
    }
}
