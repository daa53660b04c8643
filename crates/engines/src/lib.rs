//! The algorithms that find and count solutions. They verify nothing and start no thread: `nq-sat-run` does both.

pub mod local;
pub mod search;
pub mod textbook;
