//! Counts the partners in a leaf by bytes, where they are too many to take one by one.
//!
//! The eight stored placements of a byte have one set of columns, and so one column of the table. The
//! ones in each byte are summed in vector registers, then in 16 bits, and reach the table only when the
//! streamed placements move on to another row of it, or those sums could overflow.

use super::leaf::{LEAF, WORDS};
use super::sieve::{SieveKernel, Tables};
use super::table::{Band, LANES, row_of};
use crate::search::count::colours::placement::Placement;
use crate::search::vector::Simd;

pub(super) const BYTES_OF_A_LEAF: usize = LEAF / 8;

/// A byte takes so many additions of up to eight, and two bytes so many of those sums.
const RUN: usize = 31;
const RUNS: usize = 256;

/// The column of the table for each byte of a leaf.
pub(super) enum ByteCols {
    Any(Box<[u16; BYTES_OF_A_LEAF]>),
    /// Each half of the leaf has the columns from this one on, so that vectors add them to the table.
    Lanes(usize),
}

impl ByteCols {
    #[inline(always)]
    fn add(&self, sums: &[u16; BYTES_OF_A_LEAF], row: &mut [u32]) {
        match self {
            Self::Any(cols) => {
                for (&col, &sum) in cols.iter().zip(sums) {
                    row[usize::from(col)] = row[usize::from(col)].saturating_add(sum.into());
                }
            }
            Self::Lanes(first) => {
                for (lane, cell) in row[*first..][..LANES].iter_mut().enumerate() {
                    let sum = u32::from(sums[lane]) + u32::from(sums[LANES + lane]);
                    *cell = cell.saturating_add(sum);
                }
            }
        }
    }
}

pub(super) struct Dense<'a, 'b> {
    pub(super) streamed: &'a [Placement],
    pub(super) cols: &'a ByteCols,
    pub(super) band: &'a mut Band<'b>,
}

impl SieveKernel for Dense<'_, '_> {
    #[inline(always)]
    fn run<S: Simd, const BYTES: usize>(self, simd: S, tables: Tables<BYTES>) {
        let (mut streamed, width) = (self.streamed, self.band.width);
        while let Some(&first) = streamed.first() {
            let (row, mut sums) = (row_of::<BYTES>(first), [0u16; BYTES_OF_A_LEAF]);
            for _ in 0..RUNS {
                let taken = add_run(simd, tables, streamed, row, &mut sums);
                streamed = &streamed[taken..];
                if taken < RUN {
                    break;
                }
            }
            self.cols.add(&sums, &mut self.band.cells[row * width..][..width]);
        }
    }
}

/// Adds the partners of the next few placements of a row, and returns how many those were.
#[inline(always)]
fn add_run<S: Simd, const BYTES: usize>(
    simd: S,
    tables: Tables<BYTES>,
    streamed: &[Placement],
    row: usize,
    sums: &mut [u16; BYTES_OF_A_LEAF],
) -> usize {
    let (mut registers, mut taken) = ([simd.splat(0); WORDS], 0);
    for &placement in &streamed[..streamed.len().min(RUN)] {
        if row_of::<BYTES>(placement) != row {
            break;
        }
        for (register, sum) in registers[..WORDS / S::WORDS].iter_mut().enumerate() {
            *sum = simd.add_ones(*sum, tables.partners(simd, placement, register * S::WORDS));
        }
        taken += 1;
    }
    let (mut words, mut bytes) = ([0; WORDS], [0; BYTES_OF_A_LEAF]);
    for (words, register) in words.chunks_mut(S::WORDS).zip(registers) {
        simd.store(register, words);
    }
    for (bytes, word) in bytes.chunks_mut(8).zip(words) {
        bytes.copy_from_slice(&word.to_le_bytes());
    }
    for byte in 0..BYTES_OF_A_LEAF {
        sums[byte] += u16::from(bytes[byte]);
    }
    taken
}
