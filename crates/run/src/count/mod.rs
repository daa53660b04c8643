//! How many solutions: in all, in pieces for shards and journals, and square by square.

mod all;
mod burnside;
#[cfg(any(feature = "gpu", test))]
mod checked;
mod classic;
#[cfg(feature = "gpu")]
mod gpu;
mod other_rules;
mod progress;
mod shifts;
mod squares;
mod table;
mod tallies;
mod total;

pub use all::count;
pub use squares::{PerSquare, count_per_square};
pub(crate) use table::Sum;
pub use total::Count;
pub(crate) use total::sum;
