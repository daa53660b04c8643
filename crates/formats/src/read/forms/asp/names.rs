//! The predicates that mean something here.

pub(super) const QUEEN: [&str; 3] = ["queen", "queens", "q"];
pub(super) const BLOCK: [&str; 2] = ["block", "blocked"];
pub(super) const SIZE: [&str; 4] = ["board", "size", "n", "dim"];
pub(super) const LINES: [&str; 4] = ["num", "row", "col", "column"];
