//! Lets a seed vary the solution of an engine that always branches in the same order.
//!
//! Some squares of which one must have a queen are tried in a random order, and the engine gets the
//! rest. Every solution lies under one of them, so "none" is still proved.

use nq_sat_board::{Puzzle, Solution, Square};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::job::Job;
use crate::task::Task;
use crate::{Result, Settings};

/// So many queens are chosen by the seed.
const DEPTH: usize = 2;

type Found = Result<Option<Solution>>;
type Solve = fn(&Task, &Settings) -> Found;

pub(crate) fn solve(task: &Task, settings: &Settings, engine: Solve) -> Found {
    match settings.random() {
        Some(mut random) => descend(task, DEPTH, &mut random, settings, engine),
        None => engine(task, settings),
    }
}

fn descend(
    task: &Task,
    depth: usize,
    random: &mut Pcg64Mcg,
    settings: &Settings,
    engine: Solve,
) -> Found {
    let line = if depth > 0 { shortest_line(task)? } else { None };
    let Some(mut squares) = line else { return engine(task, settings) };
    squares.shuffle(random);
    for (tried, &queen) in squares.iter().enumerate() {
        settings.stop.check()?;
        let puzzle = with_queen(task.puzzle, queen, &squares[..tried])?;
        let below = Task::new(&puzzle, Job::Solve);
        if !below.is_hopeless(&settings.stop)
            && let Some(board) = descend(&below, depth - 1, random, settings, engine)?
        {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

/// The fewest open squares of which one at least has a queen.
fn shortest_line(task: &Task) -> Result<Option<Vec<Square>>> {
    Ok(match task.puzzle.classic() {
        Some(puzzle) => {
            let open = nq_sat_engines::search::open_squares(puzzle)?;
            open.rows().iter().map(|&row| open.in_row(row).to_vec()).min_by_key(Vec::len)
        }
        None => {
            let needing = task.system().constraints.iter().filter(|it| it.least > 0);
            needing.min_by_key(|it| it.squares.len()).map(|it| it.squares.clone())
        }
    })
}

/// The squares that were tried have no queen. In a classic row, the new queen closes them anyway.
fn with_queen(puzzle: &Puzzle, queen: Square, tried: &[Square]) -> Result<Puzzle> {
    Ok(puzzle.clone().with(&[queen], if puzzle.is_classic() { &[] } else { tried })?)
}
