//! The second step: for each set of even columns and each set of odd ones, how many pairs from the two
//! lists of a colour share no diagonal. Such placements are *partners*. A count spends its time here.
//!
//! The stored list becomes a [`Tree`], whose splits keep most pairs from ever meeting. The streamed one
//! goes down it on a stack: at a split, those that lack its diagonal are copied to the top, and only they
//! visit the stored holders. They keep their order, so those of one row of the table stay together.
//! At a `leaf` each meets 512 stored placements at once. Where partners are few, `sparse` takes them one by
//! one. Where they are many, `dense` counts them by bytes.

use std::ops::Range;

use nq_sat_board::{Stop, Stopped};

use super::colour::Colour;
use super::placement::{Placement, TOP_BYTE, bytes_for};
use crate::search::vector::{Kernel, Simd, VectorPath};

mod dense;
mod leaf;
mod sieve;
mod sparse;
mod split;
mod table;
mod tree;

use dense::Dense;
use leaf::{Leaf, WORDS};
use sieve::Sieve;
use sparse::{Passes, Sparse};
pub(super) use split::Crowding;
use table::Band;
pub(super) use table::Table;
pub(in crate::search::count) use tree::Grain;
use tree::Step;
pub(super) use tree::Tree;

/// The most rows of a band. Fewer would keep it in a smaller cache, but each leaf is loaded for each band.
const ROWS_AT_ONCE: usize = 256;

/// A list that is to meet a tree.
pub(super) struct Streamed<'a> {
    pub(super) colour: &'a Colour,
    /// The row of each queen.
    pub(super) rows: &'a [usize],
    /// The placements for each row of the table.
    pub(super) groups: Vec<&'a [Placement]>,
}

/// What all the joins of a piece share.
pub(super) struct Joiner<'a> {
    path: VectorPath,
    stop: &'a Stop,
    sieve: Sieve,
    passes: Box<Passes>,
    /// The streamed placements that reach each depth of the tree, one depth after another.
    stack: Vec<Placement>,
}

impl<'a> Joiner<'a> {
    pub(super) fn new(path: VectorPath, stop: &'a Stop) -> Self {
        Self { path, stop, sieve: Sieve::default(), passes: Box::default(), stack: Vec::new() }
    }

    /// Fills a table anew.
    pub(super) fn join(
        &mut self,
        tree: &Tree,
        streamed: &Streamed,
        table: &mut Table,
    ) -> Result<(), Stopped> {
        let all_rows = streamed.groups.len();
        table.reset(all_rows, tree.width);
        let most_rows = if bytes_for(streamed.rows.len()) < 8 { ROWS_AT_ONCE } else { 1 };
        // As few bands as that allows, of equal height.
        let rows = all_rows.div_ceil(all_rows.div_ceil(most_rows).max(1)).max(1);
        for (groups, mut band) in streamed.groups.chunks(rows).zip(table.bands(rows)) {
            let count = self.fill_stack(groups);
            self.down(&tree.steps, 0..count, streamed, &mut band)?;
        }
        Ok(())
    }

    /// Stacks the groups, each placement with its row in its top byte, and returns how many those are.
    fn fill_stack(&mut self, groups: &[&[Placement]]) -> usize {
        self.make_room(groups.iter().map(|group| group.len()).sum());
        let mut count = 0;
        for (row, group) in (0..).zip(groups) {
            for (slot, placement) in self.stack[count..].iter_mut().zip(*group) {
                *slot = placement | row << TOP_BYTE;
            }
            count += group.len();
        }
        count
    }

    /// `compress` may write a whole register past the last placement that it keeps.
    fn make_room(&mut self, placements: usize) {
        self.stack.resize(self.stack.len().max(placements + WORDS), 0);
    }

    /// Takes the top of the stack through some steps.
    fn down(
        &mut self,
        mut steps: &[Step],
        top: Range<usize>,
        list: &Streamed,
        band: &mut Band,
    ) -> Result<(), Stopped> {
        if top.is_empty() {
            return Ok(());
        }
        while let Some(step) = steps.split_off_first() {
            match step {
                Step::Holding { flag, steps: below } => {
                    let lacking = self.push_lacking(top.clone(), *flag);
                    self.down(steps.split_off(..*below).unwrap_or_default(), lacking, list, band)?;
                }
                Step::Sparse(leaf, cols) => {
                    self.load(leaf, list)?;
                    let (streamed, passes) = (&self.stack[top.clone()], &mut *self.passes);
                    self.sieve.run(self.path, Sparse { streamed, cols, band, passes });
                }
                Step::Dense(leaf, cols) => {
                    self.load(leaf, list)?;
                    let streamed = &self.stack[top.clone()];
                    self.sieve.run(self.path, Dense { streamed, cols, band });
                }
            }
        }
        Ok(())
    }

    fn load(&mut self, leaf: &Leaf, list: &Streamed) -> Result<(), Stopped> {
        self.path.with(
            #[inline(always)]
            || self.sieve.load(leaf, list.colour, list.rows),
        );
        self.stop.check()
    }

    /// Copies those of the top of the stack that lack a flag, and returns the new top.
    fn push_lacking(&mut self, top: Range<usize>, flag: Placement) -> Range<usize> {
        self.make_room(top.end + top.len());
        let ((below, kept), mut count) = (self.stack.split_at_mut(top.end), 0);
        self.path.run(Lacking { all: &below[top.start..], flag, kept, count: &mut count });
        top.end..top.end + count
    }
}

struct Lacking<'a> {
    all: &'a [Placement],
    flag: Placement,
    kept: &'a mut [Placement],
    count: &'a mut usize,
}

impl Kernel for Lacking<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let registers = self.all.chunks_exact(S::WORDS);
        let (flag, mut count) = (simd.splat(self.flag), 0);
        for words in registers.clone() {
            let placements = simd.load(words);
            let lacks = simd.xor(simd.and(placements, flag), flag);
            count += simd.compress(lacks, placements, &mut self.kept[count..]);
        }
        for &placement in registers.remainder() {
            self.kept[count] = placement;
            count += usize::from(placement & self.flag == 0);
        }
        *self.count = count;
    }
}
