//! What the search by lines knows of a puzzle.

use nq_sat_board::{Puzzle, Rules, Shape, System};

use super::frame::MAX_SIDE;
use super::view::View;

pub(in crate::search::general) struct ByLines {
    pub(super) shape: Shape,
    /// The givens are among them.
    pub(super) queens: u32,
    pub(super) may_attack: bool,
    /// The board as it is, and transposed.
    pub(super) views: [View; 2],
}

impl ByLines {
    /// `None` unless the puzzle is a domination that leaves two rows and two columns empty. A pawn would cut lines.
    pub(in crate::search::general) fn new(puzzle: &Puzzle, system: &System) -> Option<Self> {
        let (shape, queens) = (puzzle.shape(), puzzle.queens()?);
        let has_frame = queens > 0 && queens.saturating_add(2) <= shape.shorter_side();
        let is_possible = system.queens == queens.checked_sub(puzzle.givens().len() as u32)
            && !system.open.is_empty();
        let fits = shape.longer_side() <= MAX_SIDE && puzzle.pawns().is_empty();
        (puzzle.rules().is_domination() && has_frame && is_possible && fits).then(|| {
            let views = [false, true].map(|it| View::new(puzzle, system, it));
            Self { shape, queens, may_attack: puzzle.rules() == Rules::DOMINATE, views }
        })
    }
}
