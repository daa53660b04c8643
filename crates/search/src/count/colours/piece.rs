//! Counts one piece: builds its lists, joins them, and weighs the tables.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use nq_sat_board::{Stop, Stopped};

use super::board::Board;
use super::colour::{Colour, Side};
use super::colouring::Parts;
use super::join::{Crowding, Grain, Joiner, Streamed, Table, Tree};
use super::lines::Lines;
use super::list::List;
use super::placement::{Placement, flags_beside};
use super::plan::{Plan, RowChoice};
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

/// The lists of one colour, by their black rows.
struct Lists<'a> {
    colour: &'a Colour,
    streamed: BTreeMap<Lines, List>,
    stored: BTreeMap<Lines, Tree>,
}

impl Piece<'_> {
    pub(super) fn count(&self) -> Result<u128, Stopped> {
        let Some(plan) = Plan::new(self.board, &self.choices) else { return Ok(0) };
        let (black, white) =
            (self.lists(&self.board.black, &plan)?, self.lists(&self.board.white, &plan)?);
        let scales = Scales {
            board: self.board,
            fundamental: self.fundamental,
            path: self.path,
            stop: self.stop,
        };
        let (mut joiner, mut total) = (Joiner::new(self.path, self.stop), 0);
        let (mut black_table, mut white_table) = (Table::default(), Table::default());
        for mut choice in plan.row_choices {
            let groups = [&black, &white].map(|lists| lists.groups(choice.rows));
            choice.streamed_cols.retain(|&(cols, _)| groups.iter().all(|on| !on(cols).is_empty()));
            black.join(&choice, &mut joiner, &mut black_table)?;
            white.join(&choice, &mut joiner, &mut white_table)?;
            total += scales.weigh(&choice, &black_table, &white_table)?;
        }
        Ok(total)
    }

    fn lists<'a>(&self, colour: &'a Colour, plan: &Plan) -> Result<Lists<'a>, Stopped> {
        let queens = colour.quarters().map(|it| it.own_rows(plan.needed[it.row_part][0]).len());
        let flags = flags_beside(queens[0].max(queens[1])).min(colour.shared);
        let cols = |side: &Side| {
            Vec::from_iter(
                plan.needed[side.quarter.col_part].iter().map(|&it| side.quarter.own_cols(it)),
            )
        };
        let list = |side: &Side, rows| {
            List::new(side, side.quarter.own_rows(rows), &cols(side), flags, self.stop)
        };
        let mut streamed = BTreeMap::new();
        for &rows in &plan.needed[colour.streamed.quarter.row_part] {
            streamed.insert(rows, list(&colour.streamed, rows)?);
        }
        let crowding = LazyCell::new(|| {
            Crowding::of(&Vec::from_iter(streamed.values().map(|it| &it.placements[..])), flags)
        });
        let (stored_cols, mut stored) = (cols(&colour.stored), BTreeMap::new());
        for &rows in &plan.needed[colour.stored.quarter.row_part] {
            let list = list(&colour.stored, rows)?;
            let grain = self.grain.unwrap_or_else(|| {
                Grain::fastest(&list, stored_cols.len(), || crowding.clashes(&list.placements))
            });
            stored.insert(
                rows,
                Tree::new(colour, list, &stored_cols, grain, || &crowding, self.stop)?,
            );
        }
        Ok(Lists { colour, streamed, stored })
    }
}

impl Lists<'_> {
    fn list(&self, rows: Parts<Lines>) -> &List {
        &self.streamed[&rows[self.colour.streamed.quarter.row_part]]
    }

    /// The streamed placements for these black rows, by their black columns.
    fn groups<'a>(&'a self, rows: Parts<Lines>) -> impl Fn(Lines) -> &'a [Placement] {
        let list = self.list(rows);
        move |cols| list.on(self.colour.streamed.quarter.own_cols(cols))
    }

    fn join(
        &self,
        choice: &RowChoice,
        joiner: &mut Joiner,
        table: &mut Table,
    ) -> Result<(), Stopped> {
        let tree = &self.stored[&choice.rows[self.colour.stored.quarter.row_part]];
        let groups = choice
            .streamed_cols
            .iter()
            .map(|&(cols, _)| cols)
            .map(self.groups(choice.rows))
            .collect();
        joiner.join(
            tree,
            &Streamed { colour: self.colour, rows: &self.list(choice.rows).rows, groups },
            table,
        )
    }
}
