//! Solves, lists, counts and proves n-queens puzzles.
//!
//! The jobs are in [`problem`], and choose an [`Engine`] unless their [`Settings`] name one. Every
//! board that they return is verified, and work that was stopped says so: it is never "no solution"
//! or an exact count.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use nq_sat_board::{Puzzle, Square};
//! use nq_sat_run::problem::{enumerate, solve};
//! use nq_sat_run::{Count, Settings};
//!
//! let problem = Puzzle::new(8, vec![Square::new(4, 1), Square::new(3, 3)], vec![])?.into();
//! let settings = Settings::default();
//! assert!(solve(&problem, &settings)?.is_some());
//!
//! let count = enumerate(&problem, false, &settings, &mut |_| ControlFlow::Continue(()))?;
//! assert_eq!(count, Count::Exact(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod device;
mod disk;
mod engine;
mod error;
mod first;
mod hybrid;
mod journal;
mod listing;
mod local;
mod measure;
mod monitor;
mod need;
mod opinion;
mod outcome;
mod own;
mod plan;
pub mod problem;
mod proof;
mod sat;
mod search;
mod seeded;
mod settings;
mod shard;
mod shifts;
mod solutions;
mod squares;
mod superseded;
mod tallies;
mod task;
mod textbook;
mod threads;
mod trace;
mod turns;
mod usage;

pub use device::{Device, GpuError, UnknownDevice};
pub use engine::Engine;
pub use error::Error;
pub use journal::{Merged, merge};
pub use monitor::{Monitor, Pieces};
pub use need::{Conflict, Need};
pub use nq_sat_local::{BadSetting, Setting};
pub use nq_sat_search::{TooWide, VectorPath};
pub use outcome::{Count, Outcome};
pub use own::{FalseModel, OwnFormula};
pub use proof::ProofFormat;
pub use sat::SolverCommand;
pub use settings::{CountOptions, Settings};
pub use shard::{Shard, ShardError};
pub use solutions::Solutions;
pub use squares::PerSquare;
#[allow(deprecated)]
pub use superseded::{Timing, count, enumerate, prove, prove_no_other, solve, solve_first};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {
    disk::sync_data,
    hybrid::solve_with_tail,
    journal::merge_from,
    measure::{Measured, admit, admit_cheaply, measure},
    opinion::{Opinion, counterexample},
    proof::PROOF_NAMES,
    sat::{Effort, Propagator, Varisat},
    superseded::solve_timed,
    trace::{Event, Tracer},
    usage::Usage,
};

use error::Result;
