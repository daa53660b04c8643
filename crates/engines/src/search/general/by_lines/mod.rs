//! The search for a domination with few queens. It decides which lines hold a queen, and only then where the
//! queens stand.
//!
//! K queens leave all but K rows empty, and all but K columns. Where an empty row crosses an empty column, one of
//! the queens' 2K diagonals must pass. The outermost empty lines are the *frame*, and the empty lines, counted
//! from the frame, are a *pattern*. Whether 2K diagonals can cover a pattern does not depend on where it lies, so
//! each pattern is tried once, and very few pass. The stages are these:
//!
//! 1. `cases` cuts the work by the size of the frame.
//! 2. `rows` tries each set of empty rows.
//! 3. `columns` adds empty columns, as long as the `bishops` show that 2K diagonals may do.
//! 4. `diagonals` finds each way to cover the pattern.
//! 5. `place` puts the frame wherever the `sums` allow it, and `queens` puts the queens on the lines.
//!
//! Only the last stage knows of givens and blocked squares. No stage uses the puzzle's symmetries, so every
//! solution is found, and just once.

use nq_sat_board::{Puzzle, Stopped};

use super::walk::{Errand, Walk};

mod bishops;
mod cases;
mod columns;
mod diagonals;
mod frame;
mod pattern;
mod place;
mod problem;
mod queens;
mod rows;
mod sums;
#[cfg(test)]
mod tests;
mod view;

pub(super) use cases::Case;
pub(super) use problem::ByLines;

/// With more to spare the covers are so many that the tree, or the local search, is the better way.
const MOST_TO_SPARE: i64 = 20;

/// How many places of the tree take as long as this search, by a fit to boards of 8 to 32. `None` if it is of no use.
///
/// The queens' lines can cover 8K squares of the frame, and must cover about as many as the edge of the board has.
/// Each that is to spare doubles the time, and so do two more rows and columns.
pub(super) fn as_many_places(puzzle: &Puzzle) -> Option<f64> {
    let sides = i64::from(puzzle.shape().height + puzzle.shape().width);
    let spare = 8 * i64::from(puzzle.queens()?) - (2 * sides - 4);
    let doublings = 2 + 4 * sides / 15 + spare;
    let is_of_use = puzzle.rules().is_domination() && spare <= MOST_TO_SPARE;
    is_of_use.then(|| (1u128 << doublings.clamp(0, 127)) as f64)
}

impl ByLines {
    /// Visits every solution of a case.
    pub(super) fn walk(&self, case: &Case, errand: Errand) -> Result<(), Stopped> {
        let mut walk = Walk::new(&[], errand);
        rows::search(self, case, &mut walk);
        walk.finish()
    }
}
