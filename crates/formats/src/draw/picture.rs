//! One board to draw, under any rules.

use std::sync::OnceLock;

use nq_sat_board::{Puzzle, Square};

/// What all boards of one puzzle have in common.
#[derive(Debug)]
pub(super) struct Scene<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// Whether it is printed with puzzles that are not classic, whose keys must not seem to hold for it.
    pub(super) is_among_others: bool,
    /// For a drawing with walls: the colour of each region, and the squares that have a name above them.
    pub(super) looks: OnceLock<(Vec<[u8; 3]>, Vec<Square>)>,
}

impl<'a> From<&'a Puzzle> for Scene<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, is_among_others: false, looks: OnceLock::new() }
    }
}

impl Scene<'_> {
    /// The squares of each row.
    pub(super) fn rows<'a>(
        &self,
        mut sorted: &'a [Square],
    ) -> impl Iterator<Item = &'a [Square]> + use<'a> {
        (0..self.puzzle.shape().height).map(move |row| {
            let here;
            (here, sorted) = sorted.split_at(sorted.iter().take_while(|s| s.row.0 == row).count());
            here
        })
    }
}

pub(super) struct Picture<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// Sorted, the givens among them.
    pub(super) queens: &'a [Square],
    /// Whether the queens are a solution, and not just the givens.
    pub(super) is_solved: bool,
    pub(super) colour: bool,
}
