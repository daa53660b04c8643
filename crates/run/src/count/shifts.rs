//! A torus can be shifted, so its count may be that of a quicker puzzle.
//!
//! On an empty one every square has a queen equally often, so only the solutions with a queen in the middle
//! are counted, where the turns and reflections are kept. Any other is shifted so as to have the most of those.

use nq_sat_board::{Group, Puzzle, Rules, Square};
use nq_sat_engines::search::{Counted, Tally};

use crate::Result;

/// The puzzle that is counted in place of another, and how its count becomes the other's.
pub(crate) struct Shifted {
    /// `None` where shifts do not help.
    pub(crate) puzzle: Option<Puzzle>,
    /// The squares and the queens of an empty torus, of which one queen is now given.
    pub(crate) empty: Option<(u128, u128)>,
}

impl Shifted {
    /// In pieces, every subtotal must be a whole number.
    pub(crate) fn of(puzzle: &Puzzle, counted: Counted, in_pieces: bool) -> Result<Self> {
        let unshifted = Self { puzzle: None, empty: None };
        let (setup, n, queens) = (puzzle.setup(), puzzle.shape().height, puzzle.queens());
        if puzzle.rules() != Rules::TORUS || queens == Some(0) {
            return Ok(unshifted);
        }
        let middle = Square::new(n / 2, n / 2);
        let Some(&marked) = setup.givens.first().or(setup.blocked.first()) else {
            let is_full = queens == Some(n) && n % 2 == 1;
            if !is_full && (in_pieces || counted == Counted::Classes) {
                return Ok(unshifted);
            }
            let puzzle = puzzle.edited(|setup| setup.givens.push(middle));
            let empty = Some(((n * n).into(), queens.unwrap_or(n).into()));
            return Ok(Self { puzzle: Some(puzzle?), empty });
        };
        if counted != Counted::Solutions {
            return Ok(unshifted);
        }
        let shifted = puzzle.edited(|setup| {
            for square in setup.givens.iter_mut().chain(&mut setup.blocked) {
                let row = (square.row.0 + n + middle.row.0 - marked.row.0) % n;
                *square = Square::new(row, (square.col.0 + n + middle.col.0 - marked.col.0) % n);
            }
        });
        let shifted = shifted?;
        let symmetries = |puzzle| Group::of(puzzle).members().len();
        if symmetries(&shifted) > symmetries(puzzle) {
            return Ok(Self { puzzle: Some(shifted), empty: None });
        }
        Ok(unshifted)
    }

    /// What a tally of the shifted puzzle brings to the count, or `u128::MAX` if that is more.
    pub(crate) fn subtotal(&self, tally: &Tally, counted: Counted) -> u128 {
        match (self.empty, counted) {
            (None, Counted::Classes) => tally.classes,
            (None, _) => tally.solutions,
            // A solution that a turn keeps has a queen in the middle, so all others are in classes of eight.
            (Some((_, n)), Counted::Classes) => tally.classes + (n - 1) * tally.solutions / 8,
            (Some((squares, queens)), _) => {
                tally.solutions.checked_mul(squares).map_or(u128::MAX, |pairs| pairs / queens)
            }
        }
    }
}
