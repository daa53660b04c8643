//! Very large boards: random queens in most rows, and varisat for the last few.
//!
//! A guess that fails proves nothing. "No solution" comes only from a formula that holds no guess:
//! that of the tight lines alone, or that of the whole puzzle once every guess is taken back.

use nq_sat_board::{Classic, OpenSquares, Puzzle, Reduction, Solution, Stopped, ensure_memory};
use nq_sat_encode::Formula;
use rand_pcg::Pcg64Mcg;

use crate::task::{Completion, Task};
use crate::{Cause, Effort, Error, Result, Settings, Varisat, sat};

mod greedy;
mod tight;

use tight::TightLines;

/// How many rows are left to varisat at first. Fewer are too often without a solution.
const FIRST_TAIL: u32 = 160;

/// A tail that takes more learning than this, for each of its rows, is not worth finishing.
const BUDGET_PER_ROW: u64 = 1 << 14;

/// The free columns, the queens, and the solution with its check.
const BYTES_PER_ROW: u64 = 18;

type Found = Result<Option<Solution>>;

pub(crate) fn solve(task: &Task, settings: &Settings) -> Found {
    from_tail(task, FIRST_TAIL, settings)
}

/// Solves with another first tail, so that tests can make it guess on boards that brute force reaches.
///
/// # Errors
/// After a stop, or if the puzzle is not classic.
pub fn solve_with_tail(puzzle: &Puzzle, tail: u32, settings: &Settings) -> Found {
    from_tail(&Task::without_symmetry(puzzle), tail, settings)
}

fn from_tail(task: &Task, tail: u32, settings: &Settings) -> Found {
    let puzzle = task.classic()?;
    ensure_memory(u64::from(puzzle.n()) * BYTES_PER_ROW, "a board of this size")?;
    attempts(task, puzzle, tail, settings).map_err(|error| match error {
        Error::Memory(_) | Error::Refused(Cause::TooManyVariables | Cause::TooManyClauses, _) => {
            Stopped::Memory.into()
        }
        other => other,
    })
}

fn attempts(task: &Task, puzzle: Classic, mut tail: u32, settings: &Settings) -> Found {
    let start = Reduction::new(puzzle);
    if !start.is_consistent() {
        return Ok(None);
    }
    let mut random = settings.random().unwrap_or(Pcg64Mcg::new(1850));
    let mut tight = TightLines::new(puzzle, &start);
    while tail < puzzle.open_rows() {
        settings.monitor.add("attempts", 1);
        let Some(mut queens) = tight.place(settings)? else { return Ok(None) };
        let mut board = start.clone();
        queens.retain(|&queen| board.place(queen));
        queens.reserve_exact(puzzle.n() as usize - queens.len());
        let stuck = greedy::fill(&mut board, &mut queens, tail as usize, &mut random, settings)?;
        if stuck.is_empty() {
            let rest = board.open_squares()?;
            if !tight.add_dead_lines(&start, &rest)
                && let Some(last) = finish(rest, settings)?
            {
                queens.extend(last);
                drop(board);
                return task.complete(Some(queens));
            }
        }
        tight.add_rows(&start, &stuck);
        tail += (tail / 4).max(1);
    }
    sat::solve(task, settings)
}

/// `None` if the guesses have no completion, or none that is quickly found.
fn finish(rest: OpenSquares, settings: &Settings) -> Result<Completion> {
    let budget = Effort::Budget(
        BUDGET_PER_ROW * rest.rows().len() as u64 + 64 * rest.squares().len() as u64,
    );
    let formula = Formula::of_open(rest, None)?;
    let mut solver = Varisat::tuned(&formula, &settings.stop, budget, None)?;
    settings.monitor.add("solver calls", 1);
    match solver.solve(&[]) {
        Ok(true) => Ok(Some(formula.numbering().queens(&solver.true_variables()))),
        Ok(false) | Err(Error::Stopped(Stopped::GaveUp)) => Ok(None),
        Err(error) => Err(error),
    }
}
