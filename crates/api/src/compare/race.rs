//! Every entrant on every puzzle, one run at a time and on one thread.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use nq_sat_encode::Amo;
use nq_sat_rules::Problem;
use nq_sat_run::{
    BadSetting, Conflict, Engine, Error as RunError, Monitor, Need, OwnFormula, Settings,
    SolverCommand, admit, measure,
};

use super::run::{Entrant, Run, RunVerdict, check_runs};
use crate::{Error, Result};

/// Who runs, and how. Start from `RaceOptions::default()`, which is `sat` under every encoding.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RaceOptions {
    /// The engines, with `None` for the automatic choice.
    pub engines: Vec<Option<Engine>>,
    /// The encodings of `sat`.
    pub amos: Vec<Amo>,
    /// The solvers of `sat`, with `None` for varisat.
    pub solvers: Vec<Option<SolverCommand>>,
    /// Runs each with the seeds from 1 to this, in place of once without a seed.
    pub repeat: Option<NonZeroU64>,
    /// The time limit of each run, encoding included.
    pub timeout: Option<Duration>,
}

/// What the entrants solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Raced {
    /// A puzzle, under each encoding.
    Puzzle(Problem),
    /// Someone's own formula, whose encoding is called `file`.
    Formula(OwnFormula),
}

impl Raced {
    fn problem(&self) -> &Problem {
        match self {
            Self::Puzzle(problem) => problem,
            Self::Formula(own) => own.problem(),
        }
    }

    fn with(&self, entrant: &Settings) -> Settings {
        let mut settings = entrant.clone();
        settings.formula = if let Self::Formula(own) = self { Some(own.clone()) } else { None };
        settings
    }
}

/// The runs of a race, made on demand. After an error there are no more.
#[derive(Debug)]
pub struct Race {
    puzzles: Vec<(String, Raced)>,
    entrants: Vec<Settings>,
    /// Those for a formula, which has no encoding to choose.
    solvers: Vec<Settings>,
    repeat: Option<NonZeroU64>,
    pub(super) timeout: Option<Duration>,
    /// The place of the next run: its puzzle, and its turn among those of the puzzle.
    puzzle: usize,
    turn: u128,
    /// The first verdict on the current puzzle, with its number of queens, and who gave it.
    first: Option<(Option<u32>, String)>,
    /// It comes after the run that shows it, so that a saved race has both sides.
    disagreement: Option<Error>,
}

impl Race {
    /// A race that has not begun. Of the settings, the cardinality encoding, the steps and each tuning
    /// go to the engines that have them.
    ///
    /// # Errors
    /// After a stop, or if no engine has a setting, there are too many runs, or a run would be refused.
    pub fn new(
        puzzles: Vec<(String, Problem)>,
        options: RaceOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let puzzles = puzzles.into_iter().map(|(name, it)| (name, Raced::Puzzle(it)));
        Self::of(puzzles.collect(), options, settings)
    }

    /// A race on puzzles and formulas. The encodings are for the puzzles alone.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn of(
        puzzles: Vec<(String, Raced)>,
        options: RaceOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let asked =
            [(!options.amos.is_empty()).then_some(Need::Amo), settings.card.map(|_| Need::Card)];
        if let Some(need) = asked.into_iter().flatten().next()
            && puzzles.iter().map(|(_, it)| matches!(it, Raced::Formula(_))).min() == Some(true)
        {
            return Err(Conflict::OwnFormula(need).into());
        }
        let amos: Vec<_> = or_else(&options.amos, Amo::ALL).iter().copied().map(Some).collect();
        let mut solvers = entrants(&options, &[None], settings)?;
        solvers.iter_mut().for_each(|solver| solver.card = None);
        let race = Self {
            puzzles,
            entrants: entrants(&options, &amos, settings)?,
            solvers,
            repeat: options.repeat,
            timeout: options.timeout,
            puzzle: 0,
            turn: 0,
            first: None,
            disagreement: None,
        };
        let runs = race.runs_per_puzzle().fold(0, u128::saturating_add);
        check_runs(runs.try_into().unwrap_or(u64::MAX))?;
        for (name, raced) in &race.puzzles {
            for entrant in race.entrants_for(raced).iter().map(|entrant| raced.with(entrant)) {
                settings.stop.check()?;
                entrant.check_for(raced.problem(), &[])?;
                admit(raced.problem(), &entrant).map_err(|error| named(name, error))?;
            }
        }
        Ok(race)
    }

    fn entrants_for(&self, raced: &Raced) -> &[Settings] {
        match raced {
            Raced::Puzzle(_) => &self.entrants,
            Raced::Formula(_) => &self.solvers,
        }
    }

    fn runs_on(&self, raced: &Raced) -> u128 {
        self.entrants_for(raced).len() as u128 * u128::from(self.repeat.map_or(1, NonZeroU64::get))
    }

    /// How many runs each puzzle has.
    pub(super) fn runs_per_puzzle(&self) -> impl Iterator<Item = u128> {
        self.puzzles.iter().map(|(_, raced)| self.runs_on(raced))
    }

    /// The widths of the longest name of a puzzle, and of the longest label.
    pub(super) fn widest(&self) -> [usize; 2] {
        let width = |text: &str| crate::inert(text).chars().count();
        let labels = self.entrants.iter().map(|it| width(&entrant(it, it.amo).label()));
        [self.puzzles.iter().map(|(name, _)| width(name)).max(), labels.max()]
            .map(Option::unwrap_or_default)
    }

    fn run(&mut self, puzzle: usize, turn: u128) -> Result<Run> {
        let (name, raced) = &self.puzzles[puzzle];
        let (problem, count) = (raced.problem(), self.entrants_for(raced).len() as u128);
        // Entrants alternate, so that a slow minute of the machine falls on all alike.
        let shared = &self.entrants_for(raced)[(turn % count) as usize];
        let mut own = raced.with(shared);
        own.seed = self.repeat.map(|_| (turn / count) as u64 + 1);
        (own.stop, own.monitor) = (shared.stop.child(self.timeout), Monitor::default());
        own.interruptible |= self.timeout.is_some();
        let measured = measure(problem, &own).map_err(|error| named(name, error))?;
        // Only a run's own time-out is a result.
        shared.stop.check()?;
        let entrant = entrant(&own, measured.formula.map(|(amo, _)| amo).or(own.amo));
        if turn == 0 {
            self.first = None;
        }
        if let Ok(found) = &measured.found {
            let found = found.as_ref().map(|board| board.queens().count() as u32);
            let (first, by) = self.first.get_or_insert((found, entrant.label()));
            if *first != found {
                let says = |found: Option<u32>| {
                    found.map_or("no solution".into(), |k| {
                        format!("a solution with {}", crate::counted(k, "queen"))
                    })
                };
                let findings = [
                    format!("{by} finds {}", says(*first)),
                    format!("{} finds {}", entrant.label(), says(found)),
                ];
                self.disagreement = Some(Error::Disagreement { input: name.clone(), findings });
            }
        }
        let size = measured.formula.map(|(_, size)| size);
        Ok(Run {
            puzzle: name.clone(),
            n: problem.shape().longer_side(),
            entrant,
            seed: own.seed,
            size: [size.map(|size| size.variables), size.map(|size| size.clauses)],
            encoding: measured.encoding,
            solving: measured.solving,
            verdict: match measured.found {
                Ok(Some(_)) => RunVerdict::Sat,
                Ok(None) => RunVerdict::Unsat,
                Err(why) => RunVerdict::Unknown(Some(why)),
            },
            work: ["steps", "decisions", "conflicts"].map(|name| own.monitor.number(name)),
        })
    }
}

impl Iterator for Race {
    type Item = Result<Run>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(disagreement) = self.disagreement.take() {
            self.puzzle = usize::MAX;
            return Some(Err(disagreement));
        }
        let runs = self.runs_on(&self.puzzles.get(self.puzzle)?.1);
        let run = self.run(self.puzzle, self.turn);
        self.turn += 1;
        if run.is_err() {
            self.puzzle = usize::MAX;
        } else if self.turn == runs {
            (self.puzzle, self.turn) = (self.puzzle + 1, 0);
        }
        Some(run)
    }
}

/// A limit is that of one puzzle among many.
fn named(puzzle: &str, error: RunError) -> Error {
    match error {
        RunError::PastLimit { .. } | RunError::TooManyRows(_) | RunError::TooWide(_) => {
            Error::PastLimit { input: puzzle.into(), cause: error }
        }
        RunError::FalseModel(_) => Error::Raced { input: puzzle.into(), cause: error },
        other => other.into(),
    }
}

fn entrant(settings: &Settings, amo: Option<Amo>) -> Entrant {
    let solver = || settings.solver.as_ref().map_or("varisat".into(), ToString::to_string);
    Entrant {
        engine: settings.engine.map_or("auto", Engine::name).into(),
        amo: if settings.formula.is_some() { "file" } else { amo.map_or("", Amo::name) }.into(),
        solver: if settings.engine == Some(Engine::Sat) { solver() } else { String::new() },
    }
}

fn or_else<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

fn distinct<T: Copy + PartialEq>(all: &[T]) -> Vec<T> {
    (0..all.len()).filter(|&i| !all[..i].contains(&all[i])).map(|i| all[i]).collect()
}

fn entrants(
    options: &RaceOptions,
    amos: &[Option<Amo>],
    settings: &Settings,
) -> Result<Vec<Settings>> {
    let engines = distinct(or_else(&options.engines, &[Some(Engine::Sat)]));
    check_use(&engines, options, settings)?;
    let mut entrants = Vec::new();
    for engine in engines {
        let has = |need| engine.is_some_and(|engine| engine.meets(need));
        let mut own = settings.clone();
        (own.engine, own.amo, own.solver, own.threads) = (engine, None, None, NonZeroUsize::MIN);
        own.card = if has(Need::Card) { own.card } else { None };
        own.steps = if has(Need::Steps) { own.steps } else { None };
        own.set.retain(|(key, _)| keys(&[engine]).contains(&key.as_str()));
        if engine != Some(Engine::Sat) {
            entrants.push(own);
            continue;
        }
        // To name one twice is a way to repeat its run.
        for &amo in amos {
            for solver in or_else(&options.solvers, &[None]) {
                (own.amo, own.solver) = (amo, solver.clone());
                entrants.push(own.clone());
            }
        }
    }
    Ok(entrants)
}

fn keys(engines: &[Option<Engine>]) -> Vec<&'static str> {
    let settings = engines.iter().flatten().flat_map(|engine| engine.tuning());
    distinct(&settings.map(|setting| setting.key).collect::<Vec<_>>())
}

/// Nothing that was asked for may go unused.
fn check_use(engines: &[Option<Engine>], options: &RaceOptions, settings: &Settings) -> Result<()> {
    let is_for_sat = !options.amos.is_empty() || !options.solvers.is_empty();
    if is_for_sat && !engines.contains(&Some(Engine::Sat)) {
        return Err(Error::RaceWithoutSat);
    }
    let asked = [
        settings.card.map(|_| Need::Card),
        settings.steps.map(|_| Need::Steps),
        settings.set.first().map(|_| Need::Set),
    ];
    let is_unused = |&need: &Need| !engines.iter().flatten().any(|engine| engine.meets(need));
    if let Some(need) = asked.into_iter().flatten().find(is_unused) {
        return Err(Conflict::NoEngine { need, with: need }.into());
    }
    let known = keys(engines);
    match settings.set.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, _)) => Err(RunError::from(BadSetting::Key(key.clone(), known)).into()),
        None => Ok(()),
    }
}
