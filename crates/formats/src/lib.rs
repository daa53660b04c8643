//! Reads n-queens puzzles as people write them, and draws boards.
//!
//! [`load_text`] turns a file's bytes into text, [`read_puzzle`] recognises its [`Form`], and a
//! [`Printer`] writes boards in a [`Format`].
//!
//! ```
//! use nq_sat_formats::{Format, Printer, ReadOptions, read_puzzle};
//!
//! let puzzle = read_puzzle("[2, _, _, _]", &ReadOptions::default())?.value;
//! let mut text = Vec::new();
//! Printer::new(Format::FEN, &puzzle)?.print_puzzle(&mut text)?;
//! assert_eq!(text, b"1Q2/4/4/4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod read;
mod text;

pub use draw::{CannotDraw, Format, Printer};
pub use read::{
    Base, Diagonals, Form, Notation, ReadError, ReadErrorKind, ReadOptions, Reading, read_boards,
    read_puzzle, read_square,
};
pub use text::{load_text, load_text_until};
