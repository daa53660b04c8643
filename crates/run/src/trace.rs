//! An engine that shows its steps.

use std::borrow::Cow;
use std::ops::ControlFlow;

use nq_sat_encode::Formula;
use nq_sat_local::{Generation, Heuristic};
use nq_sat_rules::{Board, Problem};
use nq_sat_textbook::{BoardStep, SolverStep};

use crate::engine::Traceable;
use crate::local::Local;
use crate::plan::{Job, admit, allowed};
use crate::problem::solve;
use crate::task::Task;
use crate::textbook::{Audience, OnBoard, OnFormula};
use crate::{Engine, Error, Result, Settings};

/// A step of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Of a search on the board.
    Board(BoardStep),
    /// Of a SAT solver.
    Solver(SolverStep<'a>),
    /// Of a local search, with what a new generation came from.
    Local(nq_sat_local::Step<'a>, Option<&'a Generation<'a>>),
    /// It has found this verified board.
    Solution(&'a Board<'a>),
    /// It has tried everything, and found no solution.
    None,
}

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// A problem and an engine that are within their limits, and ready to run.
pub struct Tracer<'a> {
    problem: Cow<'a, Problem>,
    ready: Ready<'a>,
    engine: Engine,
    settings: Settings,
}

enum Ready<'a> {
    OnBoard(OnBoard<'a>),
    OnFormula(OnFormula, Box<Formula>),
    Local(Local<'a>),
}

#[doc(hidden)]
impl<'a> Tracer<'a> {
    /// The engine of a trace for which the settings name none.
    pub const DEFAULT: Engine = Engine::Dpll;

    /// A domination without a number of queens gets the fewest that can, from the fast engines.
    pub fn new(problem: &'a Problem, settings: &Settings) -> Result<Self> {
        let engine = settings.engine.unwrap_or(Self::DEFAULT);
        let settings = Settings { engine: Some(engine), ..settings.clone() };
        allowed(problem, Job::Trace, &settings)?;
        let traceable = admit(problem, engine, Engine::traceable, &settings)?;
        let problem = with_its_queens(problem, &settings)?;
        let ready = match traceable {
            Traceable::OnBoard(it) => Ready::OnBoard(it),
            Traceable::OnFormula(it) => {
                Ready::OnFormula(it, it.formula(&problem, &settings)?.into())
            }
            Traceable::Local(it) => Ready::Local(it),
        };
        Ok(Self { problem, ready, engine, settings })
    }

    /// The problem, with its number of queens.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The formula, if the engine works on one.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.ready {
            Ready::OnFormula(_, formula) => Some(formula),
            Ready::OnBoard(_) | Ready::Local(_) => None,
        }
    }

    /// The method, if it is a local search.
    pub fn heuristic(&self) -> Option<&'static Heuristic> {
        self.engine.heuristic()
    }

    /// Whether the engine learns clauses.
    pub fn learns(&self) -> bool {
        matches!(self.ready, Ready::OnFormula(OnFormula { learns: true }, _))
    }

    /// Whether the engine closes the squares that a queen attacks, in place of testing each.
    pub fn looks_ahead(&self) -> bool {
        matches!(self.ready, Ready::OnBoard(OnBoard { looks_ahead: true, .. }))
    }

    /// Shows every step, past each solution too, until `watch` breaks. A stop is an error.
    pub fn run(&self, watch: Watch) -> Result<()> {
        let Self { problem, ready, engine, settings } = self;
        settings.monitor.set("engine", engine);
        let (task, mut found_nothing) = (Task::without_symmetry(problem), true);
        let note = &mut |event: Event| {
            let flow = watch(event);
            found_nothing &= flow.is_continue() && !matches!(event, Event::Solution(_));
            flow
        };
        match ready {
            Ready::OnBoard(it) => it.run(settings, Audience::Steps(&task, note))?,
            Ready::OnFormula(it, formula) => {
                it.run(problem, formula, settings, Audience::Steps(&task, note))?
            }
            // It never tries everything.
            Ready::Local(it) => return it.trace(&task, settings, note),
        }
        if found_nothing {
            let _ = watch(Event::None);
        }
        Ok(())
    }
}

fn with_its_queens<'a>(problem: &'a Problem, settings: &Settings) -> Result<Cow<'a, Problem>> {
    let Some(variant) = problem.variant().filter(|variant| variant.queens().is_none()) else {
        return Ok(Cow::Borrowed(problem));
    };
    let Settings { threads, vectors, interruptible, .. } = *settings;
    let stop = settings.stop.clone();
    let fast = Settings { threads, vectors, interruptible, stop, ..Settings::default() };
    // Where no number of queens will do, any number shows it.
    let queens = solve(problem, &fast)?.map_or(1, |board| board.queens().count() as u32);
    let fixed = variant.edited(|setup| setup.queens = Some(queens));
    Ok(Cow::Owned(fixed.map_err(Error::internal)?.into()))
}
