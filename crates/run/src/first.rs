//! The lexicographically first solution: row by row, the first column that still has a solution.

use nq_sat_board::{Classic, Puzzle, Solution, Square};
use nq_sat_engines::search::open_squares;

use crate::task::Task;
use crate::{Error, Result, Settings, search, turns};

pub(crate) fn solve(puzzle: Classic, settings: &Settings) -> Result<Option<Solution>> {
    // An empty board has no crowds, and nothing on which the search is lost.
    let is_empty = puzzle.is_empty();
    let solve_with = |queens: &[Square]| {
        let puzzle = Puzzle::clone(&puzzle).with(queens, &[])?;
        let task = Task::without_symmetry(&puzzle);
        if is_empty {
            search::solve(&task, settings)
        } else if task.is_hopeless(&settings.stop) {
            Ok(None)
        } else if settings.engine.is_none() {
            turns::solve(&task, settings)
        } else {
            search::solve(&task, settings)
        }
    };
    let (mut open, mut placed) = (open_squares(puzzle)?, Vec::new());
    let Some(mut best) = solve_with(&placed)? else { return Ok(None) };
    while let Some(&row) = open.rows().first() {
        for &queen in open.in_row(row) {
            placed.push(queen);
            if best.contains(queen) {
                break;
            } else if let Some(better) = solve_with(&placed)? {
                best = better;
                break;
            }
            placed.pop();
        }
        let after = placed.last().and_then(|&queen| open.after(queen));
        open = after.ok_or_else(|| Error::internal("a solution has no queen on an open row"))?;
    }
    Ok(Some(best))
}
