//! Turns what a SAT solver printed back into verified boards.
//!
//! [`Transcript::parse`] reads MiniSat's result file and the competition's `s` and `v` lines.
//! A [`Decoder`] maps each [`Model`] to squares and verifies them against the puzzle.
//!
//! ```
//! use nq_sat_board::Puzzle;
//! use nq_sat_decode::{Decoder, Transcript};
//! use nq_sat_encode::Numbering;
//!
//! let Transcript::Models(models) = Transcript::parse("SAT\n2 8 9 15 0\n")? else {
//!     panic!("the solver found a model");
//! };
//! let puzzle = Puzzle::empty(4)?;
//! let solution = Decoder::new(&puzzle, &Numbering::new(&puzzle, false)?).read(&models[0])?;
//! assert!(solution.queens().map(|queen| queen.col.0).eq([1, 3, 0, 2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decoder;
mod error;
mod model;
mod transcript;

pub use decoder::Decoder;
pub use error::DecodeError;
pub use model::Model;
pub use transcript::{Answer, Transcript};
