//! What [`generate()`](crate::generate()) takes, and families of many puzzles.

mod diagonals;
mod family;
pub(crate) mod job;
pub(crate) mod random;
mod setter;
mod unique;

pub use family::Family;
pub use job::{Kind, Wanted, new_seed};
