//! What one stage hands to the next.

use super::Case;
use super::frame::{Column, Diagonals};

/// The empty lines of a frame, with the most bishops on their crossings.
pub(super) struct Pattern<'a> {
    pub(super) case: &'a Case,
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) columns: &'a [Column],
    /// For each of those columns, the rows of its bishops.
    pub(super) bishops: &'a [u64],
    /// Whether it also stands for its image with left and right exchanged, which is not tried.
    pub(super) has_twin: bool,
}

/// Each chosen diagonal has a queen, and no refused one. The others are free.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) chosen: Diagonals,
    pub(super) refused: Diagonals,
}
