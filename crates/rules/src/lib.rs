//! Queens puzzles beyond the classic one: regions, domination, tori, pawns and rectangles.
//!
//! A [`Problem`] is [`Rules`] and a [`Setup`]. A classic one is a plain puzzle, and takes the fast
//! paths. Any other is a [`Variant`], whose rules give two things that share no code: the
//! [`Constraint`]s that engines and encoders work on, and a verifier that walks the board.
//!
//! ```
//! use nq_sat_board::Square;
//! use nq_sat_rules::{Problem, Rules, Setup};
//!
//! let problem = Problem::new(Rules::DOMINATE, Setup::empty(3))?;
//! assert!(problem.verify(vec![Square::new(1, 1)]).is_ok());
//!
//! let breach = problem.verify(vec![Square::new(0, 0)]).unwrap_err();
//! assert_eq!(breach.to_string(), "no queen attacks 2,3");
//! # Ok::<(), nq_sat_rules::ProblemError>(())
//! ```

mod board;
mod breach;
mod constraint;
mod error;
mod images;
mod lines;
mod naming;
mod problem;
mod regions;
mod sets;
mod setup;
mod shape;
mod survey;
mod system;
mod variant;

pub use board::Board;
pub use breach::Breach;
pub use constraint::{Constraint, Label};
pub use error::ProblemError;
pub use images::Images;
pub use naming::{Naming, Plain};
pub use problem::Problem;
pub use regions::Regions;
pub use sets::{Known, Rules};
pub use setup::Setup;
pub use shape::Shape;
pub use variant::Variant;

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {sets::staircase, system::System};
