//! The second step: for each set of even columns and each set of odd ones, how many pairs from the two
//! lists of a colour share no diagonal. Such placements are *partners*.
//!
//! The stored list becomes a [`Tree`], whose splits keep most pairs from ever meeting. The streamed one
//! goes down it in `walk`, and meets 512 stored placements at a time in a `leaf`. Where partners are few,
//! `sparse` takes them one by one. Where they are many, `dense` counts them by bytes.

mod dense;
mod leaf;
mod sieve;
mod sparse;
mod split;
mod table;
mod tree;
mod walk;

pub(super) use split::Crowding;
pub(super) use table::Table;
pub(in crate::count) use tree::Grain;
pub(super) use tree::Tree;
pub(super) use walk::{Joiner, Streamed};
