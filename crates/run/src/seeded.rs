//! Lets a seed vary the solution of an engine that always branches in the same order.
//!
//! Some squares of which one must have a queen are tried in a random order, and the engine gets the
//! rest. Every solution lies under one of them, so "none" is still proved.

use nq_sat_board::{Puzzle, Solution, Square};
use nq_sat_engines::search::Explorer;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::job::Job;
use crate::task::Task;
use crate::{Result, Settings};

/// So many queens are chosen by the seed.
const DEPTH: usize = 2;

/// Up to here the tree finds a smallest domination in good time, once it is known that there is one. On a larger
/// board the seed only turns or mirrors what the search by lines has found.
const MAX_SIDE_FOR_THE_TREE: u32 = 18;

type Found = Result<Option<Solution>>;
type Solve = fn(&Task, &Settings) -> Found;

pub(crate) fn solve(task: &Task, settings: &Settings, engine: Solve) -> Found {
    let Some(mut random) = settings.random() else { return engine(task, settings) };
    let may_be_by_lines = task.puzzle.rules().is_domination() && Explorer::takes(task.system());
    if !may_be_by_lines || !task.explorer(&settings.stop)?.is_by_lines() {
        return descend(task, DEPTH, &mut random, settings, engine);
    }
    // The search by lines would take as long for each choice of queens as for the whole puzzle.
    let Some(solution) = engine(task, settings)? else { return Ok(None) };
    if task.puzzle.shape().longer_side() <= MAX_SIDE_FOR_THE_TREE {
        return descend(task, DEPTH, &mut random, settings, engine);
    }
    let images = task.images(&Vec::from_iter(solution.queens()));
    images.choose(&mut random).map(|image| task.verify(image)).transpose()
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
        let mut below = Task::new(&puzzle, Job::Solve);
        below.may_go_by_lines = false;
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
