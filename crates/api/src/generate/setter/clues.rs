//! A classic puzzle: every clue goes that the logic of its grade can do without.

use nq_sat_board::Puzzle;
use nq_sat_run::Result;

use super::effort::Effort;
use super::{plant, trial};
use crate::hint::logic::grid::{Grid, Set};
use crate::hint::logic::position::Position;
use crate::hint::logic::step::Grade;

/// Givens alone make the plainer puzzle, so they are tried first. Small boards have too few of those
/// for every grade, and then blocked squares are clues too.
const ATTEMPTS_WITH_GIVENS: u32 = 300;
const ATTEMPTS: u32 = 1_500;

pub(super) fn set(
    empty: &Puzzle,
    grade: Option<Grade>,
    effort: &mut Effort,
) -> Result<Option<Puzzle>> {
    let grid = &Grid::new(empty);
    for attempt in 0..ATTEMPTS {
        let Some(solution) = plant::solution(grid, effort)? else { continue };
        let is_enough = |clues: Set, grade| {
            let start = Position::start(grid, clues & solution, clues - solution);
            trial::stuck(start, solution, grade).is_empty()
        };
        let mut clues = if attempt < ATTEMPTS_WITH_GIVENS { solution } else { grid.whole };
        for clue in effort.shuffled(clues.iter()) {
            effort.spend(200 * grid.near.len() as u64)?;
            if is_enough(clues - Set::of(clue), grade.unwrap_or(Grade::Hard)) {
                clues.remove(clue);
            }
        }
        if trial::below(grade).is_none_or(|lower| !is_enough(clues, lower)) {
            return Ok(Some(empty.edited(|setup| {
                setup.givens = grid.list(clues & solution);
                setup.blocked = grid.list(clues - solution);
            })?));
        }
    }
    Ok(None)
}
