//! Queens puzzles, their rules and symmetries, and the verifiers that every answer must pass.
//!
//! A [`Puzzle`] is [`Rules`] and a [`Setup`], and only [`Puzzle::verify`] turns queens into a [`Solution`].
//! Engines see a classic puzzle as its [`OpenSquares`], and any other as a [`System`] of constraints.
//! Neither shares code with a verifier. Rows and columns count from 0 in code, and from 1 when they are displayed.
//!
//! ```
//! use nq_sat_board::{Puzzle, Rules, Setup, Square};
//!
//! let puzzle = Puzzle::under(Rules::DOMINATE, Setup::empty(3))?;
//! assert!(puzzle.verify(&[Square::new(1, 1)]).is_ok());
//!
//! let fault = puzzle.verify(&[Square::new(0, 0)]).unwrap_err();
//! assert_eq!(fault.to_string(), "no queen attacks 2,3");
//! # Ok::<(), nq_sat_board::PuzzleError>(())
//! ```

mod bits;
mod classic;
mod constraint;
mod crowd;
mod error;
mod fault;
mod group;
mod memory;
mod naming;
mod notation;
mod open;
mod pieces;
mod puzzle;
mod regions;
mod regions_crowd;
mod rules;
mod setup;
mod shape;
mod solution;
mod square;
mod stop;
mod symmetry;
mod system;

pub use bits::{BitSet, Member};
pub use constraint::{Constraint, Label};
pub use crowd::Crowd;
pub use error::PuzzleError;
pub use fault::Fault;
pub use group::Group;
pub use memory::{OutOfMemory, ensure_memory};
pub use naming::{Naming, Plain};
pub use notation::{Base, InNotation, Notation};
pub use open::{OpenSquares, Reduction};
pub use pieces::Piece;
pub use puzzle::{Classic, MAX_N, MAX_N_WITH_DIAGONALS, Puzzle};
pub use regions::Regions;
pub use rules::{Known, Rules, staircase};
pub use setup::Setup;
pub use shape::Shape;
pub use solution::Solution;
pub use square::{Col, Direction, Row, Square};
pub use stop::{Stop, Stopped};
pub use symmetry::Symmetry;
pub use system::System;
