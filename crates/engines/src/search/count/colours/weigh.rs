//! The third step: multiplies black placements by white ones, and weighs each colouring by its orbit.
//!
//! A cell of the two tables is one colouring. Nearly every one leads an orbit of full size, so a row is
//! one dot product. The few cells in doubt are then taken out of that sum again, and those that are
//! not ruled out are weighed one by one.

use nq_sat_board::{Square, Stop, Stopped, Symmetry};

use super::colour::{Board, Colour, STORED_COLS, STREAMED_COLS, Side};
use super::colouring::Colouring;
use super::join::Table;
use super::list::List;
use super::orbits::Ties;
use super::placement::col_of;
use super::plan::RowChoice;
use super::quarter::Spot;
use crate::search::VectorPath;

pub(super) struct Scales<'a> {
    pub(super) board: &'a Board,
    /// Whether an orbit of solutions counts as one.
    pub(super) fundamental: bool,
    pub(super) path: VectorPath,
    pub(super) stop: &'a Stop,
}

/// The columns of a table that are ruled out or tied, for the ties of a row. Most rows have the same.
#[derive(Default)]
struct Doubts {
    ties: Option<Ties>,
    places: Vec<usize>,
}

impl Doubts {
    fn of(&mut self, choice: &RowChoice, ties: Ties) -> &[usize] {
        if self.ties.replace(ties) != Some(ties) {
            let is_in_doubt = |&place: &usize| {
                choice.stored_cols[place].1.is_none_or(|more| !ties.and(more).is_empty())
            };
            self.places = (0..choice.stored_cols.len()).filter(is_in_doubt).collect();
        }
        &self.places
    }
}

/// The high and low halves of the products are summed apart, since vectors have no 128-bit sum.
#[inline(always)]
fn dot_product(black: &[u32], white: &[u32]) -> u128 {
    let (mut low, mut high, mut bits) = (0, 0, 0);
    for (&black, &white) in black.iter().zip(white) {
        let product = u64::from(black) * u64::from(white);
        low += product & 0xffff_ffff;
        high += product >> 32;
        bits |= black | white;
    }
    // No puzzle is known to come near this, but a cell that overflowed would go unseen.
    let is_full = bits == u32::MAX && black.iter().chain(white).any(|&cell| cell == u32::MAX);
    assert!(!is_full, "counter overflow");
    u128::from(low) + (u128::from(high) << 32)
}

impl Scales<'_> {
    pub(super) fn weigh(
        &self,
        choice: &RowChoice,
        black: &Table,
        white: &Table,
    ) -> Result<u128, Stopped> {
        let (mut untied, mut tied, mut doubts) = (0, 0, Doubts::default());
        let rows = black.rows().zip(white.rows());
        for (&(streamed, ties), (black, white)) in choice.streamed_cols.iter().zip(rows) {
            self.path.with(
                #[inline(always)]
                || untied += dot_product(black, white),
            );
            for &place in doubts.of(choice, ties.and(choice.ties)) {
                let solutions = u128::from(black[place]) * u128::from(white[place]);
                untied -= solutions;
                let (stored, verdict) = choice.stored_cols[place];
                if verdict.is_some() && solutions > 0 {
                    let colouring =
                        choice.rows.with(STREAMED_COLS, streamed).with(STORED_COLS, stored);
                    tied += self.weigh_tie(colouring, solutions)?;
                }
            }
        }
        Ok(tied + untied * u128::from(if self.fundamental { 1 } else { self.board.orbits.order() }))
    }

    /// The share of a colouring whose parts, two at a time, do not tell it from one of its images.
    #[cold]
    fn weigh_tie(&self, colouring: Colouring, solutions: u128) -> Result<u128, Stopped> {
        let Some(keeping) = self.board.orbits.keeping(colouring) else { return Ok(0) };
        let stabiliser = keeping.clone().count() as u128 + 1;
        if !self.fundamental {
            return Ok(solutions * (u128::from(self.board.orbits.order()) / stabiliser));
        }
        // Burnside's lemma. No solution is its own mirror image, which leaves the turns.
        let turns = keeping.filter(|symmetry| !symmetry.is_reflection());
        let unchanged: Result<u128, _> = turns.map(|turn| self.unchanged_by(turn, colouring)).sum();
        Ok((solutions + unchanged?) / stabiliser)
    }

    /// How many solutions of a colouring a turn maps onto themselves.
    fn unchanged_by(&self, turn: Symmetry, colouring: Colouring) -> Result<u128, Stopped> {
        // A quarter turn, made twice, is the half turn, which keeps each colour to itself.
        let blacks = self.symmetric(&self.board.black, colouring)?;
        let whites = self.symmetric(&self.board.white, colouring)?;
        let boards = blacks.iter().flat_map(|a| whites.iter().map(move |b| [&a[..], b].concat()));
        Ok(boards.filter(|queens| self.is_kept(queens, turn)).count() as u128)
    }

    /// The placements of a colour that the half turn keeps.
    fn symmetric(
        &self,
        colour: &Colour,
        colouring: Colouring,
    ) -> Result<Vec<Vec<Square>>, Stopped> {
        let (seconds, mut both) = (self.queens(&colour.stored, colouring)?, Vec::new());
        for first in self.queens(&colour.streamed, colouring)? {
            self.stop.check()?;
            let is_peaceful =
                |second: &&Vec<Square>| first.iter().all(|a| second.iter().all(|&b| !a.sees(b)));
            let joined =
                seconds.iter().filter(is_peaceful).map(|second| [&first[..], second].concat());
            both.extend(joined.filter(|queens| self.is_kept(queens, Symmetry::HALF_TURN)));
        }
        Ok(both)
    }

    fn queens(&self, side: &Side, colouring: Colouring) -> Result<Vec<Vec<Square>>, Stopped> {
        let quarter = &side.quarter;
        let rows = quarter.own_rows(colouring[quarter.row_part]);
        let cols = quarter.own_cols(colouring[quarter.col_part]);
        let list = List::new(side, rows, &[cols], 0, self.stop)?;
        let squares = |&placement| {
            let spot = |(queen, row)| Spot { row, col: col_of(placement, queen) };
            rows.iter().enumerate().map(spot).map(|spot| quarter.square(spot)).collect()
        };
        Ok(list.placements.iter().map(squares).collect())
    }

    fn is_kept(&self, queens: &[Square], turn: Symmetry) -> bool {
        queens.iter().all(|&queen| queens.contains(&turn.apply(queen, self.board.n)))
    }
}
