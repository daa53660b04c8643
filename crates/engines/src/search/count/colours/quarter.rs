//! The squares whose rows have one parity and whose columns have one parity.

use nq_sat_board::{OpenSquares, Square};

use super::colouring::Part;
use super::lines::{Lines, SIDE};
use crate::search::dice::Dice;

const PROBES: u32 = 64;

/// A square of a quarter, counting only the quarter's own lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) row: usize,
    pub(super) col: usize,
}

/// Something for each spot.
pub(super) type BySpot<T> = [[T; SIDE]; SIDE];

/// The open columns of each row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Open(pub(super) [Lines; SIDE]);

impl Open {
    #[inline(always)]
    pub(super) fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    pub(super) fn spots(self) -> impl Iterator<Item = Spot> {
        (0..SIDE).flat_map(move |row| self.0[row].iter().map(move |col| Spot { row, col }))
    }
}

#[derive(Debug)]
pub(super) struct Quarter {
    pub(super) row_part: Part,
    pub(super) col_part: Part,
    /// Its lines on the whole board.
    pub(super) rows: Vec<u32>,
    pub(super) cols: Vec<u32>,
    pub(super) open: Open,
    /// What a queen on each spot leaves alone.
    pub(super) spared: Box<BySpot<Open>>,
}

impl Quarter {
    /// `None` if it has too many lines.
    pub(super) fn new(board: &OpenSquares, row_part: Part, col_part: Part) -> Option<Self> {
        let of = |part: Part| move |line: &u32| (line % 2 == 1) == part.is_odd();
        let rows: Vec<_> = board.rows().iter().map(|row| row.0).filter(of(row_part)).collect();
        let cols: Vec<_> = board.cols().iter().map(|col| col.0).filter(of(col_part)).collect();
        if rows.len().max(cols.len()) > SIDE {
            return None;
        }
        let mut this =
            Self { row_part, col_part, rows, cols, open: Open::default(), spared: Box::default() };
        this.open = this.select(|square| board.squares().binary_search(&square).is_ok());
        for spot in this.open.spots() {
            let queen = this.square(spot);
            this.spared[spot.row][spot.col] = this.select(|square| !square.sees(queen));
        }
        Some(this)
    }

    fn select(&self, has: impl Fn(Square) -> bool) -> Open {
        let mut open = Open::default();
        for row in 0..self.rows.len() {
            let cols = (0..self.cols.len()).filter(|&col| has(self.square(Spot { row, col })));
            open.0[row] = cols.fold(Lines::default(), Lines::with);
        }
        open
    }

    pub(super) fn square(&self, spot: Spot) -> Square {
        Square::new(self.rows[spot.row], self.cols[spot.col])
    }

    fn is_black(&self) -> bool {
        self.row_part.is_odd() == self.col_part.is_odd()
    }

    /// The rows that have a queen here, if these have a black one.
    pub(super) fn own_rows(&self, black: Lines) -> Lines {
        if self.is_black() { black } else { black.others(self.rows.len()) }
    }

    /// The columns that have a queen here, if these have a black one. It is its own inverse.
    pub(super) fn own_cols(&self, black: Lines) -> Lines {
        if self.is_black() { black } else { black.others(self.cols.len()) }
    }

    /// For each number of queens, the estimated placements on one set of that many rows.
    pub(super) fn estimate_lists(&self) -> [f64; SIDE + 1] {
        let mut dice = Dice::new();
        let mut lists = [0.0; SIDE + 1];
        lists[0] = 1.0;
        let mut options = Vec::new();
        for _ in 0..PROBES {
            let (mut open, mut ways) = (self.open, 1.0);
            for (placed, list) in lists[1..=self.rows.len()].iter_mut().enumerate() {
                options.clear();
                options.extend(open.spots());
                let Some(spot) = dice.pick(&options) else { break };
                // Ordered choices of squares, over ordered choices of rows.
                ways *= options.len() as f64 / (self.rows.len() - placed) as f64;
                *list += ways / f64::from(PROBES);
                open = open.and(&self.spared[spot.row][spot.col]);
            }
        }
        lists
    }
}
