//! What a method of local search must say about itself, and its attempts, one after another.

use std::ops::ControlFlow::{Break, Continue};

use nq_sat_board::{Classic, Col, OutOfMemory, Stop, Stopped, ensure_memory};
use rand::SeedableRng;

use crate::local::board::BYTES_PER_ROW;
use crate::local::ground::{Ground, Random};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Ending, Flow, Walk, Watch};

/// The rows, the columns, a greedy start, and the solution with its check.
const MORE_BYTES_PER_ROW: u64 = 34;

/// How often a search may start again. Every method has it.
pub(crate) const RESTARTS: Setting = Setting::whole("restarts", 0, f64::INFINITY);

/// A method of local search.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic {
    /// Its name in a sentence, and how it works.
    pub words: [&'static str; 2],
    /// What can be tuned.
    pub settings: &'static [Setting],
    /// The most rows without a given queen. Past that, a single step takes seconds.
    pub max_open_rows: u32,
    /// How many boards it holds at a time.
    pub(crate) boards: fn(&Values) -> u64,
    /// Searches from one start, until it finds a solution or would do better to start again.
    pub(crate) attempt: fn(&Ground, &Values, &mut Walk) -> Flow,
}

/// How to search. The same plan takes the same steps on every machine.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    /// The method.
    pub heuristic: &'a Heuristic,
    /// Its settings.
    pub values: Values,
    /// The seed of its random choices.
    pub seed: u64,
    /// The most moves, generations and restarts.
    pub most_steps: Option<u64>,
}

impl Plan<'_> {
    /// Checks that the boards of this size fit in memory.
    ///
    /// # Errors
    /// If their estimated size is more than the process may take.
    pub fn check_memory(&self, n: u32) -> Result<(), OutOfMemory> {
        let boards = (self.heuristic.boards)(&self.values);
        let bytes_per_row = boards * BYTES_PER_ROW + MORE_BYTES_PER_ROW;
        ensure_memory(u64::from(n) * bytes_per_row, "the local search")
    }
}

/// Searches until there is a solution, something runs out, or `watch` breaks. It also gives the number
/// of steps. Without a limit or a stop it never ends on a puzzle that has no solution.
///
/// A start has this column in each row. It must have the givens, and no queen on a blocked square.
///
/// # Errors
/// If the search would not fit in memory.
pub fn search(
    puzzle: Classic,
    plan: &Plan,
    given: Option<&[Col]>,
    stop: &Stop,
    watch: Watch,
) -> Result<(Ending, u64), OutOfMemory> {
    plan.check_memory(puzzle.n())?;
    let (random, most_steps) =
        (Random::seed_from_u64(plan.seed), plan.most_steps.unwrap_or(u64::MAX));
    let mut walk = Walk {
        random,
        steps: 0,
        most_steps,
        unchecked: 0,
        idle_turns: 0,
        temperature: None,
        given,
        stop,
        watch,
    };
    let ending = attempts(&Ground::new(puzzle), plan, &mut walk).break_value();
    Ok((ending.unwrap_or(Ending::Stopped(Stopped::Restarts)), walk.steps))
}

fn attempts(ground: &Ground, plan: &Plan, walk: &mut Walk) -> Flow {
    if !ground.start.is_consistent() {
        return Break(Ending::Clash);
    }
    let gives_up = Break(Ending::Stopped(Stopped::GaveUp));
    let mut can_move = false;
    for queen in 0..ground.rows.len() {
        walk.spend(if ground.is_bare { 1 } else { ground.cols.len() })?;
        match ground.open_cols(queen).take(2).count() {
            0 => return gives_up,
            open => can_move |= open > 1,
        }
    }
    if !can_move {
        walk.start_scattered(ground)?;
        return gives_up;
    }
    for restart in 0..=plan.values.count(&RESTARTS) {
        // A restart is a step, so that a budget also ends a search whose attempts make no move.
        if restart > 0 {
            walk.count_step()?;
        }
        (plan.heuristic.attempt)(ground, &plan.values, walk)?;
    }
    Continue(())
}
