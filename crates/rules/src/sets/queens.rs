//! No two queens attack each other.

use crate::rules::Number;
use crate::survey::Survey;
use crate::{Breach, Known, Rules, Setup, lines, staircase};

pub(super) const RULES: Rules = Rules {
    name: "queens",
    max_side: 1_000,
    bytes_per_square: 120,
    number: Number::ShorterSide,
    takes_rectangles: true,
    takes_pawns: true,
    keeps_rows_apart: true,
    constraints: lines::peaceful,
    breaches,
    known,
};

fn breaches(board: &Survey) -> Vec<Breach> {
    board.attacks().collect()
}

/// A part of a classic solution fits any board that is at least as large.
fn known(setup: &Setup) -> Option<Known> {
    let (side, queens) = (setup.shape.shorter_side(), setup.queens_or_shorter_side());
    let fits = setup.is_bare() && side >= 4 && queens <= side;
    fits.then(|| Known::Queens(staircase(side).take(queens as usize).collect()))
}
