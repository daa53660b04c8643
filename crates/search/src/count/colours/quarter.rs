//! The squares whose rows have one parity and whose columns have one parity, and the ways to place
//! queens on them.

use nq_sat_board::{OpenSquares, Square, Stop, Stopped};

use super::set::{SIDE, Set};
use crate::count::dice::Dice;

const PROBES: u32 = 64;

/// A square of a quarter: 16 × row + column, counting only the quarter's own lines.
pub(super) type Spot = u8;

#[derive(Debug)]
pub(super) struct Quarter {
    rows: Vec<u32>,
    cols: Vec<u32>,
    /// The open columns of each row.
    open: [Set; SIDE],
    /// For each spot, the columns of each row that a queen on it leaves alone.
    keep: Vec<[Set; SIDE]>,
}

/// The placements on one set of rows, grouped by the set of their columns.
pub(super) struct Placements {
    queens: usize,
    starts: Vec<u32>,
    spots: Vec<Spot>,
}

/// The placements on one set of rows and one set of columns.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub(super) len: usize,
    queens: usize,
    spots: &'a [Spot],
}

impl<'a> List<'a> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &'a [Spot] {
        &self.spots[index * self.queens..][..self.queens]
    }
}

impl Placements {
    #[inline(always)]
    pub(super) fn on(&self, cols: Set) -> List<'_> {
        let [start, end] = [0, 1].map(|next| self.starts[usize::from(cols) + next] as usize);
        List {
            len: end - start,
            queens: self.queens,
            spots: &self.spots[start * self.queens..end * self.queens],
        }
    }
}

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn full(lines: usize) -> Set {
    ((1u32 << lines) - 1) as Set
}

impl Quarter {
    /// `None` if it has too many lines.
    pub(super) fn new(open: &OpenSquares, row_parity: u32, col_parity: u32) -> Option<Self> {
        let rows: Vec<_> =
            open.rows().iter().map(|row| row.0).filter(|row| row % 2 == row_parity).collect();
        let cols: Vec<_> =
            open.cols().iter().map(|col| col.0).filter(|col| col % 2 == col_parity).collect();
        if rows.len().max(cols.len()) > SIDE {
            return None;
        }
        let mut quarter = Self { rows, cols, open: [0; SIDE], keep: vec![[0; SIDE]; SIDE * SIDE] };
        quarter.open = quarter.masks(|square| open.squares().binary_search(&square).is_ok());
        for spot in quarter.spots().collect::<Vec<_>>() {
            let queen = quarter.square(spot);
            quarter.keep[usize::from(spot)] = quarter.masks(|square| !square.sees(queen));
        }
        Some(quarter)
    }

    fn masks(&self, has: impl Fn(Square) -> bool) -> [Set; SIDE] {
        let mut masks = [0; SIDE];
        for (mask, &row) in masks.iter_mut().zip(&self.rows) {
            *mask = self
                .cols
                .iter()
                .rev()
                .fold(0, |mask, &col| mask << 1 | Set::from(has(Square::new(row, col))));
        }
        masks
    }

    pub(super) fn rows(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn cols(&self) -> usize {
        self.cols.len()
    }

    pub(super) fn other_rows(&self, rows: Set) -> Set {
        full(self.rows()) ^ rows
    }

    pub(super) fn other_cols(&self, cols: Set) -> Set {
        full(self.cols()) ^ cols
    }

    /// The open spots.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        spots(&self.open)
    }

    pub(super) fn square(&self, spot: Spot) -> Square {
        Square::new(self.rows[usize::from(spot) / SIDE], self.cols[usize::from(spot) % SIDE])
    }

    fn after(&self, open: &[Set; SIDE], spot: usize) -> [Set; SIDE] {
        let keep = &self.keep[spot];
        std::array::from_fn(|row| open[row] & keep[row])
    }

    /// For each number of queens, the estimated placements on one set of that many rows.
    pub(super) fn estimate_lists(&self) -> [f64; SIDE + 1] {
        let mut dice = Dice::new();
        let mut lists = [0.0; SIDE + 1];
        lists[0] = 1.0;
        let mut options = Vec::new();
        for _ in 0..PROBES {
            let (mut open, mut ways) = (self.open, 1.0);
            for (placed, list) in lists[1..=self.rows()].iter_mut().enumerate() {
                options.clear();
                options.extend(spots(&open));
                let Some(spot) = dice.pick(&options) else { break };
                // Ordered choices of squares, over ordered choices of rows.
                ways *= options.len() as f64 / (self.rows() - placed) as f64;
                *list += ways / f64::from(PROBES);
                open = self.after(&open, spot.into());
            }
        }
        lists
    }

    /// Every placement with a queen in exactly these rows.
    pub(super) fn placements(&self, rows: Set, stop: &Stop) -> Result<Placements, Stopped> {
        let rows: Vec<_> = members(rows).collect();
        let mut found = Vec::new();
        self.extend(&rows, &self.open, (0, 0), &mut found, stop)?;
        // A counting sort by columns. Each start moves down from the end of its group.
        let mut starts = vec![0u32; (1 << self.cols()) + 1];
        found.iter().for_each(|&(cols, _)| starts[usize::from(cols)] += 1);
        starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        let mut spots = vec![0; found.len() * rows.len()];
        for (cols, mut digits) in found {
            let start = &mut starts[usize::from(cols)];
            *start -= 1;
            for (spot, row) in
                spots[*start as usize * rows.len()..].iter_mut().zip(rows.iter().rev())
            {
                *spot = (row * SIDE) as Spot | (digits & 15) as Spot;
                digits >>= 4;
            }
        }
        Ok(Placements { queens: rows.len(), starts, spots })
    }

    /// A placement under way is its set of columns, and those columns as hexadecimal digits.
    fn extend(
        &self,
        rows: &[usize],
        open: &[Set; SIDE],
        so_far: (Set, u64),
        found: &mut Vec<(Set, u64)>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let with =
            |(cols, digits): (Set, u64), col: usize| (cols | 1 << col, digits << 4 | col as u64);
        match *rows {
            [] => found.push(so_far),
            [row, last] => {
                for col in members(open[row]) {
                    let rest = open[last] & self.keep[row * SIDE + col][last];
                    members(rest).for_each(|end| found.push(with(with(so_far, col), end)));
                }
            }
            [row, ref rest @ ..] => {
                if rest.len() > 4 {
                    stop.check()?;
                }
                for col in members(open[row]) {
                    self.extend(
                        rest,
                        &self.after(open, row * SIDE + col),
                        with(so_far, col),
                        found,
                        stop,
                    )?;
                }
            }
        }
        Ok(())
    }
}

fn spots(open: &[Set; SIDE]) -> impl Iterator<Item = Spot> {
    (0..SIDE).flat_map(|row| members(open[row]).map(move |col| (row * SIDE + col) as Spot))
}
