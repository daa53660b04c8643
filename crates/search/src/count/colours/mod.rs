//! Counting by the colours of the squares, without visiting any solution.
//!
//! Queens on black squares share no diagonal with queens on white ones. So once it is fixed which
//! rows and columns get a black queen, a *colouring*, the two colours are independent, and the
//! solutions number black placements × white placements. Each colour in turn lies on two *quarters*
//! of the board (black on even × even and odd × odd), whose placements are short lists. A colour's
//! count is the number of pairs from its two lists that share no diagonal, and one vector
//! instruction tests hundreds of such pairs.
//!
//! A piece is a few choices of black even rows with a few of black odd rows, and all columns.

use nq_sat_board::{Group, OpenSquares, Stop, Stopped};

use crate::VectorPath;

mod orbits;
mod pairs;
mod piece;
mod quarter;
mod set;

use orbits::Orbits;
use quarter::Quarter;
use set::{Set, subsets};

/// The most placements in a list of one piece. Past this a thread would need gigabytes.
const LONGEST_LIST: f64 = 3e7;

/// Every size of block that any release has chosen.
const BLOCKS: [usize; 4] = [4, 6, 3, 1];

#[derive(Debug)]
pub(super) struct Colours {
    /// By the parity of their rows, then of their columns.
    quarters: [[Quarter; 2]; 2],
    orbits: Orbits,
    layers: Vec<Layer>,
    /// How many sets of each parity a piece has, to share the cost of their lists.
    block: usize,
}

/// The colourings with one number of black queens.
#[derive(Debug)]
struct Layer {
    /// The choices of black even rows that may lead their orbit, and all those of odd rows.
    rows: [Vec<Set>; 2],
    cols: [Vec<Set>; 2],
    /// The estimated placements for one choice of rows, in each quarter.
    lists: [[f64; 2]; 2],
}

impl Colours {
    /// With the block that the estimates choose. `None` if the puzzle is too small or too large.
    pub(super) fn new(open: &OpenSquares, group: &Group) -> Option<Self> {
        let mut colours = Self::with_block(open, group, 1)?;
        // Larger blocks are faster. Small boards need pieces enough to shard, and large ones memory.
        colours.block = match colours.longest_list() {
            ..6e3 => 4,
            ..15e4 => 6,
            ..6e5 => 3,
            _ => 1,
        };
        (colours.longest_list() <= LONGEST_LIST).then_some(colours)
    }

    /// With each block that a journal may have been cut by.
    pub(super) fn every_cut(open: &OpenSquares, group: &Group) -> impl Iterator<Item = Self> {
        BLOCKS.into_iter().filter_map(|block| Self::with_block(open, group, block))
    }

    fn with_block(open: &OpenSquares, group: &Group, block: usize) -> Option<Self> {
        let quarter = |row, col| Quarter::new(open, row, col);
        let quarters = [[quarter(0, 0)?, quarter(0, 1)?], [quarter(1, 0)?, quarter(1, 1)?]];
        let rows = [quarters[0][0].rows(), quarters[1][1].rows()];
        let cols = [quarters[0][0].cols(), quarters[1][1].cols()];
        // With one open row, a solution can be its own mirror image.
        if open.rows().len() < 2 {
            return None;
        }
        let orbits = Orbits::new(group, open.n(), [rows[0], cols[0], rows[1], cols[1]]);
        let estimates =
            quarters.each_ref().map(|pair| pair.each_ref().map(Quarter::estimate_lists));
        let layer = |even: usize| {
            let odd =
                (even + cols[1]).checked_sub(rows[0]).filter(|&odd| odd <= rows[1].min(cols[1]))?;
            let queens = [[even, rows[0] - even], [rows[1] - odd, odd]];
            let mut leading = subsets(rows[0], even);
            leading.retain(|&set| orbits.undecided([Some(set), None, None, None]).is_some());
            Some(Layer {
                rows: [leading, subsets(rows[1], odd)],
                cols: [subsets(cols[0], even), subsets(cols[1], odd)],
                lists: [0, 1].map(|row| [0, 1].map(|col| estimates[row][col][queens[row][col]])),
            })
        };
        let layers = (0..=rows[0].min(cols[0])).filter_map(layer).collect();
        Some(Self { quarters, orbits, layers, block })
    }

    fn longest_list(&self) -> f64 {
        let layers = self.layers.iter().filter(|layer| !layer.rows[0].is_empty());
        layers.flat_map(|layer| layer.lists).flatten().fold(0.0, f64::max)
    }

    pub(super) fn estimate_bytes(&self) -> u64 {
        (self.longest_list() * (30 + 40 * self.block) as f64) as u64
    }

    /// As if the puzzle had no symmetry, like the estimate of the other method.
    pub(super) fn estimate_nanoseconds(&self) -> f64 {
        let rows = self.quarters[0][0].rows();
        let layer = |layer: &Layer| {
            let queens = layer.cols[0][0].count_ones() as usize;
            let choices = (subsets(rows, queens).len() * layer.rows[1].len()) as f64;
            let [[ee, eo], [oe, oo]] = layer.lists;
            let [even, odd] = layer.cols.each_ref().map(|sets| sets.len() as f64);
            let lanes = 8.0 * odd.min(oo).min(eo) + 128.0;
            let pairs =
                (ee + even.min(ee) * 8.0) * (oo + lanes) + (oe + even.min(oe) * 8.0) * (eo + lanes);
            choices
                * (pairs / 128.0
                    + 15.0 * (ee + eo + oe + oo + 4.0 * (even + odd)) / self.block as f64)
        };
        self.layers.iter().map(layer).sum()
    }

    fn blocks(&self, layer: &Layer) -> [u64; 2] {
        layer.rows.each_ref().map(|sets| sets.len().div_ceil(self.block) as u64)
    }

    pub(super) fn pieces(&self) -> u64 {
        self.layers.iter().map(|layer| self.blocks(layer).iter().product::<u64>()).sum()
    }

    pub(super) fn count(
        &self,
        piece: u64,
        fundamental: bool,
        path: VectorPath,
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        match path.is_wide() {
            true => self.count_in::<64>(piece, fundamental, path, stop),
            false => self.count_in::<32>(piece, fundamental, path, stop),
        }
    }

    /// Counts with vectors of so many bytes.
    pub(super) fn count_in<const LANES: usize>(
        &self,
        mut piece: u64,
        fundamental: bool,
        path: VectorPath,
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        for layer in &self.layers {
            let [even_blocks, odd_blocks] = self.blocks(layer);
            if piece >= even_blocks * odd_blocks {
                piece -= even_blocks * odd_blocks;
                continue;
            }
            // Neighbouring even sets lead alike, and so need the same columns. Odd sets are taken
            // from all over their list, so that the pieces of one even block cost alike.
            let even = layer.rows[0].iter().skip((piece / odd_blocks) as usize * self.block);
            let odd = layer.rows[1]
                .iter()
                .skip((piece % odd_blocks) as usize)
                .step_by(odd_blocks as usize);
            let rows = [even.take(self.block).copied().collect(), odd.copied().collect()];
            let piece = piece::Piece {
                quarters: &self.quarters,
                orbits: &self.orbits,
                rows,
                cols: &layer.cols,
                fundamental,
                path,
                stop,
            };
            return piece.count::<LANES>();
        }
        Ok(0)
    }
}
