//! Tests one streamed placement against a whole leaf, with an AND for every two of its queens.
//!
//! A byte of a placement names two queens. For each byte a table holds, under each of its values, the
//! stored placements that leave the four diagonals of those queens free. The partners are the AND of one
//! entry from each table. The tables are made anew for each leaf, and serve all the placements that reach it.

use super::leaf::{Bits, Leaf};
use crate::search::count::colours::colour::Colour;
use crate::search::count::colours::lines::SIDE;
use crate::search::count::colours::placement::{Placement, bytes_for};
use crate::search::vector::{Kernel, Simd, VectorPath};

/// A table has an entry for each byte. The spare ones keep the tables from the same sets of a cache.
const ENTRIES: usize = 256 + 4;

/// For each byte of a streamed placement, the placements of one leaf that its two queens leave alone.
#[derive(Default)]
pub(super) struct Sieve {
    /// How many the streamed placements use.
    bytes: usize,
    tables: Vec<[Bits; ENTRIES]>,
}

impl Sieve {
    /// For streamed placements that have their queens on these rows.
    #[inline(always)]
    pub(super) fn load(&mut self, leaf: &Leaf, colour: &Colour, rows: &[usize]) {
        let (quarter, diagonals) = (&colour.streamed.quarter, &colour.streamed.diagonals);
        self.bytes = bytes_for(rows.len());
        while self.tables.len() < self.bytes {
            self.tables.push([Bits::default(); ENTRIES]);
        }
        self.tables[0][0] = leaf.free[colour.shared];
        for (table, rows) in self.tables.iter_mut().zip(rows.chunks(2)) {
            let spared_by = |row: usize, col: usize| {
                let [falling, rising] = diagonals[row][col];
                leaf.free[usize::from(falling)].zip(&leaf.free[usize::from(rising)], |a, b| a & b)
            };
            // The entries with a second digit of 0 hold the first queen alone, so they are made last.
            for first in quarter.open.0[rows[0]].iter() {
                table[first] = spared_by(rows[0], first);
            }
            let Some(&row) = rows.get(1) else { break };
            for second in (0..quarter.cols.len()).rev() {
                let spared = spared_by(row, second);
                for first in 0..quarter.cols.len() {
                    table[(SIDE * second + first) % 256] =
                        table[first % SIDE].zip(&spared, |a, b| a & b);
                }
            }
        }
    }

    /// Runs a kernel on the leaf that is loaded.
    pub(super) fn run(&self, path: VectorPath, kernel: impl SieveKernel) {
        match self.bytes {
            1 => self.run_on::<1>(path, kernel),
            2 => self.run_on::<2>(path, kernel),
            3 => self.run_on::<3>(path, kernel),
            4 => self.run_on::<4>(path, kernel),
            5 => self.run_on::<5>(path, kernel),
            6 => self.run_on::<6>(path, kernel),
            7 => self.run_on::<7>(path, kernel),
            _ => self.run_on::<8>(path, kernel),
        }
    }

    fn run_on<const BYTES: usize>(&self, path: VectorPath, kernel: impl SieveKernel) {
        struct Loaded<'a, K, const BYTES: usize>(K, Tables<'a, BYTES>);
        impl<K: SieveKernel, const BYTES: usize> Kernel for Loaded<'_, K, BYTES> {
            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                self.0.run(simd, self.1);
            }
        }
        let tables = self.tables.first_chunk().expect("a leaf is loaded");
        path.run(Loaded(kernel, Tables::<BYTES>(tables)));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tables<'a, const BYTES: usize>(&'a [[Bits; ENTRIES]; BYTES]);

impl<const BYTES: usize> Tables<'_, BYTES> {
    /// The stored placements that share no diagonal with this one: a register of them, from this word on.
    #[inline(always)]
    pub(super) fn partners<S: Simd>(
        self,
        simd: S,
        placement: Placement,
        word: usize,
    ) -> S::Register {
        let mut partners = simd.splat(u64::MAX);
        for byte in 0..BYTES {
            let entry = &self.0[byte][usize::from(placement.to_le_bytes()[byte])];
            partners = simd.and(partners, simd.load(&entry.0[word..]));
        }
        partners
    }
}

/// Work on a leaf, which is compiled for each length of the streamed placements.
pub(super) trait SieveKernel {
    fn run<S: Simd, const BYTES: usize>(self, simd: S, tables: Tables<BYTES>);
}
