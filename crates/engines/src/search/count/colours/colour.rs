//! A puzzle as its two colours, and a colour as two quarters with the diagonals that they share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use nq_sat_board::{Direction, Group, OpenSquares};

use super::colouring::{Part, Parts};
use super::orbits::Orbits;
use super::quarter::{BySpot, Quarter};

const WAYS: [Direction; 2] = [Direction::Falling, Direction::Rising];

/// One list of each colour is stored as bits, and the other streams past it. An odd board has more even
/// columns, and the longer list makes the deeper tree.
pub(super) const STORED_COLS: Part = Part::EvenCols;
pub(super) const STREAMED_COLS: Part = Part::OddCols;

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
        // With one open row, a solution can be its own mirror image.
        if open.rows().len() < 2 {
            return None;
        }
        let black = Colour::new(open, Part::OddRows, Part::EvenRows)?;
        let white = Colour::new(open, Part::EvenRows, Part::OddRows)?;
        let (even, odd) = (&black.stored.quarter, &black.streamed.quarter);
        let lines = Parts::new(|part| match part {
            Part::EvenRows => even.rows.len(),
            Part::EvenCols => even.cols.len(),
            Part::OddRows => odd.rows.len(),
            Part::OddCols => odd.cols.len(),
        });
        Some(Self { n: open.n(), black, white, lines, orbits: Orbits::new(group, open.n(), lines) })
    }
}

/// A quarter, and the two diagonals of each of its spots.
#[derive(Debug)]
pub(super) struct Side {
    pub(super) quarter: Quarter,
    pub(super) diagonals: Box<BySpot<[u16; 2]>>,
}

#[derive(Debug)]
pub(super) struct Colour {
    pub(super) streamed: Side,
    pub(super) stored: Side,
    /// How many diagonals the sides share. They count from 0, the most crowded first. Every other
    /// diagonal has this number, and plays no part.
    pub(super) shared: usize,
}

impl Colour {
    fn new(board: &OpenSquares, streamed_rows: Part, stored_rows: Part) -> Option<Self> {
        let streamed = Quarter::new(board, streamed_rows, STREAMED_COLS)?;
        let stored = Quarter::new(board, stored_rows, STORED_COLS)?;
        let shared = shared_diagonals([&streamed, &stored], board.n());
        let side = |quarter: Quarter| {
            let mut diagonals = Box::new([[[shared.len() as u16; 2]; _]; _]);
            for spot in quarter.open.spots() {
                let lines = WAYS.map(|way| (way, quarter.square(spot).line(way, board.n())));
                let number =
                    |line| shared.iter().position(|&it| it == line).unwrap_or(shared.len());
                diagonals[spot.row][spot.col] = lines.map(|line| number(line) as u16);
            }
            Side { quarter, diagonals }
        };
        Some(Self { streamed: side(streamed), stored: side(stored), shared: shared.len() })
    }

    pub(super) fn quarters(&self) -> [&Quarter; 2] {
        [&self.streamed.quarter, &self.stored.quarter]
    }
}

fn shared_diagonals(quarters: [&Quarter; 2], n: u32) -> Vec<(Direction, usize)> {
    let mut spots = BTreeMap::<_, [usize; 2]>::new();
    for (side, quarter) in quarters.into_iter().enumerate() {
        for square in quarter.open.spots().map(|spot| quarter.square(spot)) {
            for way in WAYS {
                spots.entry((way, square.line(way, n))).or_default()[side] += 1;
            }
        }
    }
    let pairs_on = |line: &_| spots[line].iter().product::<usize>();
    let mut shared: Vec<_> = spots.keys().copied().filter(|line| pairs_on(line) > 0).collect();
    shared.sort_by_key(|line| Reverse(pairs_on(line)));
    shared
}
