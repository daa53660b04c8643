//! Takes a streamed list down a tree.

use std::ops::Range;

use nq_sat_board::{Stop, Stopped};

use super::dense::Dense;
use super::leaf::{Leaf, WORDS};
use super::sieve::Sieve;
use super::sparse::{Passes, Sparse};
use super::table::{Band, Table};
use super::tree::{Step, Tree};
use crate::count::colours::colour::Colour;
use crate::count::colours::placement::{Placement, TOP_BYTE, bytes_for};
use crate::vector::{Kernel, Simd, VectorPath};

/// The most rows of a band. Fewer would keep it in a smaller cache, but each leaf is loaded for each band.
const ROWS_AT_ONCE: usize = 256;

/// A list that is to meet a tree.
pub(in crate::count::colours) struct Streamed<'a> {
    pub(in crate::count::colours) colour: &'a Colour,
    /// The row of each queen.
    pub(in crate::count::colours) rows: &'a [usize],
    /// The placements for each row of the table.
    pub(in crate::count::colours) groups: Vec<&'a [Placement]>,
}

/// What all the joins of a piece share.
pub(in crate::count::colours) struct Joiner<'a> {
    path: VectorPath,
    stop: &'a Stop,
    sieve: Sieve,
    passes: Box<Passes>,
    /// The streamed placements that reach each depth of the tree, one depth after another.
    stack: Vec<Placement>,
}

impl<'a> Joiner<'a> {
    pub(in crate::count::colours) fn new(path: VectorPath, stop: &'a Stop) -> Self {
        Self { path, stop, sieve: Sieve::default(), passes: Box::default(), stack: Vec::new() }
    }

    /// Fills a table anew.
    pub(in crate::count::colours) fn join(
        &mut self,
        tree: &Tree,
        streamed: &Streamed,
        table: &mut Table,
    ) -> Result<(), Stopped> {
        let all_rows = streamed.groups.len();
        table.reset(all_rows, tree.width);
        let most_rows = if bytes_for(streamed.rows.len()) < 8 { ROWS_AT_ONCE } else { 1 };
        let rows = all_rows.div_ceil(all_rows.div_ceil(most_rows).max(1)).max(1);
        for (groups, mut band) in streamed.groups.chunks(rows).zip(table.bands(rows)) {
            let count = self.fill_stack(groups);
            self.down(&tree.steps, 0..count, streamed, &mut band)?;
        }
        Ok(())
    }

    /// Returns how many placements the groups have.
    fn fill_stack(&mut self, groups: &[&[Placement]]) -> usize {
        self.make_room(groups.iter().map(|group| group.len()).sum());
        (0..).zip(groups).fold(0, |count, (row, group)| {
            self.stack[count..]
                .iter_mut()
                .zip(*group)
                .for_each(|(slot, it)| *slot = it | row << TOP_BYTE);
            count + group.len()
        })
    }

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
        while let Some(step) = steps.split_off_first().filter(|_| !top.is_empty()) {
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
                    self.sieve
                        .run(self.path, Dense { streamed: &self.stack[top.clone()], cols, band });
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
        let (flag, registers, mut count) =
            (simd.splat(self.flag), self.all.chunks_exact(S::WORDS), 0);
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
