//! One board to draw, under any rules.

use std::sync::OnceLock;

use nq_sat_board::{Puzzle, Square};
use nq_sat_rules::{Problem, Regions, Shape, Variant};

/// What all boards of one problem have in common. Every list is sorted.
#[derive(Debug)]
pub(super) struct Scene<'a> {
    pub(super) shape: Shape,
    pub(super) givens: &'a [Square],
    pub(super) blocked: &'a [Square],
    pub(super) pawns: &'a [Square],
    pub(super) regions: Option<&'a Regions>,
    pub(super) variant: Option<&'a Variant>,
    pub(super) has_one_queen_a_row: bool,
    /// Whether it is printed with puzzles that are not classic, whose keys must not seem to hold for it.
    pub(super) is_among_others: bool,
    /// For a drawing with walls: the colour of each region, and the squares that have a name above them.
    pub(super) looks: OnceLock<(Vec<[u8; 3]>, Vec<Square>)>,
}

impl<'a> From<&'a Puzzle> for Scene<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self {
            shape: puzzle.n().into(),
            givens: puzzle.givens(),
            blocked: puzzle.blocked(),
            pawns: &[],
            regions: None,
            variant: None,
            has_one_queen_a_row: true,
            is_among_others: false,
            looks: OnceLock::new(),
        }
    }
}

impl<'a> From<&'a Problem> for Scene<'a> {
    fn from(problem: &'a Problem) -> Self {
        Self {
            shape: problem.shape(),
            givens: problem.givens(),
            blocked: problem.blocked(),
            pawns: problem.pawns(),
            regions: problem.regions(),
            variant: problem.variant(),
            has_one_queen_a_row: problem.has_one_queen_a_row(),
            is_among_others: false,
            looks: OnceLock::new(),
        }
    }
}

impl Scene<'_> {
    pub(super) fn is_given(&self, square: Square) -> bool {
        self.givens.binary_search(&square).is_ok()
    }

    /// The squares of each row.
    pub(super) fn rows<'a>(
        &self,
        mut sorted: &'a [Square],
    ) -> impl Iterator<Item = &'a [Square]> + use<'a> {
        (0..self.shape.height).map(move |row| {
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
