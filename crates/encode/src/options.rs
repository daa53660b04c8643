//! The choices that shape a formula.

use crate::{Amo, Projection};

/// How to encode. The default is the textbook formula on small boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The at-most-one encoding, or `None` to choose by the size of the formula.
    pub amo: Option<Amo>,
    /// Number only the squares that are still open.
    pub compact: bool,
    /// Drop some mirror images and rotations, and keep a solution of every class.
    pub break_symmetry: bool,
    /// The lines for model counters, or `None` for those that no counter misreads.
    pub projection: Option<Projection>,
}

impl Options {
    /// The plain numbering with this encoding.
    pub fn with_amo(amo: Option<Amo>) -> Self {
        Self { amo, ..Self::default() }
    }
}
