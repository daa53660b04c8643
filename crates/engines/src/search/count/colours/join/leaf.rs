//! Up to 512 stored placements, turned on their side: a bit for each, in one cache line for each diagonal.
//! One AND then tests them all. Bits that stand for no placement are 0 throughout, so they are never partners.

use crate::search::count::colours::colour::Colour;
use crate::search::count::colours::lines::SIDE;
use crate::search::count::colours::placement::{Placement, col_of};

/// The placements of a leaf.
pub(super) const LEAF: usize = 64 * WORDS;
pub(super) const WORDS: usize = 8;

/// A bit for each placement of a leaf.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Bits(pub(super) [u64; WORDS]);

impl Bits {
    #[inline(always)]
    pub(super) fn zip(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = *self;
        for word in 0..WORDS {
            result.0[word] = operation(self.0[word], other.0[word]);
        }
        result
    }
}

pub(super) struct Leaf {
    /// For each shared diagonal, those that leave it free. Last come all of them.
    pub(super) free: Box<[Bits]>,
}

impl Leaf {
    /// The placements have their queens on these rows. Each unit starts at a multiple of `unit_size`.
    pub(super) fn new(
        colour: &Colour,
        rows: &[usize],
        units: &[&[Placement]],
        unit_size: usize,
    ) -> Self {
        let (mut all, mut on_spot) = (Bits::default(), vec![[Bits::default(); SIDE]; rows.len()]);
        for (first, unit) in (0..).step_by(unit_size).zip(units) {
            for (bit, &placement) in (first..).zip(*unit) {
                let (word, bit) = (bit / 64 % WORDS, 1 << (bit % 64));
                all.0[word] |= bit;
                for (queen, on_col) in on_spot.iter_mut().enumerate() {
                    on_col[col_of(placement, queen)].0[word] |= bit;
                }
            }
        }
        let mut free = vec![all; colour.shared + 1];
        for (&row, on_col) in rows.iter().zip(&on_spot) {
            for col in colour.stored.quarter.open.0[row].iter() {
                for diagonal in colour.stored.diagonals[row][col].map(usize::from) {
                    free[diagonal] = free[diagonal].zip(&on_col[col], |free, held| free & !held);
                }
            }
        }
        free[colour.shared] = all;
        Self { free: free.into() }
    }
}
