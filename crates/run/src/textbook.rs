//! Drives the textbook's engines: counts their steps, looks at the stop, and verifies their boards.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::{Classic, OpenSquares, Puzzle, Square};
use nq_sat_decode::Decoder;
use nq_sat_encode::{Formula, Lit, Numbering, Var};
use nq_sat_engines::local::Values;
use nq_sat_engines::textbook::{
    BoardStep, BoardWatcher, Dp, Flow, MAX_LINES, Solver, SolverStep, SolverWatcher, backtrack,
    cdcl, dpll, forward,
};
use rand::seq::SliceRandom;

use crate::engine::DP_MEMORY;
use crate::error::past_limit;
use crate::event::Watch;
use crate::instance::board_of;
use crate::listing::Listing;
use crate::task::{Completion, Task};
use crate::threads::{Emit, first_of};
use crate::{Count, Engine, Error, Event, Instance, Need, Propagator, Result, Settings};

/// So many load in a fifth of a second, and take 200 MB.
const MAX_CLAUSES: u64 = 2_000_000;

/// Reading the clock takes as long as several steps.
const STEPS_PER_CHECK: u64 = 64;

/// Where the work of an algorithm goes.
pub(crate) enum Audience<'a> {
    /// The queens of each solution, without the givens.
    Solutions(Emit<'a, Vec<Square>>),
    /// Every step.
    Steps(&'a Task<'a>, Watch<'a>),
}

pub(crate) fn solve(engine: Engine, task: &Task, settings: &Settings) -> Result<Completion> {
    let formula = formula(engine, task.instance(), settings)?;
    first_of(|emit| run(engine, task, formula.as_ref(), settings, Audience::Solutions(emit)))
}

pub(crate) fn list(
    engine: Engine,
    task: &Task,
    settings: &Settings,
    listing: &mut Listing,
) -> Result<()> {
    let formula = formula(engine, task.instance(), settings)?;
    let audience = Audience::Solutions(&mut |queens| listing.add_one(queens));
    run(engine, task, formula.as_ref(), settings, audience)
}

/// What `dpll` and `cdcl` work on: the caller's formula, or else the one that `encode` writes.
pub(crate) fn formula(
    engine: Engine,
    instance: &dyn Instance,
    settings: &Settings,
) -> Result<Option<Formula>> {
    let formula = match instance.own_formula() {
        _ if !engine.meets(Need::Formula) => return Ok(None),
        Some(own) => own.formula().clone(),
        None => Formula::of(instance.puzzle(), settings.encoding())?,
    };
    match formula.size().clauses {
        ..=MAX_CLAUSES => Ok(Some(formula)),
        has => Err(past_limit(engine, "clauses", MAX_CLAUSES, has)),
    }
}

/// Runs the engine on its [`formula`], or without one on the board.
pub(crate) fn run(
    engine: Engine,
    task: &Task,
    formula: Option<&Formula>,
    settings: &Settings,
    audience: Audience,
) -> Result<()> {
    let mut follower = Follower::new(audience, settings);
    let Some(formula) = formula else {
        let _ = match engine {
            Engine::Forward => forward(task.classic()?, &mut follower),
            _ => backtrack(task.classic()?, &mut follower),
        };
        return follower.finish(engine == Engine::Forward);
    };
    let numbering = formula.numbering();
    follower.seen = numbering.layout().map(|_| HashSet::new());
    let mut order: Vec<_> = numbering.variables().collect();
    if let Some(mut random) = settings.random() {
        order.shuffle(&mut random);
    }
    let mut solver = Solver::new(order);
    formula.emit(&mut solver)?;
    let variables = formula.size().variables as usize;
    let own = formula.list().map(|clauses| Propagator::new(variables, clauses.iter()));
    if own.is_some() {
        solver.tidy();
    }
    let (puzzle, decoder) = (task.puzzle, Decoder::new(task.puzzle, numbering));
    let mut reader = Reader { puzzle, numbering, decoder, own, follower };
    let _ =
        if engine == Engine::Cdcl { cdcl(solver, &mut reader) } else { dpll(solver, &mut reader) };
    reader.follower.finish(true)
}

pub(crate) fn count_by_dp(puzzle: Classic, settings: &Settings) -> Result<Count> {
    let megabytes = Values::new(&[DP_MEMORY], &settings.set)?.count(&DP_MEMORY);
    let dp = Dp::new(OpenSquares::of(puzzle)?).map_err(|lines| {
        past_limit(Engine::Dp, "lines with two open squares", MAX_LINES as u64, lines as u64)
    })?;
    let (solutions, kept) = dp.count(megabytes.saturating_mul(1_000_000), &settings.stop)?;
    settings.monitor.add("steps", kept);
    Ok(Count::Exact(solutions))
}

/// What the statistics call a step, if they count it at all.
#[derive(Clone, Copy, PartialEq)]
enum Tally {
    Step,
    Decision,
    Conflict,
    Nothing,
}

/// Stands between an algorithm and its audience.
struct Follower<'a, 's> {
    audience: Audience<'a>,
    settings: &'s Settings,
    steps: u64,
    decisions: u64,
    conflicts: u64,
    ended: Result<()>,
    /// The boards so far, if one may come again: a layout can show it by several values of its variables.
    seen: Option<HashSet<Vec<Square>>>,
}

impl<'a, 's> Follower<'a, 's> {
    fn new(audience: Audience<'a>, settings: &'s Settings) -> Self {
        Self { audience, settings, steps: 0, decisions: 0, conflicts: 0, ended: Ok(()), seen: None }
    }

    #[inline]
    fn see(&mut self, event: Event, tally: Tally) -> Flow {
        if let Tally::Step | Tally::Decision = tally {
            if self.steps.is_multiple_of(STEPS_PER_CHECK)
                && let Err(why) = self.settings.stop.check()
            {
                return self.fail(why.into());
            }
            self.steps += 1;
        }
        self.decisions += u64::from(tally == Tally::Decision);
        self.conflicts += u64::from(tally == Tally::Conflict);
        match &mut self.audience {
            Audience::Solutions(_) => Continue(()),
            Audience::Steps(_, watch) => watch(event),
        }
    }

    fn see_solution(&mut self, queens: Vec<Square>) -> Flow {
        match &mut self.audience {
            Audience::Solutions(emit) => {
                let is_new = self.seen.as_mut().is_none_or(|seen| seen.insert(queens.clone()));
                if is_new { emit(queens) } else { Continue(()) }
            }
            Audience::Steps(task, watch) => match task.verify(&task.with_givens(queens)) {
                Ok(board) => watch(Event::Solution(&board)),
                Err(error) => self.fail(error),
            },
        }
    }

    fn fail(&mut self, error: Error) -> Flow {
        self.ended = Err(error);
        Break(())
    }

    /// An error if the algorithm ended for any reason but its own or its audience's.
    fn finish(self, tells_conflicts: bool) -> Result<()> {
        let monitor = &self.settings.monitor;
        monitor.add("steps", self.steps);
        monitor.add("decisions", self.decisions);
        if tells_conflicts {
            monitor.add("conflicts", self.conflicts);
        }
        self.ended
    }
}

impl BoardWatcher for Follower<'_, '_> {
    #[inline]
    fn step(&mut self, step: BoardStep) -> Flow {
        let tally = match step {
            BoardStep::Place(_) => Tally::Decision,
            BoardStep::Reject { .. } => Tally::Step,
            BoardStep::Wipeout(_) => Tally::Conflict,
            BoardStep::Remove(_) => Tally::Nothing,
        };
        self.see(Event::Board(step), tally)
    }

    fn solution(&mut self, queens: &[Square]) -> Flow {
        self.see_solution(queens.to_vec())
    }
}

/// Reads models as boards.
struct Reader<'a, 's> {
    puzzle: &'s Puzzle,
    numbering: &'s Numbering,
    decoder: Decoder<'s>,
    /// The clauses, if they are someone's own.
    own: Option<Propagator>,
    follower: Follower<'a, 's>,
}

impl SolverWatcher for Reader<'_, '_> {
    #[inline]
    fn step(&mut self, step: SolverStep) -> Flow {
        let tally = match step {
            SolverStep::Decide(..) => Tally::Decision,
            SolverStep::Propagate(..) => Tally::Step,
            SolverStep::Conflict(_) => Tally::Conflict,
            SolverStep::Learn(_) | SolverStep::Backjump(_) => Tally::Nothing,
        };
        self.follower.see(Event::Solver(step), tally)
    }

    fn solution(&mut self, queens: &[Lit]) -> Flow {
        let model: Vec<_> = queens.iter().map(|queen| queen.var()).collect();
        if self.own.is_some()
            && let Err(error) = board_of(&model, &self.decoder, self.puzzle)
        {
            return self.follower.fail(error);
        }
        let mut found = self.decoder.queens(&model);
        found.retain(|&queen| !self.puzzle.is_given(queen));
        self.follower.see_solution(found)
    }

    /// Where someone's clauses may allow one queen more, that model must not be blocked too.
    fn blocking_clause(&mut self, queens: &[Lit]) -> Vec<Lit> {
        let mut clause: Vec<_> = queens.iter().map(|&queen| !queen).collect();
        if let Some(own) = &mut self.own
            && own.assume(queens)
        {
            let squares = self.numbering.variables().map(Var::positive);
            clause.extend(squares.filter(|&it| !own.implies(it) && !own.implies(!it)));
        }
        clause
    }
}
