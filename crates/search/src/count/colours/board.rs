//! A puzzle as its two colours.

use nq_sat_board::{Group, OpenSquares};

use super::colour::Colour;
use super::colouring::{Part, Parts};
use super::orbits::Orbits;

#[derive(Debug)]
pub(super) struct Board {
    pub(super) n: u32,
    pub(super) black: Colour,
    pub(super) white: Colour,
    /// How many open lines each part chooses among.
    pub(super) lines: Parts<usize>,
    pub(super) orbits: Orbits,
}

impl Board {
    /// `None` if the puzzle is too small or too large.
    pub(super) fn new(open: &OpenSquares, group: &Group) -> Option<Self> {
        let (n, black, white) = (open.n(), Colour::black(open)?, Colour::white(open)?);
        let (even, odd) = (&black.stored.quarter, &black.streamed.quarter);
        let lines = Parts::new(|part| match part {
            Part::EvenRows => even.rows.len(),
            Part::EvenCols => even.cols.len(),
            Part::OddRows => odd.rows.len(),
            Part::OddCols => odd.cols.len(),
        });
        // With one open row, a solution can be its own mirror image.
        (open.rows().len() >= 2).then(|| Self {
            n,
            black,
            white,
            lines,
            orbits: Orbits::new(group, n, lines),
        })
    }

    pub(super) fn colours(&self) -> [&Colour; 2] {
        [&self.black, &self.white]
    }
}
