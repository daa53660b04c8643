//! Queens on some rows of a quarter, of which no two attack each other, in one word.
//!
//! From the low end the word has a hexadecimal digit for each queen's column, so that a byte names
//! two queens. From bit 55 downwards it has a *flag* for each crowded diagonal that a queen holds, as
//! far as there is room. The top byte is free, unless there are more than 14 queens.

use super::lines::Lines;

/// A kernel takes lists of these as plain words, which is what vectors load.
pub(super) type Placement = u64;

/// The first bit of the top byte.
pub(super) const TOP_BYTE: u32 = 56;

pub(super) const MOST_FLAGS: usize = 32;

/// The bytes that the columns of so many queens take.
pub(super) fn bytes_for(queens: usize) -> usize {
    queens.div_ceil(2).max(1)
}

/// How many diagonals have a flag beside so many queens.
pub(super) fn flags_beside(queens: usize) -> usize {
    (TOP_BYTE as usize).saturating_sub(8 * bytes_for(queens)).min(MOST_FLAGS)
}

#[inline(always)]
pub(super) fn flag(diagonal: usize) -> Placement {
    1 << (TOP_BYTE as usize - 1 - diagonal)
}

/// The part of a placement that says where one of its queens stands.
pub(super) fn queen_in(queen: usize, col: usize) -> Placement {
    (col as u64) << (4 * queen)
}

#[inline(always)]
pub(super) fn col_of(placement: Placement, queen: usize) -> usize {
    (placement >> (4 * queen) & 15) as usize
}

#[inline(always)]
pub(super) fn cols_of(placement: Placement, queens: usize) -> Lines {
    (0..queens).fold(Lines::default(), |cols, queen| cols.with(col_of(placement, queen)))
}
