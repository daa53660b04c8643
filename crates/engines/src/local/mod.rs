//! Local search: a queen stands in every row, and queens move until none attacks another. Each
//! [`Heuristic`] is one file, and all work on one [`Board`]. None can show that there is no solution.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//!
//! use nq_sat_board::{Puzzle, Stop};
//! use nq_sat_engines::local::{Ending, MIN_CONFLICTS, Plan, Values, search};
//!
//! let values = Values::new(MIN_CONFLICTS.settings, &[("restarts".into(), "9".into())])?;
//! let plan = Plan { heuristic: &MIN_CONFLICTS, values, seed: 1, most_steps: None };
//! let puzzle = Puzzle::empty(500)?;
//! let (ending, _steps) =
//!     search(puzzle.classic().unwrap(), &plan, None, &Stop::default(), &mut |_, _| Continue(()))?;
//! assert!(matches!(ending, Ending::Solved(queens) if queens.len() == 500));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod breed;
mod ground;
mod search;
mod setting;
mod start;
mod walk;

mod anneal;
mod genetic;
mod hill_climb;
mod memetic;
mod min_conflicts;
mod superqueens;
mod tabu;

pub use anneal::ANNEAL;
pub use board::Board;
pub use breed::{Birth, Generation};
pub use genetic::GENETIC;
pub use hill_climb::HILL_CLIMB;
pub use memetic::MEMETIC;
pub use min_conflicts::MIN_CONFLICTS;
pub use search::{Heuristic, Plan, search};
pub use setting::{BadSetting, Setting, Values};
pub use superqueens::superqueens;
pub use tabu::TABU;
pub use walk::{Ending, Motion, Step};
