//! The heuristics of local search: their settings, their start and their ending.

use std::ops::ControlFlow;

use nq_sat_board::{Classic, Col, Square, Stopped};
use nq_sat_engines::local::{Ending, Generation, Plan, Step, Values, search};

use crate::event::Watch;
use crate::task::{Completion, Task};
use crate::{Engine, Error, Event, Result, Settings};

/// The seed of a search whose settings have none.
const SEED: u64 = 1;

/// Refuses settings that the search cannot take, or that would not fit in memory.
pub(crate) fn check(engine: Engine, puzzle: Classic, settings: &Settings) -> Result<()> {
    plan(engine, settings)?.check_memory(puzzle.n())?;
    start(puzzle, settings).map(drop)
}

fn plan(engine: Engine, settings: &Settings) -> Result<Plan<'static>> {
    let heuristic = engine.heuristic().ok_or_else(|| Error::internal("this is no local search"))?;
    let seed = settings.seed.unwrap_or(SEED);
    let values = Values::new(heuristic.settings, &settings.set)?;
    Ok(Plan { heuristic, values, seed, most_steps: settings.steps })
}

/// The column of each row of the caller's first board.
fn start(puzzle: Classic, settings: &Settings) -> Result<Option<Vec<Col>>> {
    let Some(board) = &settings.start else { return Ok(None) };
    let (n, queens) = (puzzle.n(), board.givens());
    let refused = |why: String| Err(Error::refused(format!("the board to start from {why}")));
    let rows = board.shape().height;
    if rows != n {
        return refused(format!("has {rows} rows, and the puzzle has {n}"));
    }
    if let Some(pair) = queens.windows(2).find(|pair| pair[0].row == pair[1].row) {
        return refused(format!("needs one queen in each row, and row {} has more", pair[0].row));
    }
    if let Some(row) = (0..n).find(|&row| queens.get(row as usize).is_none_or(|it| it.row.0 != row))
    {
        return refused(format!("needs one queen in each row, and row {} has none", row + 1));
    }
    if let Some(given) = puzzle.givens().iter().find(|it| queens[it.row.0 as usize] != **it) {
        return refused(format!("lacks the given queen on {given}"));
    }
    let is_blocked = |queen: &&Square| puzzle.is_blocked(**queen) && !puzzle.is_given(**queen);
    if let Some(queen) = queens.iter().find(is_blocked) {
        return refused(format!("has a queen on {queen}, which is blocked"));
    }
    Ok(Some(queens.iter().map(|queen| queen.col).collect()))
}

pub(crate) fn solve(engine: Engine, task: &Task, settings: &Settings) -> Result<Completion> {
    run(engine, task.classic()?, settings, &mut |_, _| ControlFlow::Continue(()))
}

pub(crate) fn trace(engine: Engine, task: &Task, settings: &Settings, watch: Watch) -> Result<()> {
    let mut is_wanted = true;
    let found = run(engine, task.classic()?, settings, &mut |step, generation| {
        let flow = watch(Event::Local(step, generation));
        is_wanted = flow.is_continue();
        flow
    });
    if !is_wanted && matches!(found, Err(Error::Stopped(Stopped::Interrupted))) {
        return Ok(());
    }
    if let Some(board) = task.complete(found?)? {
        let _ = watch(Event::Solution(&board));
    }
    Ok(())
}

fn run(
    engine: Engine,
    puzzle: Classic,
    settings: &Settings,
    watch: &mut dyn FnMut(Step, Option<&Generation>) -> ControlFlow<()>,
) -> Result<Completion> {
    let (plan, start) = (plan(engine, settings)?, start(puzzle, settings)?);
    let (ending, steps) = search(puzzle, &plan, start.as_deref(), &settings.stop, watch)?;
    settings.monitor.add("steps", steps);
    match ending {
        Ending::Solved(queens) => Ok(Some(queens)),
        Ending::Clash => Ok(None),
        Ending::Stopped(why) => Err(why.into()),
    }
}
