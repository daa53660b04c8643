//! Puzzles as a page to play on, which prints as a booklet.

mod booklet;
mod data;
mod page;
mod worked;

pub use page::{check_page, write_page};
