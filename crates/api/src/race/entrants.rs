//! Who runs: the settings of each entrant, from the lists that the user gave.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use nq_sat_encode::{Amo, Card};
use nq_sat_engines::local::BadSetting;
use nq_sat_run::{
    Cause, Conflict, Engine, Error, Need, OwnFormula, Result, Settings, SolverCommand,
};

use super::run::{Entrant, Origin};
use crate::own::Encoder;

/// Those for a puzzle, or for a formula, which has no encoding to choose.
pub(super) fn all(
    options: &RaceOptions,
    settings: &Settings,
    is_formula: bool,
) -> Result<Vec<Settings>> {
    let engines = distinct(or_else(&options.engines, &[Some(Engine::Sat)]));
    check_use(&engines, options, settings)?;
    let mut entrants = Vec::new();
    for engine in engines {
        let has = |need| engine.is_some_and(|engine| engine.meets(need));
        let mut own = settings.clone();
        (own.engine, own.threads) = (engine, NonZeroUsize::MIN);
        own.steps = if has(Need::Steps) { own.steps } else { None };
        own.set.retain(|(key, _)| keys(&[engine]).contains(&key.as_str()));

        let (mut amos, mut cards) = (Vec::new(), Vec::new());
        if has(Need::Solver) && !is_formula {
            amos = or_else(&options.amos, Amo::ALL).to_vec();
        } else if has(Need::Amo) && !is_formula {
            amos = options.amos.clone();
        }
        if has(Need::Card) && !is_formula {
            cards = or_else(&options.cards, settings.card.as_slice()).to_vec();
        }
        let solvers = if has(Need::Solver) { &options.solvers[..] } else { &[] };
        // To name one twice is a way to repeat its run.
        for amo in each_or_none(&amos) {
            for card in each_or_none(&cards) {
                for solver in or_else(solvers, &[None]) {
                    (own.amo, own.card, own.solver) = (amo, card, solver.clone());
                    entrants.push(own.clone());
                }
            }
        }
    }
    Ok(entrants)
}

/// What an entrant is called. `amo` is that of its formula, if it has one.
pub(super) fn named(
    settings: &Settings,
    formula: Option<&OwnFormula>,
    amo: Option<Amo>,
    options: &RaceOptions,
) -> Entrant {
    let set = settings.set.iter().map(|(key, value)| format!("{key}={}", value.trim()));
    let steps = settings.steps.map(|steps| format!("steps={steps}"));
    let (origin, amo) = match (formula, settings.amo) {
        (Some(own), _) => {
            (Origin::File(own.encoding.clone()), options.label.as_deref().unwrap_or(Entrant::FILE))
        }
        (None, Some(named)) => (Origin::Named, named.name()),
        (None, None) => (Origin::Auto, amo.map_or("", Amo::name)),
    };
    let solver = match (&settings.solver, settings.engine) {
        (Some(solver), _) => solver.to_string(),
        (None, Some(Engine::Sat)) => "varisat".into(),
        (None, _) => String::new(),
    };
    Entrant {
        engine: settings.engine.map_or("auto", Engine::name).into(),
        amo: amo.into(),
        solver,
        card: settings.card.map_or("", |card| card.name()).into(),
        settings: Vec::from_iter(set.chain(steps)).join(" "),
        origin,
    }
}

fn or_else<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

fn each_or_none<T: Copy>(all: &[T]) -> Vec<Option<T>> {
    if all.is_empty() { vec![None] } else { all.iter().copied().map(Some).collect() }
}

fn distinct<T: Copy + PartialEq>(all: &[T]) -> Vec<T> {
    (0..all.len()).filter(|&i| !all[..i].contains(&all[i])).map(|i| all[i]).collect()
}

fn keys(engines: &[Option<Engine>]) -> Vec<&'static str> {
    let settings = engines.iter().flatten().flat_map(|engine| engine.tuning());
    distinct(&settings.map(|setting| setting.key).collect::<Vec<_>>())
}

/// Nothing that was asked for may go unused.
fn check_use(engines: &[Option<Engine>], options: &RaceOptions, settings: &Settings) -> Result<()> {
    let is_unused = |&need: &Need| !engines.iter().flatten().any(|engine| engine.meets(need));
    if (!options.amos.is_empty() && is_unused(&Need::Amo))
        || (!options.solvers.is_empty() && is_unused(&Need::Solver))
    {
        let message = "no engine of the race takes those encodings or solvers";
        return Err(Error::Refused(Cause::RaceWithoutSat, message.into()));
    }
    let asked = [
        settings.card.or(options.cards.first().copied()).map(|_| Need::Card),
        settings.steps.map(|_| Need::Steps),
        settings.set.first().map(|_| Need::Set),
    ];
    if let Some(need) = asked.into_iter().flatten().find(is_unused) {
        return Err(Conflict::NoEngine { need, with: need }.into());
    }
    let known = keys(engines);
    match settings.set.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, _)) => Err(BadSetting::Key(key.clone(), known).into()),
        None => Ok(()),
    }
}

/// Who runs, and how. The default is `sat` under every encoding.
#[derive(Clone, Debug, Default)]
pub struct RaceOptions {
    /// The engines, with `None` for the automatic choice.
    pub engines: Vec<Option<Engine>>,
    /// The encodings of `sat`, `dpll` and `cdcl`.
    pub amos: Vec<Amo>,
    /// The solvers of `sat`, with `None` for varisat.
    pub solvers: Vec<Option<SolverCommand>>,
    /// Runs each with the seeds from 1 to this, in place of once without a seed.
    pub repeat: Option<NonZeroU64>,
    /// The time limit of each run, encoding included.
    pub timeout: Option<Duration>,
    /// The cardinality encodings, in place of that of the settings.
    pub cards: Vec<Card>,
    /// What the encoding of a formula is called, in place of `file`.
    pub label: Option<String>,
    /// Programs whose formulas run beside ours on every puzzle.
    pub encoders: Vec<Encoder>,
}
