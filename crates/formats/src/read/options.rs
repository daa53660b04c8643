//! What the user says about a file.

use super::{Base, Diagonals, Form};

/// What the user said about a file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size. A file that shows another is an error.
    pub n: Option<u32>,
    /// The form, instead of recognising it.
    pub form: Option<Form>,
    /// Where lists and `row,col` squares start. Without it, lists that could be either are refused.
    pub base: Option<Base>,
    /// Needed by a file that lists diagonals, and an error with any other.
    pub diagonals: Option<Diagonals>,
}
