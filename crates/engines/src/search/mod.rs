//! Bit-parallel backtracking and counting, for puzzles with up to 128 open rows.
//!
//! [`Search`] finds solutions, [`refute`] logs why there is none, and a [`Counter`] counts them
//! as a fixed list of pieces. All three cut their work into independent pieces, and leave threads
//! to the caller.
//!
//! ```
//! use nq_sat_board::{Puzzle, Stop};
//! use nq_sat_engines::search::{Counter, VectorPath};
//!
//! let puzzle = Puzzle::empty(8)?;
//! let counter = Counter::new(puzzle.classic().unwrap(), false)?;
//! let piece = |i| counter.count(i, VectorPath::best(), &Stop::default());
//! assert_eq!((0..counter.pieces()).map(piece).sum::<Result<u128, _>>()?, 92);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backtrack;
mod count;
mod dice;
mod general;
mod limit;
mod refute;
mod vector;

pub use backtrack::{Event, Search, Work};
pub use count::{Counter, Image, LineSets, MAX_ROWS_OF_A_FIXED_CUT, Outline, spread};
pub use general::{
    Counted, Explorer, Piece, Repair, Tally, TooWide, dense_counts, symmetric_count,
};
pub use limit::{MAX_OPEN_ROWS, TooManyRows, open_squares};
pub use refute::{Lemma, refute};
pub use vector::VectorPath;
