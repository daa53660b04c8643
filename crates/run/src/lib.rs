//! Solves, lists, counts and proves queens puzzles.
//!
//! Each job asks `plan.rs` how it is to be done, and hands the work to the engine that the plan names. Every
//! solution is verified, and work that was stopped says so: it is never "no solution" or an exact count.

mod allowed;
mod conflict;
mod count;
mod device;
mod disk;
mod engine;
mod error;
mod event;
mod first;
mod hybrid;
mod instance;
mod job;
mod journal;
mod list;
mod listing;
mod local;
mod measure;
mod monitor;
mod opinion;
mod plan;
mod proof;
mod sat;
mod search;
mod seeded;
mod settings;
mod shard;
mod solutions;
mod solve;
mod task;
mod textbook;
mod threads;
mod trace;
mod turns;
mod usage;

pub use conflict::Conflict;
pub use count::{Count, PerSquare, count, count_per_square};
pub use device::{Device, UnknownDevice};
pub use disk::sync_data;
pub use engine::{Engine, Need};
pub use error::{Cause, Error, FalseModel, Result};
pub use event::Event;
pub use hybrid::solve_with_tail;
pub use instance::{Instance, OwnFormula};
pub use job::CountOptions;
pub use journal::{Merged, merge, merge_from};
pub use list::{ListOptions, Listed, enumerate, list};
pub use measure::{Measured, admit, admit_cheaply, measure};
pub use monitor::{Monitor, Pieces};
pub use opinion::{Opinion, counterexample};
pub use proof::{PROOF_NAMES, ProofFormat, prove_no_other, solve_with_proof};
pub use sat::{Effort, EncoderCommand, Propagator, SolverCommand, Varisat};
pub use settings::Settings;
pub use shard::{Shard, ShardError};
pub use solutions::{Solutions, solutions};
pub use solve::{SolveOptions, has_model, second_opinion, solve};
pub use trace::Tracer;
pub use usage::Usage;
