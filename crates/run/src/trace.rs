//! An engine that shows its steps.

use nq_sat_board::Puzzle;
use nq_sat_encode::Formula;
use nq_sat_engines::local::Heuristic;

use crate::event::Watch;
use crate::job::Job;
use crate::plan::{Plan, plan};
use crate::task::Task;
use crate::textbook::Audience;
use crate::{
    Engine, Event, Instance, Monitor, Result, Settings, SolveOptions, local, solve, textbook,
};

/// A puzzle and an engine that are within their limits, and ready to run.
pub struct Tracer {
    /// With its number of queens.
    pub puzzle: Puzzle,
    /// The engine of the settings, or `dpll`.
    pub engine: Engine,
    /// The formula, if the engine works on one.
    pub formula: Option<Formula>,
    plan: Plan,
    settings: Settings,
}

impl Tracer {
    /// A domination without a number of queens gets the fewest that can, from the fast engines.
    ///
    /// # Errors
    /// After a stop, past a limit, or if the engine has no trace.
    pub fn new(instance: &dyn Instance, settings: &Settings) -> Result<Self> {
        let engine = settings.engine.unwrap_or(Engine::Dpll);
        let settings = Settings { engine: Some(engine), ..settings.clone() };
        let plan = plan(&Task::without_symmetry(instance), Job::Trace, &settings)?;
        let puzzle = with_its_queens(instance.puzzle(), &settings)?;
        let instance = if instance.own_formula().is_some() { instance } else { &puzzle };
        let formula = textbook::formula(engine, instance, &settings)?;
        Ok(Self { puzzle, engine, formula, plan, settings })
    }

    /// The method, if it is a local search.
    pub fn heuristic(&self) -> Option<&'static Heuristic> {
        self.engine.heuristic()
    }

    /// Shows every step, past each solution too, until `watch` breaks.
    ///
    /// # Errors
    /// After a stop, or if the caller's formula has a model that is not a solution.
    pub fn run(&self, watch: Watch) -> Result<()> {
        let Self { puzzle, formula, plan, settings, .. } = self;
        let (task, mut found_nothing) = (&Task::without_symmetry(puzzle), true);
        let note = &mut |event: Event| {
            let flow = watch(event);
            found_nothing &= flow.is_continue() && !matches!(event, Event::Solution(_));
            flow
        };
        match *plan {
            Plan::Textbook(engine) => textbook::run(
                engine,
                task,
                formula.as_ref(),
                settings,
                Audience::Steps(task, note),
            )?,
            // It never tries everything.
            Plan::Local(engine) => return local::trace(engine, task, settings, note),
            _ => return Err(plan.misfit()),
        }
        if found_nothing {
            let _ = watch(Event::None);
        }
        Ok(())
    }
}

fn with_its_queens(puzzle: &Puzzle, settings: &Settings) -> Result<Puzzle> {
    if puzzle.queens().is_some() {
        return Ok(puzzle.clone());
    }
    let fast = Settings { monitor: Monitor::default(), ..settings.automatic() };
    // Where no number of queens will do, any number shows it.
    let queens = solve(puzzle, SolveOptions::default(), &fast)?.map_or(1, |it| it.queens().len());
    Ok(puzzle.edited(|setup| setup.queens = Some(queens as u32))?)
}
