//! No two queens attack each other, on a board whose opposite edges are joined.
//!
//! Pólya, "Über die 'doppelt-periodischen' Lösungen des n-Damen-Problems" (1918).

use super::lines;
use super::survey::{ALONG, Survey};
use crate::{Constraint, Direction, Fault, Known, Label, Setup, Square};

/// So many blocked squares are held against lines, which takes a few hundredths of a second.
const MOST_TESTS: usize = 10_000_000;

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

pub(super) fn faults(board: &Survey) -> Vec<Fault> {
    let n = board.setup.shape.height as i32;
    let wrap = |line: u32, by: i32| (line as i32 + by).rem_euclid(n) as u32;
    let mut attacks = Vec::new();
    for &queen in board.queens {
        for (way, (down, right)) in ALONG {
            let mut round = (1..n)
                .map(|i| Square::new(wrap(queen.row.0, i * down), wrap(queen.col.0, i * right)));
            // The walk from the last queen of a line comes back to the first, which has named it.
            let next = round.find(|&square| board.has_queen(square)).filter(|&next| queen < next);
            attacks.extend(next.map(|next| Fault::Attack(queen, next, way)));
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
        _ => on_lines(setup).next().map(Known::Queens),
    }
}

/// The squares (r, a·r + b) are a solution wherever a − 1, a and a + 1 share no factor with the side. So
/// this gives the other queens of each such line that goes through the givens, and has enough open squares.
pub(super) fn on_lines(setup: &Setup) -> impl Iterator<Item = Vec<Square>> {
    let (n, givens, blocked) = (setup.shape.height, &setup.givens, &setup.blocked);
    let queens = setup.queens_or_shorter_side();
    let is_blocked = move |square: &Square| blocked.binary_search(square).is_ok();
    let may_fit =
        (givens.len()..=n as usize).contains(&(queens as usize)) && !givens.iter().any(is_blocked);
    let factors = Vec::from_iter((2..=n).filter(|&factor| n.is_multiple_of(factor)));
    let is_peaceful =
        move |slope: &u32| may_fit && factors.iter().all(|factor| (slope + 1) % factor > 2);
    let slopes = (2..n + 2).filter(is_peaceful).take(MOST_TESTS / (blocked.len() + 1));
    slopes.flat_map(move |slope| {
        let start_of = move |square: &Square| (square.col.0 + n - slope * square.row.0 % n) % n;
        let mut open = vec![n; n as usize];
        blocked.iter().for_each(|square| open[start_of(square) as usize] -= 1);
        let suits = move |&start: &u32| {
            open[start as usize] >= queens && givens.iter().all(|given| start_of(given) == start)
        };
        (0..n).filter(suits).map(move |start| {
            let line = (0..n).map(|row| Square::new(row, (start + slope * row) % n));
            let free =
                line.filter(|square| !is_blocked(square) && givens.binary_search(square).is_err());
            free.take(queens as usize - givens.len()).collect()
        })
    })
}
