//! Lets a seed vary the solution of an engine that always branches in the same order.
//!
//! Some squares of which one must have a queen are tried in a random order, and the engine gets the
//! rest. Every solution lies under one of them, so "none" is still proved.

use nq_sat_board::{Crowd, OpenSquares, Puzzle, Square};
use nq_sat_rules::{Constraint, Images, System};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::method::{Completion, Solve, Task};
use crate::{Error, Result, Settings};

/// So many queens are chosen by the seed.
const DEPTH: usize = 2;

/// Some squares of which one at least has a queen, and the search below each. Those that were tried
/// are known to have none.
fn branch(
    mut squares: Vec<Square>,
    random: &mut Pcg64Mcg,
    mut below: impl FnMut(Square, &[Square], &mut Pcg64Mcg) -> Result<Completion>,
) -> Result<Completion> {
    squares.shuffle(random);
    for (tried, &queen) in squares.iter().enumerate() {
        if let Some(rest) = below(queen, &squares[..tried], random)? {
            return Ok(Some([rest, vec![queen]].concat()));
        }
    }
    Ok(None)
}

pub(crate) fn classic(puzzle: &Puzzle, settings: &Settings, solve: Solve) -> Result<Completion> {
    fn descend(
        puzzle: &Puzzle,
        depth: usize,
        random: &mut Pcg64Mcg,
        settings: &Settings,
        solve: Solve,
    ) -> Result<Completion> {
        let open = nq_sat_search::open_squares(puzzle)?;
        let shortest = |open: &OpenSquares| {
            open.rows().iter().map(|&row| open.in_row(row).to_vec()).min_by_key(Vec::len)
        };
        let Some(squares) = shortest(&open).filter(|_| depth > 0) else {
            return solve(puzzle, settings);
        };
        branch(squares, random, |queen, _, random| {
            let rest = puzzle.clone().with(&[queen], &[]).map_err(Error::internal)?;
            // No engine would ever refute a queen that leaves some rows too few columns.
            match Crowd::find(&rest, &settings.stop) {
                Some(_) => Ok(None),
                None => descend(&rest, depth - 1, random, settings, solve),
            }
        })
    }
    match settings.random() {
        Some(mut random) => descend(puzzle, DEPTH, &mut random, settings, solve),
        None => solve(puzzle, settings),
    }
}

type SolveTask = fn(&Task, &Settings) -> Result<Completion>;

pub(crate) fn general(task: &Task, settings: &Settings, solve: SolveTask) -> Result<Completion> {
    fn descend(
        task: &Task,
        depth: usize,
        random: &mut Pcg64Mcg,
        settings: &Settings,
        solve: SolveTask,
    ) -> Result<Completion> {
        let needing = task.system.constraints.iter().filter(|it| it.least > 0);
        let shortest = needing.min_by_key(|it| it.squares.len()).filter(|_| depth > 0);
        let Some(Constraint { squares, .. }) = shortest else { return solve(task, settings) };
        branch(squares.clone(), random, |queen, tried, random| {
            settings.stop.check()?;
            let variant = task.variant.edited(|setup| {
                setup.givens.push(queen);
                setup.blocked.extend(tried);
            });
            let variant = &variant.map_err(Error::internal)?;
            let rest = Task { variant, system: System::of(variant), images: Images::of(variant) };
            if rest.system.is_overfull() {
                Ok(None)
            } else {
                descend(&rest, depth - 1, random, settings, solve)
            }
        })
    }
    match settings.random() {
        Some(mut random) => descend(task, DEPTH, &mut random, settings, solve),
        None => solve(task, settings),
    }
}
