//! All the lists of one colour that a piece needs, ready to be joined.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use nq_sat_board::{Stop, Stopped};

use super::colour::{Colour, Side};
use super::colouring::Parts;
use super::join::{Crowding, Grain, Joiner, Streamed, Table, Tree};
use super::lines::Lines;
use super::list::List;
use super::placement::{Placement, flags_beside};
use super::plan::RowChoice;

type ByBlackRows<T> = BTreeMap<Lines, T>;

pub(super) struct Stock<'a> {
    colour: &'a Colour,
    streamed: ByBlackRows<List>,
    stored: ByBlackRows<Tree>,
}

/// The sets of columns that one side's queens can have.
fn own_cols(side: &Side, needed: &Parts<Vec<Lines>>) -> Vec<Lines> {
    needed[side.quarter.col_part].iter().map(|&black| side.quarter.own_cols(black)).collect()
}

fn lists(
    side: &Side,
    needed: &Parts<Vec<Lines>>,
    flags: usize,
    stop: &Stop,
) -> Result<ByBlackRows<List>, Stopped> {
    let cols = own_cols(side, needed);
    let list = |black| List::new(side, side.quarter.own_rows(black), &cols, flags, stop);
    needed[side.quarter.row_part].iter().map(|&black| Ok((black, list(black)?))).collect()
}

impl<'a> Stock<'a> {
    /// Without a grain, each tree gets the fastest.
    pub(super) fn new(
        colour: &'a Colour,
        needed: &Parts<Vec<Lines>>,
        grain: Option<Grain>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let queens = colour.quarters().map(|it| it.own_rows(needed[it.row_part][0]).len());
        let flags = flags_beside(queens[0].max(queens[1])).min(colour.shared);
        let streamed = lists(&colour.streamed, needed, flags, stop)?;
        let placements: Vec<_> = streamed.values().map(|list| &list.placements[..]).collect();
        let crowding = LazyCell::new(|| Crowding::of(&placements, flags));

        let (cols, mut stored) = (own_cols(&colour.stored, needed), BTreeMap::new());
        for (rows, list) in lists(&colour.stored, needed, flags, stop)? {
            let clashes = || crowding.clashes(&list.placements);
            let grain = grain.unwrap_or_else(|| Grain::fastest(&list, cols.len(), clashes));
            stored.insert(rows, Tree::new(colour, list, &cols, grain, || &crowding, stop)?);
        }
        Ok(Self { colour, streamed, stored })
    }

    fn list(&self, rows: Parts<Lines>) -> &List {
        &self.streamed[&rows[self.colour.streamed.quarter.row_part]]
    }

    /// The streamed placements for these black rows, by their black columns.
    pub(super) fn groups<'b>(&'b self, rows: Parts<Lines>) -> impl Fn(Lines) -> &'b [Placement] {
        let list = self.list(rows);
        move |cols| list.on(self.colour.streamed.quarter.own_cols(cols))
    }

    /// Fills the table of one choice of rows.
    pub(super) fn join(
        &self,
        choice: &RowChoice,
        joiner: &mut Joiner,
        table: &mut Table,
    ) -> Result<(), Stopped> {
        let tree = &self.stored[&choice.rows[self.colour.stored.quarter.row_part]];
        let (list, on) = (self.list(choice.rows), self.groups(choice.rows));
        let groups = choice.streamed_cols.iter().map(|&(cols, _)| on(cols)).collect();
        joiner.join(tree, &Streamed { colour: self.colour, rows: &list.rows, groups }, table)
    }
}
