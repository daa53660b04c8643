//! No two queens attack each other.

use super::survey::Survey;
use crate::{Fault, Known, Setup, Square};

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    board.attacks().collect()
}

/// A part of a classic solution fits any board that is at least as large.
pub(super) fn known(setup: &Setup) -> Option<Known> {
    let (side, queens) = (setup.shape.shorter_side(), setup.queens_or_shorter_side());
    let fits = setup.is_bare() && side >= 4 && queens <= side;
    fits.then(|| Known::Queens(staircase(side).take(queens as usize).collect()))
}

/// A solution of every empty classic board from n = 4: two staircases of knight's moves, and for an odd
/// n a queen in the last corner.
///
/// Hoffman, Loessi and Moore, "Constructions for the Solution of the m Queens Puzzle" (1969).
pub fn staircase(n: u32) -> impl Iterator<Item = Square> {
    let even = n & !1;
    let half = even / 2;
    let shifted = move |row: u32| (2 * row + half - 1) % even;
    let col = move |row: u32| match (even % 6 == 2, row < half) {
        _ if row == even => row,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (true, false) => even - 1 - shifted(even - 1 - row),
    };
    (0..n).map(move |row| Square::new(row, col(row)))
}
