//! The choices that shape a formula.

use nq_sat_board::Notation;

use crate::{Amo, Card, Projection};

/// How to encode. The default is the textbook formula on small boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EncodeOptions {
    /// The at-most-one encoding, or `None` to choose by the size of the formula.
    pub amo: Option<Amo>,
    /// Number only the squares that are still open.
    pub compact: bool,
    /// Drop some mirror images and rotations, and keep a solution of every symmetry class.
    pub break_symmetry: bool,
    /// The lines for model counters, or `None` for those that no counter misreads.
    pub projection: Option<Projection>,
    /// The encoding of counts above one, or `None` for the one that suits the size.
    pub card: Option<Card>,
    /// Say in comments which square each variable is, and which rule each group of clauses states.
    pub annotate: bool,
    /// How the puzzle's own squares were written. Comments then name squares as a trace does.
    pub notation: Notation,
}
