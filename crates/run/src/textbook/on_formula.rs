//! `dpll` and `cdcl`, on the formula that `encode` writes.

use nq_sat_encode::{Formula, Lit, Numbering, Var};
use nq_sat_rules::Problem;
use nq_sat_textbook::{Flow, Solver, SolverStep, SolverWatcher, cdcl, dpll};
use rand::seq::SliceRandom;

use super::follower::{Audience, Follower, Tally, first};
use crate::event::Event;
use crate::method::{Completion, General, Method, Tracing};
use crate::{Engine, Error, Need, Result, Settings};

/// So many load in a fifth of a second, and take 200 MB.
const MAX_CLAUSES: u64 = 2_000_000;

pub(crate) const DPLL: Method = method::<false>();
pub(crate) const CDCL: Method = method::<true>();

const fn method<const LEARNS: bool>() -> Method {
    Method {
        max_open_rows: None,
        only_by_name: true,
        takes: &[Need::Amo, Need::Card],
        tuning: &[],
        admits: |puzzle, settings| {
            formula(&puzzle.clone().into(), engine(LEARNS), settings).map(drop)
        },
        announce: |_| {},
        solve: Some(|puzzle, settings| solve::<LEARNS>(&puzzle.clone().into(), settings)),
        solve_first: None,
        list: None,
        count: None,
        prove: None,
        prove_no_other: None,
        trace: Some(Tracing::Formula {
            learns: LEARNS,
            run: |problem, formula, settings, watch| {
                run::<LEARNS>(problem, formula, settings, Audience::Steps(problem, watch))
            },
        }),
        general: Some(&General {
            solve: |task, settings| solve::<LEARNS>(&task.variant.clone().into(), settings),
            classes: None,
            count: None,
            prove_no_other: None,
        }),
    }
}

fn engine(learns: bool) -> Engine {
    if learns { Engine::Cdcl } else { Engine::Dpll }
}

pub(crate) fn formula(problem: &Problem, engine: Engine, settings: &Settings) -> Result<Formula> {
    let formula = Formula::of(problem, settings.encoding())?;
    match formula.size().clauses {
        ..=MAX_CLAUSES => Ok(formula),
        has => Err(Error::PastLimit { engine, what: "clauses", most: MAX_CLAUSES, has }),
    }
}

fn solve<const LEARNS: bool>(problem: &Problem, settings: &Settings) -> Result<Completion> {
    let formula = formula(problem, engine(LEARNS), settings)?;
    first(|audience| run::<LEARNS>(problem, &formula, settings, audience))
}

fn run<const LEARNS: bool>(
    problem: &Problem,
    formula: &Formula,
    settings: &Settings,
    audience: Audience,
) -> Result<()> {
    let numbering = formula.numbering();
    let mut order: Vec<_> = (0..numbering.squares()).map(Var::from_index).collect();
    settings.random().into_iter().for_each(|mut random| order.shuffle(&mut random));
    let mut solver = Solver::new(order);
    formula.emit(&mut solver)?;
    let mut reader = Reader { problem, numbering, follower: Follower::new(audience, settings) };
    let _ = if LEARNS { cdcl(solver, &mut reader) } else { dpll(solver, &mut reader) };
    reader.follower.finish(true)
}

/// Reads models as boards.
struct Reader<'a, 's> {
    problem: &'s Problem,
    numbering: &'s Numbering,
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
        let squares = queens.iter().filter_map(|queen| self.numbering.square(queen.var()));
        let found = squares.filter(|queen| self.problem.givens().binary_search(queen).is_err());
        self.follower.see_solution(found.collect())
    }
}
