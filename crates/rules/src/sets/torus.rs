//! No two queens attack each other, on a board whose opposite edges are joined.
//!
//! Pólya, "Über die 'doppelt-periodischen' Lösungen des n-Damen-Problems" (1918).

use nq_sat_board::{Direction, Fault, Square};

use crate::survey::{ALONG, Survey};
use crate::{Breach, Constraint, Known, Label, Setup, lines};

pub(super) fn constraints(setup: &Setup) -> Vec<Constraint> {
    let n = setup.shape.height;
    let family = |direction| {
        let line = |first| {
            let square = |i| match direction {
                Direction::Row => Square::new(first, i),
                Direction::Column => Square::new(i, first),
                Direction::Falling => Square::new(i, (first + i) % n),
                Direction::Rising => Square::new(i, (first + n - i) % n),
            };
            Constraint::at_most_one(Label::Line(direction, square(0)), (0..n).map(square).collect())
        };
        (0..n).map(line).collect()
    };
    lines::filled(setup, setup.queens_or_shorter_side(), Direction::ALL.map(family))
}

pub(super) fn breaches(board: &Survey) -> Vec<Breach> {
    let n = board.setup.shape.height as i32;
    let wrap = |line: u32, by: i32| (line as i32 + by).rem_euclid(n) as u32;
    let mut attacks = Vec::new();
    for &queen in board.queens {
        for (way, (down, right)) in ALONG {
            let mut round = (1..n)
                .map(|i| Square::new(wrap(queen.row.0, i * down), wrap(queen.col.0, i * right)));
            // The walk from the last queen of a line comes back to the first, which has named it.
            let next = round.find(|&square| board.has_queen(square)).filter(|&next| queen < next);
            attacks.extend(next.map(|next| Breach::from(Fault::Attack(queen, next, way))));
        }
    }
    attacks
}

pub(super) fn known(setup: &Setup) -> Option<Known> {
    let (n, queens) = (setup.shape.height, setup.queens_or_shorter_side());
    match [2, 3].into_iter().find(|&prime| n.is_multiple_of(prime)) {
        Some(prime) if queens == n => Some(Known::Impossible(format!(
            "{n} queens do not fit a torus of side {n}, which is a multiple of {prime} (Pólya's theorem)"
        ))),
        None if setup.is_bare() && queens <= n => {
            Some(Known::Queens((0..queens).map(|row| Square::new(row, 2 * row % n)).collect()))
        }
        _ => None,
    }
}
