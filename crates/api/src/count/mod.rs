//! What [`count()`](crate::count()) gives, long counts in shards and journals, and counts for each square.

mod sizes;
mod squares;

pub use nq_sat_run::{Count, Device, Merged, PerSquare, Pieces, Shard, merge, merge_from};
pub use sizes::{check_size, count_size};
pub use squares::{PerSquareFormat, PerSquareReport, count_per_square};
