//! Counting by the colours of the squares, without visiting any solution.
//!
//! Queens on black squares share no diagonal with queens on white ones. So once it is fixed which
//! rows and columns get a black queen, a *colouring*, the two colours are independent, and the
//! solutions number black placements × white placements. Each colour in turn lies on two *quarters*
//! of the board (black on even × even and odd × odd), whose placements are short lists. A colour's
//! count is the number of pairs from its two lists that share no diagonal.
//!
//! A piece is a few choices of black even rows with a few of black odd rows, and all columns. `plan`
//! rules out what it can, `list` builds the lists, `join` counts their pairs, and `weigh` adds up.

use nq_sat_board::{Group, OpenSquares, Stop, Stopped};

use crate::search::{MAX_ROWS_OF_A_FIXED_CUT, VectorPath};

mod colour;
mod colouring;
mod join;
mod layer;
mod lines;
mod list;
pub(super) mod orbits;
pub(super) mod outline;
mod placement;
mod plan;
mod quarter;
mod spread;
mod stock;
mod weigh;

use colour::Board;
use colouring::Parts;
pub(super) use join::Grain;
use join::{Joiner, Table};
use layer::Layer;
use lines::Lines;
use plan::Plan;
use stock::Stock;
use weigh::Scales;

/// Every size of block that any release has chosen.
const BLOCKS: [usize; 4] = [4, 6, 3, 1];

#[derive(Debug)]
pub(super) struct Colours {
    board: Board,
    layers: Vec<Layer>,
    /// How many sets of rows of each parity a piece has, to share the cost of their lists.
    block: usize,
    /// For tests: the grain of every tree, in place of the faster one.
    pub(super) grain: Option<Grain>,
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
        let is_cut_fixed = open.rows().len() <= MAX_ROWS_OF_A_FIXED_CUT as usize;
        let longest_allowed = if is_cut_fixed { 3e7 } else { 2e8 };
        (colours.longest_list() <= longest_allowed).then_some(colours)
    }

    /// With each block that a journal may have been cut by.
    pub(super) fn every_cut(open: &OpenSquares, group: &Group) -> impl Iterator<Item = Self> {
        BLOCKS.into_iter().filter_map(|block| Self::with_block(open, group, block))
    }

    fn with_block(open: &OpenSquares, group: &Group, block: usize) -> Option<Self> {
        let board = Board::new(open, group)?;
        Some(Self { layers: Layer::all(&board), board, block, grain: None })
    }

    fn longest_list(&self) -> f64 {
        self.layers.iter().map(Layer::longest_list).fold(0.0, f64::max)
    }

    pub(super) fn estimate_bytes(&self) -> u64 {
        let table_cells = self.layers.iter().map(Layer::column_choices).fold(0.0, f64::max);
        // Lists that would be longer have so many queens that `spread` drops most of them.
        let longest = self.longest_list().min(4e7);
        (longest * (16 + 8 * self.block) as f64 + 8.0 * table_cells) as u64
    }

    /// As if the puzzle had no symmetry, like the estimate of the other method.
    pub(super) fn estimate_nanoseconds(&self) -> f64 {
        self.layers.iter().map(|layer| layer.estimate_nanoseconds(self.block)).sum()
    }

    pub(super) fn pieces(&self) -> u64 {
        self.layers.iter().map(|layer| layer.pieces(self.block)).sum()
    }

    /// The layer of a piece, and its choices for each part.
    fn piece(&self, mut piece: u64) -> Option<(usize, Parts<Vec<Lines>>)> {
        for (place, layer) in self.layers.iter().enumerate() {
            if piece < layer.pieces(self.block) {
                return Some((place, layer.piece(piece, self.block)));
            }
            piece -= layer.pieces(self.block);
        }
        None
    }

    /// Adds one piece to the total: builds its lists, joins them, and weighs the tables.
    pub(super) fn count(
        &self,
        piece: u64,
        fundamental: bool,
        path: VectorPath,
        stop: &Stop,
        total: &mut u128,
    ) -> Result<(), Stopped> {
        let plan = self.piece(piece).and_then(|(_, choices)| Plan::new(&self.board, &choices));
        let Some(plan) = plan else { return Ok(()) };
        let black = Stock::new(&self.board.black, &plan.needed, self.grain, stop)?;
        let white = Stock::new(&self.board.white, &plan.needed, self.grain, stop)?;
        let scales = Scales { board: &self.board, fundamental, path, stop };
        let mut joiner = Joiner::new(path, stop);
        let (mut black_table, mut white_table) = (Table::default(), Table::default());
        for mut choice in plan.row_choices {
            let groups = [&black, &white].map(|stock| stock.groups(choice.rows));
            choice.streamed_cols.retain(|&(cols, _)| groups.iter().all(|on| !on(cols).is_empty()));
            black.join(&choice, &mut joiner, &mut black_table)?;
            white.join(&choice, &mut joiner, &mut white_table)?;
            *total += scales.weigh(&choice, &black_table, &white_table)?;
        }
        Ok(())
    }
}
