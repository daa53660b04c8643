//! Puzzles as a page to play on, which prints as a booklet.

mod booklet;
mod data;
mod job;
mod worked;

pub use job::{check_page, write_page};
