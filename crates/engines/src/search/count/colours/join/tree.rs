//! A stored list, split on a crowded diagonal into those that hold it and the rest, again and again. A
//! streamed placement that holds the diagonal too need never meet the first kind.
//!
//! The tree is one array of steps, and each stored placement is in exactly one leaf. A *unit* is what a
//! leaf is read by, a bit or a byte. Its placements have one set of columns, and no split parts them.

use nq_sat_board::{Stop, Stopped};

use super::dense::ByteCols;
use super::leaf::{LEAF, Leaf};
use super::split::{Crowding, Run};
use super::table::LANES;
use crate::search::count::colours::colour::Colour;
use crate::search::count::colours::lines::Lines;
use crate::search::count::colours::list::List;
use crate::search::count::colours::placement::{Placement, cols_of};

/// How the leaves of a tree are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search::count) enum Grain {
    /// Bit by bit, so any placements can share a leaf, and the tree splits best.
    Sparse,
    /// Byte by byte, so eight placements on one set of columns must stay together.
    Dense,
    /// Byte by byte without any split, for lists that are too short to gain by one.
    Flat,
}

impl Grain {
    /// For a list on so many sets of columns, whose pairs have so many clashes on average. The bounds are
    /// where the times cross, on empty boards from n = 16 to 26.
    pub(in crate::search::count::colours) fn fastest(
        list: &List,
        sets: usize,
        clashes: impl FnOnce() -> f32,
    ) -> Self {
        match list.placements.len() {
            length if length >= 8 * LEAF && clashes() >= 4.6 => Self::Sparse,
            length if length >= 40 * sets => Self::Dense,
            _ => Self::Flat,
        }
    }

    /// The placements that are read as one.
    fn unit(self) -> usize {
        if self == Self::Sparse { 1 } else { 8 }
    }
}

pub(in crate::search::count::colours) struct Tree {
    /// Depth first, and at each split those that hold its diagonal first.
    pub(super) steps: Vec<Step>,
    /// The columns of its table.
    pub(super) width: usize,
}

/// A leaf comes with the column of the table for each of its units.
pub(super) enum Step {
    /// The next so many steps are for stored placements that hold the diagonal of this flag.
    Holding {
        flag: Placement,
        steps: usize,
    },
    Sparse(Leaf, Box<[u16; LEAF]>),
    Dense(Leaf, ByteCols),
}

impl Tree {
    /// `cols` has the set for each column of the table, and the list no placement on another. `crowding`
    /// is that of the lists that will be streamed.
    pub(in crate::search::count::colours) fn new<'a>(
        colour: &Colour,
        mut list: List,
        cols: &[Lines],
        grain: Grain,
        crowding: impl FnOnce() -> &'a Crowding,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut table_cols = vec![0; 1 << colour.stored.quarter.cols.len()];
        (0..).zip(cols).for_each(|(col, set)| table_cols[set.index()] = col);
        let rows = list.rows.clone();
        let mut builder =
            Builder { colour, rows: &rows, table_cols, grain, stop, steps: Vec::new() };
        match grain {
            Grain::Sparse => builder.add(vec![&mut list.placements[..]], 0, crowding())?,
            Grain::Dense => builder.add(list.groups_mut(), 0, crowding())?,
            Grain::Flat => builder.add_in_lanes(&list, cols),
        }
        Ok(Self { steps: builder.steps, width: cols.len() })
    }
}

struct Builder<'a> {
    colour: &'a Colour,
    rows: &'a [usize],
    /// The column of the table for each set of columns.
    table_cols: Vec<u16>,
    grain: Grain,
    stop: &'a Stop,
    steps: Vec<Step>,
}

impl Builder<'_> {
    /// Adds the steps for some placements that all have the flags of `held`.
    fn add(
        &mut self,
        mut runs: Vec<Run>,
        held: Placement,
        crowding: &Crowding,
    ) -> Result<(), Stopped> {
        while let Some((holders, flag)) = crowding.split(&mut runs, self.grain.unit(), held) {
            self.stop.check()?;
            let place = self.steps.len();
            self.steps.push(Step::Holding { flag, steps: 0 });
            self.add(holders, held | flag, crowding)?;
            self.steps[place] = Step::Holding { flag, steps: self.steps.len() - place - 1 };
        }
        let mut units = runs.iter().flat_map(|run| run.chunks(self.grain.unit())).peekable();
        while units.peek().is_some() {
            self.stop.check()?;
            let leaf = self.leaf(&Vec::from_iter(units.by_ref().take(LEAF / self.grain.unit())));
            self.steps.push(leaf);
        }
        Ok(())
    }

    /// Adds leaves that give each of `LANES` neighbouring columns of the table a byte in each half.
    fn add_in_lanes(&mut self, list: &List, cols: &[Lines]) {
        let groups: Vec<_> = cols.iter().map(|&cols| list.on(cols)).collect();
        for (first_col, lanes) in (0..).step_by(LANES).zip(groups.chunks(LANES)) {
            let longest = lanes.iter().map(|group| group.len()).max().unwrap_or(0);
            for done in (0..longest.div_ceil(8)).step_by(2) {
                let bytes: [_; 2 * LANES] = std::array::from_fn(|byte| {
                    let group = lanes.get(byte % LANES).copied().unwrap_or_default();
                    group.chunks(8).nth(done + byte / LANES).unwrap_or_default()
                });
                let leaf = Leaf::new(self.colour, self.rows, &bytes, 8);
                self.steps.push(Step::Dense(leaf, ByteCols::Lanes(first_col)));
            }
        }
    }

    fn leaf(&self, units: &[&[Placement]]) -> Step {
        let leaf = Leaf::new(self.colour, self.rows, units, self.grain.unit());
        match self.grain {
            Grain::Sparse => Step::Sparse(leaf, self.cols(units)),
            Grain::Dense | Grain::Flat => Step::Dense(leaf, ByteCols::Any(self.cols(units))),
        }
    }

    fn cols<const UNITS: usize>(&self, units: &[&[Placement]]) -> Box<[u16; UNITS]> {
        let col = |unit: &&[Placement]| self.table_cols[cols_of(unit[0], self.rows.len()).index()];
        Box::new(std::array::from_fn(|unit| units.get(unit).map_or(0, col)))
    }
}
