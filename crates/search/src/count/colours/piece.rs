//! Counts one piece: builds its lists, joins them, and weighs the tables.

use nq_sat_board::{Stop, Stopped};

use super::board::Board;
use super::colouring::Parts;
use super::join::{Grain, Joiner, Table};
use super::lines::Lines;
use super::plan::Plan;
use super::stock::Stock;
use super::weigh::Scales;
use crate::VectorPath;

pub(super) struct Piece<'a> {
    pub(super) board: &'a Board,
    /// A few sets of rows of each parity, and all those of columns.
    pub(super) choices: Parts<Vec<Lines>>,
    pub(super) fundamental: bool,
    pub(super) path: VectorPath,
    /// The grain of every tree, in place of the faster one.
    pub(super) grain: Option<Grain>,
    pub(super) stop: &'a Stop,
}

impl Piece<'_> {
    pub(super) fn count(&self) -> Result<u128, Stopped> {
        let Some(plan) = Plan::new(self.board, &self.choices) else { return Ok(0) };
        let black = Stock::new(&self.board.black, &plan.needed, self.grain, self.stop)?;
        let white = Stock::new(&self.board.white, &plan.needed, self.grain, self.stop)?;
        let scales = Scales {
            board: self.board,
            fundamental: self.fundamental,
            path: self.path,
            stop: self.stop,
        };
        let (mut joiner, mut total) = (Joiner::new(self.path, self.stop), 0);
        let (mut black_table, mut white_table) = (Table::default(), Table::default());
        for mut choice in plan.row_choices {
            let groups = [&black, &white].map(|stock| stock.groups(choice.rows));
            choice.streamed_cols.retain(|&(cols, _)| groups.iter().all(|on| !on(cols).is_empty()));
            black.join(&choice, &mut joiner, &mut black_table)?;
            white.join(&choice, &mut joiner, &mut white_table)?;
            total += scales.weigh(&choice, &black_table, &white_table)?;
        }
        Ok(total)
    }
}
