//! Solves, lists, counts and proves n-queens puzzles.
//!
//! [`solve`], [`enumerate`] and [`count`] choose an [`Engine`] unless their [`Settings`] name one.
//! Every board that they return has passed `verify`, and work that was stopped says so: it is
//! never "no solution" or an exact count. [`problem`] has the same jobs under any rules.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use nq_sat_board::{Puzzle, Square};
//! use nq_sat_run::{Count, Outcome, Settings, enumerate, solve};
//!
//! let puzzle = Puzzle::new(8, vec![Square::new(4, 1), Square::new(3, 3)], vec![])?;
//! let settings = Settings::default();
//! assert!(matches!(solve(&puzzle, &settings)?, Outcome::Sat(_)));
//!
//! let count = enumerate(&puzzle, false, &settings, &mut |_| ControlFlow::Continue(()))?;
//! assert_eq!(count, Count::Exact(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod conflict;
mod count;
mod count_options;
mod engine;
mod engines;
mod enumerate;
mod error;
mod event;
mod hybrid;
mod journal;
mod listing;
mod local;
mod measure;
mod method;
mod monitor;
mod need;
mod outcome;
pub mod problem;
mod proof;
mod proof_formula;
mod sat;
mod search;
mod seeded;
mod settings;
mod shard;
mod shortcuts;
mod solutions;
mod solve;
mod textbook;
mod threads;
mod trace;
mod turns;
mod variant;

pub use conflict::Conflict;
pub use count::count;
pub use count_options::CountOptions;
pub use engine::Engine;
pub use enumerate::enumerate;
pub use error::Error;
pub use journal::{Merged, merge};
pub use monitor::{Monitor, Pieces};
pub use need::Need;
pub use nq_sat_local::{BadSetting, Setting};
pub use nq_sat_search::{TooWide, VectorPath};
pub use outcome::{Count, Outcome};
pub use proof::{prove, prove_no_other};
pub use sat::{SolverCommand, Timing};
pub use settings::Settings;
pub use shard::{Shard, ShardError};
pub use solutions::Solutions;
pub use solve::{solve, solve_first};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {
    event::Event,
    hybrid::solve_with_tail,
    measure::{Measured, admit, measure},
    sat::Effort,
    sat::Varisat,
    sat::solve_timed,
    trace::Tracer,
};

use error::Result;
