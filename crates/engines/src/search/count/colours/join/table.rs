//! What a join gives: a count for each two sets of columns, in rows that are padded to whole vectors.

use crate::search::count::colours::placement::{Placement, TOP_BYTE};

/// So many cells of a row can be added to at once.
pub(super) const LANES: usize = 32;

/// The placements of one colour. A row is a set of streamed columns, and a column a set of stored ones. A cell
/// that would overflow stays at `u32::MAX`.
#[derive(Default)]
pub(in crate::search::count::colours) struct Table {
    cells: Vec<u32>,
    width: usize,
}

/// Some rows of a table, whose placements are streamed together. Each has its row in its top byte.
pub(super) struct Band<'a> {
    pub(super) cells: &'a mut [u32],
    pub(super) width: usize,
}

impl Table {
    pub(super) fn reset(&mut self, rows: usize, cols: usize) {
        self.width = cols.max(1).next_multiple_of(LANES);
        self.cells.clear();
        self.cells.resize(rows * self.width, 0);
    }

    pub(super) fn bands(&mut self, rows: usize) -> impl Iterator<Item = Band<'_>> {
        let width = self.width;
        self.cells.chunks_mut(rows * width).map(move |cells| Band { cells, width })
    }

    pub(in crate::search::count::colours) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.cells.chunks_exact(self.width)
    }
}

/// The row of a placement within its band. One that needs all eight bytes has a band to itself.
#[inline(always)]
pub(super) fn row_of<const BYTES: usize>(placement: Placement) -> usize {
    if BYTES == 8 { 0 } else { (placement >> TOP_BYTE) as usize }
}
