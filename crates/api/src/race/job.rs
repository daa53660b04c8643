//! Every entrant on every puzzle, one run at a time and on one thread.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nq_sat_board::Puzzle;
use nq_sat_run::{
    Cause, Conflict, Engine, Error, Instance, Measured, Monitor, Need, Result, Settings, admit,
    admit_cheaply, measure,
};

use super::entrants::RaceOptions;
use super::footing::{self, Called};
use super::plot::{self, Plot};
use super::referee::{Referee, Ruling};
use super::run::{Clock, Origin, Run, RunVerdict, check_runs};
use super::{entrants, identity};

/// Under other rules, the formula of a larger board takes so long to make that a time limit must cover it.
const TRIED_UP_TO_SQUARES: usize = 10_000;

/// The runs of a race, made on demand. After an error there are no more.
///
/// A run that crashes, gives a false model or misses a solution is a [`Run`] with a fault, and the race goes on. The
/// first such error follows the last run. Each run sets back the peak memory that the system has for this process.
#[derive(Debug)]
pub struct Race {
    puzzles: Vec<(String, Arc<dyn Instance>)>,
    entrants: Vec<Runner>,
    /// Those for a formula, which has no encoding to choose.
    solvers: Vec<Runner>,
    encoders: Vec<Called>,
    /// Whether our formulas are of the whole board, as someone else's are.
    is_level: bool,
    options: RaceOptions,
    /// The place of the next run: its puzzle, and its turn among those of the puzzle.
    place: usize,
    turn: u128,
    /// That puzzle, or the one that its formula stands for, with its id.
    current: Option<(Puzzle, String)>,
    referee: Referee,
    /// It comes after the run that shows it, so that a saved race has both sides.
    disagreement: Option<Error>,
    first_fault: Option<Error>,
}

/// The settings of an entrant, and the place of its encoder.
type Runner = (Settings, Option<usize>);

impl Race {
    /// A race on puzzles and formulas that has not begun. The encodings are for the puzzles alone. Of the settings, the cardinality encoding, the steps and each tuning
    /// go to the engines that have them.
    ///
    /// # Errors
    /// After a stop, or if no engine has a setting, there are too many runs, or a run would be refused.
    pub fn new(
        puzzles: Vec<(String, Arc<dyn Instance>)>,
        options: RaceOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let card = settings.card.or(options.cards.first().copied());
        let asked = [options.amos.first().map(|_| Need::Amo), card.map(|_| Need::Card)];
        let formulas = puzzles.iter().filter(|(_, it)| it.own_formula().is_some()).count();
        if let Some(need) = asked.into_iter().flatten().next()
            && formulas > 0
            && formulas == puzzles.len()
        {
            return Err(Conflict::OwnFormula(need).into());
        }
        if options.label.as_deref().is_some_and(|label| formulas == 0 || label.trim().is_empty()) {
            let cause =
                "a label is a name for the encoding of formulas in files, and cannot be empty";
            return Err(Error::refused(cause));
        }
        footing::check_names(&options.encoders, options.label.as_deref())?;
        let runners = |is_formula| -> Result<Vec<Runner>> {
            Ok(entrants::all(&options, settings, is_formula)?
                .into_iter()
                .map(|it| (it, None))
                .collect())
        };
        let (mut entrants, solvers) = (runners(false)?, runners(true)?);
        let mut encoders = Vec::new();
        for (place, encoder) in options.encoders.iter().enumerate() {
            let able: Vec<_> = solvers.iter().filter(|(it, _)| takes_clauses(it)).collect();
            if able.is_empty() || formulas == puzzles.len() {
                return Err(Error::refused(
                    "an encoder needs a puzzle to run on, and the engine sat, dpll or cdcl",
                ));
            }
            entrants.extend(able.into_iter().map(|(it, _)| (it.clone(), Some(place))));
            let mut encoder = encoder.clone();
            encoder.limit = encoder.limit.max(options.timeout.unwrap_or_default());
            encoders.push(Called::new(encoder));
        }
        let race = Self {
            puzzles,
            entrants,
            solvers,
            is_level: formulas > 0 || !encoders.is_empty(),
            encoders,
            options,
            place: 0,
            turn: 0,
            current: None,
            referee: Referee::default(),
            disagreement: None,
            first_fault: None,
        };
        let runs =
            race.puzzles.iter().map(|(_, it)| race.runs_on(&**it)).fold(0, u128::saturating_add);
        check_runs(runs.try_into().unwrap_or(u64::MAX))?;
        for (name, instance) in &race.puzzles {
            let instance = &**instance;
            for (entrant, encoder) in race.entrants_for(instance) {
                settings.stop.check()?;
                let puzzle = instance.puzzle();
                if encoder.is_some() {
                    footing::empty_board(puzzle).map_err(|error| Error::in_input(name, error))?;
                    continue;
                }
                let is_slow = !puzzle.is_classic() && puzzle.shape().area() > TRIED_UP_TO_SQUARES;
                let admitted = if is_slow
                    && race.options.timeout.is_some()
                    && entrant.engine == Some(Engine::Sat)
                {
                    admit_cheaply(instance, entrant)
                } else {
                    admit(instance, entrant).map(drop)
                };
                admitted.map_err(|error| named(name, error))?;
            }
        }
        Ok(race)
    }

    /// Refuses a plot that the race will not suit, as far as that shows before it has run.
    ///
    /// # Errors
    /// If a scatter plot would not have two entrants.
    pub fn check_plot(&self, plot: Plot) -> Result<()> {
        let formulas = self.puzzles.iter().filter(|(_, it)| it.own_formula().is_some()).count();
        let on_puzzles = if formulas < self.puzzles.len() { &self.entrants[..] } else { &[] };
        let encoders = on_puzzles.iter().filter(|(_, encoder)| encoder.is_some()).count();
        // Files of one puzzle are an entrant each, and files of several puzzles one together.
        let [least, most] = [formulas.min(1), formulas].map(|files| files * self.solvers.len());
        let may_be_two = |others: usize| (others + least..=others + most).contains(&2);
        if plot == Plot::Scatter && !may_be_two(on_puzzles.len()) && !may_be_two(encoders) {
            return Err(Error::refused(plot::not_two(on_puzzles.len() + least)));
        }
        Ok(())
    }

    /// Whether every run was made, and no error has ended the race early.
    pub fn is_finished(&self) -> bool {
        self.place == self.puzzles.len()
    }

    fn entrants_for(&self, instance: &dyn Instance) -> &[Runner] {
        if instance.own_formula().is_some() { &self.solvers } else { &self.entrants }
    }

    fn runs_on(&self, instance: &dyn Instance) -> u128 {
        self.entrants_for(instance).len() as u128
            * u128::from(self.options.repeat.map_or(1, NonZeroU64::get))
    }

    fn run(&mut self, place: usize, turn: u128) -> Result<Run> {
        let (name, instance) = (&self.puzzles[place].0, &*self.puzzles[place].1);
        let (stands_for, puzzle_id) = match &mut self.current {
            Some(current) if turn > 0 => current,
            current => {
                let puzzle = identity::puzzle_of(instance)?;
                let id = identity::of(&puzzle);
                current.insert((puzzle, id))
            }
        };
        let entrants =
            if instance.own_formula().is_some() { &self.solvers } else { &self.entrants };
        let (puzzle, count) = (instance.puzzle(), entrants.len() as u128);
        // Entrants alternate, so that a slow minute of the machine falls on all alike.
        let (shared, encoder) = &entrants[(turn % count) as usize];
        let (mut own, options) = (shared.clone(), &self.options);
        let is_ours = instance.own_formula().is_none() && encoder.is_none();
        let mut whole = None;
        let made = match *encoder {
            Some(place) => self.encoders[place].formula(puzzle, shared).map(Some),
            None if is_ours
                && self.is_level
                && takes_clauses(shared)
                && puzzle.queens().is_some() =>
            {
                footing::ours(puzzle, shared).map(|(formula, clauses)| {
                    whole = Some(formula);
                    (own.amo, own.card) = (None, None);
                    Some(clauses)
                })
            }
            None => Ok(None),
        };
        own.seed = options.repeat.map(|_| (turn / count) as u64 + 1);
        (own.stop, own.monitor) = (shared.stop.child(options.timeout), Monitor::default());
        own.interruptible |= options.timeout.is_some();
        let begun = Instant::now();
        let measured = made
            .and_then(|made| measure(made.as_ref().map_or(instance, |it| it), &own, true))
            .map(|it| match &whole {
                Some(whole) => Measured {
                    formula: Some((whole.amo(), whole.size())),
                    has_counts: whole.card().is_some(),
                    ..it
                },
                None => it,
            });
        // Only a run's own time-out is a result.
        shared.stop.check()?;
        let formula = measured.as_ref().ok().and_then(|measured| measured.formula);
        let mut entrant =
            entrants::named(shared, instance.own_formula(), formula.map(|(amo, _)| amo), options);
        if let Some(place) = *encoder {
            (entrant.amo, entrant.origin) =
                (self.encoders[place].encoder.name.clone(), Origin::File(String::new()));
        }
        let mut run = Run {
            puzzle: name.clone(),
            puzzle_id: puzzle_id.clone(),
            n: puzzle.shape().longer_side(),
            entrant,
            seed: own.seed,
            size: [formula.map(|(_, size)| size.variables), formula.map(|(_, size)| size.clauses)],
            encoding: Duration::ZERO,
            solving: begun.elapsed(),
            verdict: RunVerdict::Unknown(None),
            work: ["steps", "decisions", "conflicts"].map(|name| own.monitor.number(name)),
            fault: None,
            limit: options.timeout,
            rules: puzzle.rules().name().into(),
            cpu: None,
            peak_bytes: None,
            clock: Clock::Wall,
            may_count: measured.as_ref().is_ok_and(|measured| measured.has_counts),
        };
        let measured = match measured {
            Ok(measured) => measured,
            Err(error @ Error::Failed(Cause::NoSolver(_), _)) => return Err(error),
            Err(error) => {
                run.fault = Some(error.to_string());
                self.first_fault.get_or_insert(named(name, error));
                return Ok(run);
            }
        };
        (run.encoding, run.solving) = (measured.encoding, measured.solving);
        (run.cpu, run.peak_bytes) = (measured.usage.cpu, measured.usage.peak);
        if let Ok(found) = &measured.found {
            match self.referee.rule(&run, found.as_ref(), stands_for, !is_ours, shared)? {
                Ruling::Stands => {}
                Ruling::Disagrees(error) => self.disagreement = Some(error),
                Ruling::Wrong(cause) => {
                    run.fault = Some(cause.clone());
                    self.first_fault.get_or_insert(Error::in_input(name, cause));
                    return Ok(run);
                }
            }
        }
        run.verdict = match measured.found {
            Ok(Some(_)) => RunVerdict::Sat,
            Ok(None) => RunVerdict::Unsat,
            Err(why) => RunVerdict::Unknown(Some(why)),
        };
        Ok(run)
    }
}

impl Iterator for Race {
    type Item = Result<Run>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(disagreement) = self.disagreement.take() {
            (self.place, self.first_fault) = (usize::MAX, None);
            return Some(Err(disagreement));
        }
        let Some((_, instance)) = self.puzzles.get(self.place) else {
            return self.first_fault.take().map(Err);
        };
        let runs = self.runs_on(&**instance);
        let run = self.run(self.place, self.turn);
        self.turn += 1;
        if run.is_err() {
            (self.place, self.first_fault) = (usize::MAX, None);
        } else if self.turn == runs {
            (self.place, self.turn) = (self.place + 1, 0);
        }
        Some(run)
    }
}

fn takes_clauses(settings: &Settings) -> bool {
    settings.engine.is_some_and(|engine| engine.meets(Need::Amo))
}

/// A limit or a false model is that of one puzzle among many.
fn named(puzzle: &str, error: Error) -> Error {
    match error {
        Error::Refused(Cause::PastLimit | Cause::TooManyRows | Cause::TooWide, message) => {
            Error::Refused(Cause::PastLimitInRace, format!("{puzzle}: {message}"))
        }
        Error::FalseModel(mut model) => {
            model.name = Some(puzzle.into());
            Error::FalseModel(model)
        }
        other => other,
    }
}
