//! Sets of lines, as bits.

/// A set of the open rows, or columns, of one parity.
pub(super) type Set = u16;

/// The most lines of one parity.
pub(super) const SIDE: usize = Set::BITS as usize;

pub(super) fn subsets(of: usize, size: usize) -> Vec<Set> {
    (0..1u32 << of).filter(|set| set.count_ones() as usize == size).map(|set| set as Set).collect()
}
