//! The algorithms of the textbooks, written to be read. Each is one file, and the searches tell a
//! watcher of every step. None is tuned: the fast engines are in `search`.
//!
//! ```
//! use std::ops::ControlFlow::{Break, Continue};
//!
//! use nq_sat_board::{Puzzle, Square};
//! use nq_sat_engines::textbook::{BoardStep, BoardWatcher, Flow, backtrack};
//!
//! struct Placements(u32);
//!
//! impl BoardWatcher for Placements {
//!     fn step(&mut self, step: BoardStep) -> Flow {
//!         self.0 += u32::from(matches!(step, BoardStep::Place(_)));
//!         Continue(())
//!     }
//!
//!     fn solution(&mut self, _: &[Square]) -> Flow {
//!         Break(())
//!     }
//! }
//!
//! let mut placements = Placements(0);
//! assert!(backtrack(Puzzle::empty(8)?.classic().unwrap(), &mut placements).is_break());
//! assert_eq!(placements.0, 113);
//! # Ok::<(), nq_sat_board::PuzzleError>(())
//! ```

mod backtrack;
mod cdcl;
mod dp;
mod dpll;
mod forward;
mod solver;
mod watcher;

pub use backtrack::backtrack;
pub use cdcl::cdcl;
pub use dp::{Dp, MAX_LINES};
pub use dpll::dpll;
pub use forward::forward;
pub use solver::Solver;
pub use watcher::{BoardStep, BoardWatcher, Clause, Flow, SolverStep, SolverWatcher};
