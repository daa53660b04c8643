//! One board to draw.

use nq_sat_board::{Puzzle, Square};

pub(super) struct Picture<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// Sorted, the givens among them.
    pub(super) queens: &'a [Square],
    pub(super) colour: bool,
}

impl Picture<'_> {
    /// The queens of each row.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Square]> {
        rows(self.queens, self.puzzle.n())
    }
}

pub(super) fn rows(mut sorted: &[Square], n: u32) -> impl Iterator<Item = &[Square]> {
    (0..n).map(move |row| {
        let here;
        (here, sorted) = sorted.split_at(sorted.iter().take_while(|s| s.row.0 == row).count());
        here
    })
}
