//! No two queens attack each other, or are a knight's move apart. A knight leaps over pawns.

use super::lines;
use super::survey::Survey;
use crate::{Constraint, Fault, Label, Setup};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let mut constraints = lines::peaceful(setup);
    for from in setup.shape.squares() {
        for leap in [(1, -2), (1, 2), (2, -1), (2, 1)] {
            let Some(to) = setup.shape.step(from, leap) else { continue };
            constraints.push(Constraint::at_most_one(Label::Knight(from, to), vec![from, to]));
        }
    }
    constraints
}

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    let knights = board.pairs([(1, -2), (1, 2), (2, -1), (2, 1)]);
    board.attacks().chain(knights.map(|(a, b)| Fault::Knight(a, b))).collect()
}
