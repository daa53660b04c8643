//! Logic as a player uses it, in five levels. [`Hints`](hints::Hints) takes the easiest step there is, and the highest
//! level of a puzzle is its grade. New puzzles are set by the same logic.

pub(crate) mod grid;
pub(crate) mod hints;
pub(crate) mod levels;
pub(crate) mod position;

pub(crate) mod step;
