//! An engine that shows its steps.

use std::ops::ControlFlow;

use nq_sat_encode::Formula;
use nq_sat_local::Heuristic;
use nq_sat_rules::Problem;

use crate::engines::method_of;
use crate::event::{Event, Watch};
use crate::method::Tracing;
use crate::problem::{allowed, solve};
use crate::{Engine, Error, Need, Result, Settings, local, textbook};

/// A problem and an engine that are within their limits, and ready to run.
#[derive(Clone, Debug)]
pub struct Tracer {
    problem: Problem,
    formula: Option<Formula>,
    engine: Engine,
    settings: Settings,
}

impl Tracer {
    /// The engine of a trace for which the settings name none.
    pub const DEFAULT: Engine = Engine::Dpll;

    /// A domination without a number of queens gets the fewest that can, from the fast engines.
    pub fn new(problem: &Problem, settings: &Settings) -> Result<Self> {
        let engine = settings.engine.unwrap_or(Self::DEFAULT);
        let settings = Settings { engine: Some(engine), ..settings.clone() };
        allowed(problem, &[Need::Trace], &settings)?;
        let (method, problem) = (method_of(engine), with_its_queens(problem, &settings)?);
        problem.classic().map_or(Ok(()), |puzzle| method.admit(puzzle, &settings))?;
        let formula = matches!(method.trace, Some(Tracing::Formula { .. }))
            .then(|| textbook::formula(&problem, engine, &settings));
        Ok(Self { formula: formula.transpose()?, problem, engine, settings })
    }

    /// The problem, with its number of queens.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The formula, if the engine works on one.
    pub fn formula(&self) -> Option<&Formula> {
        self.formula.as_ref()
    }

    /// The method, if it is a local search.
    pub fn heuristic(&self) -> Option<&'static Heuristic> {
        match method_of(self.engine).trace {
            Some(Tracing::Local(heuristic)) => Some(heuristic),
            _ => None,
        }
    }

    /// Whether the engine learns clauses.
    pub fn learns(&self) -> bool {
        matches!(method_of(self.engine).trace, Some(Tracing::Formula { learns: true, .. }))
    }

    /// Whether the engine closes the squares that a queen attacks, in place of testing each.
    pub fn looks_ahead(&self) -> bool {
        matches!(method_of(self.engine).trace, Some(Tracing::Board { looks_ahead: true, .. }))
    }

    /// Shows every step, past each solution too, until `watch` breaks. A stop is an error.
    pub fn run(&self, watch: Watch) -> Result<()> {
        let Self { problem, formula, engine, settings } = self;
        settings.monitor.set("engine", engine);
        let mut found_nothing = true;
        let mut note = |event: Event| {
            let flow = watch(event);
            found_nothing &= flow.is_continue() && !matches!(event, Event::Solution(_));
            flow
        };
        match (method_of(*engine).trace, formula, problem.classic()) {
            (Some(Tracing::Formula { run, .. }), Some(formula), _) => {
                run(problem, formula, settings, &mut note)?
            }
            (Some(Tracing::Board { run, .. }), _, Some(puzzle)) => {
                run(puzzle, settings, &mut note)?
            }
            (Some(Tracing::Local(heuristic)), _, Some(puzzle)) => {
                return local::trace(heuristic, puzzle, settings, watch);
            }
            _ => return Err(Error::Internal("an engine lacks a trace that it offers".into())),
        }
        let _: Option<ControlFlow<()>> = found_nothing.then(|| watch(Event::None));
        Ok(())
    }
}

fn with_its_queens(problem: &Problem, settings: &Settings) -> Result<Problem> {
    let Some(variant) = problem.variant().filter(|variant| variant.queens().is_none()) else {
        return Ok(problem.clone());
    };
    let Settings { threads, vectors, interruptible, .. } = *settings;
    let stop = settings.stop.clone();
    let fast = Settings { threads, vectors, interruptible, stop, ..Settings::default() };
    // Where no number of queens will do, any number shows it.
    let queens = solve(problem, &fast)?.map_or(1, |board| board.queens().count() as u32);
    let fixed = variant.edited(|setup| setup.queens = Some(queens));
    Ok(fixed.map_err(Error::internal)?.into())
}
