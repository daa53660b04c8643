//! N-queens puzzles, their symmetries, and the verifier that every answer must pass.
//!
//! A [`Puzzle`] is a size, given queens and blocked squares. An engine or a file claims a
//! [`Placement`], and only [`verify`] turns that into a [`Solution`]. Rows and columns count from
//! 0 in code and from 1 when they are displayed.
//!
//! ```
//! use nq_sat_board::{Placement, Puzzle, Square, verify};
//!
//! let puzzle = Puzzle::new(4, vec![Square::new(0, 1)], vec![])?;
//! assert!(verify(&puzzle, &Placement::from_columns([1, 3, 0, 2])).is_ok());
//!
//! let fault = verify(&puzzle, &Placement::from_columns([1, 2, 0, 3])).unwrap_err();
//! assert_eq!(fault.to_string(), "the queens on 1,2 and 2,3 attack each other along a diagonal");
//! # Ok::<(), nq_sat_board::PuzzleError>(())
//! ```

mod crowd;
mod cubes;
mod fault;
mod memory;
mod open;
mod placement;
mod puzzle;
mod solution;
mod square;
mod stop;
mod symmetry;

pub use crowd::Crowd;
pub use fault::{Fault, faults};
pub use memory::OutOfMemory;
pub use open::OpenSquares;
pub use placement::Placement;
pub use puzzle::{MAX_N, MAX_N_WITH_DIAGONALS, Puzzle, PuzzleError};
pub use solution::{Solution, verify};
pub use square::{Col, Direction, Row, Square};
pub use stop::{Stop, Stopped};
pub use symmetry::{Group, Symmetry};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {cubes::Cube, cubes::Cubes, memory::ensure_memory, open::Reduction};
