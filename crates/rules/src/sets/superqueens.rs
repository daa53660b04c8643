//! No two queens attack each other, or are a knight's move apart. A knight leaps over pawns.

use crate::survey::Survey;
use crate::{Breach, Constraint, Label, Setup, lines};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let mut constraints = lines::peaceful(setup);
    for from in setup.shape.squares() {
        for down in 1..=2 {
            let leaps = [down - 3, 3 - down].map(|right| setup.shape.step(from, (down, right)));
            let apart = |to| Constraint::at_most_one(Label::Knight(from, to), vec![from, to]);
            constraints.extend(leaps.into_iter().flatten().map(apart));
        }
    }
    constraints
}

pub(super) fn breaches(board: &Survey) -> Vec<Breach> {
    let knights = board.pairs([(1, -2), (1, 2), (2, -1), (2, 1)]);
    board.attacks().chain(knights.map(|(a, b)| Breach::Knight(a, b))).collect()
}
