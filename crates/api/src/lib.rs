//! Encodes queens puzzles as SAT, and solves, lists, counts and explains them, with every answer verified.
//!
//! ```
//! use nq_sat_api::decode::{Decoded, Numbered};
//! use nq_sat_api::encode::Language;
//! use nq_sat_api::{Input, Puzzle, Settings, decode, encode, solve};
//!
//! let (puzzle, settings) = (Puzzle::empty(4)?, Settings::default());
//!
//! // Encode it, for any SAT solver.
//! let mut cnf = Vec::new();
//! encode(&puzzle, Language::Dimacs, Default::default())?.write(&mut cnf)?;
//! assert!(String::from_utf8(cnf)?.contains("p cnf 16 84"));
//!
//! // Solve it in process.
//! let solution = solve(&puzzle, Default::default(), &settings)?.expect("it has two");
//! assert_eq!(solution.queens().len(), 4);
//!
//! // Decode what MiniSat made of the formula.
//! let answer = Input::new("result", "SAT\n2 8 9 15 0\n");
//! let decoded = decode(&answer, Some(&Numbered::plainly(4)?), &settings)?;
//! assert!(matches!(decoded, Decoded::Boards { solutions, .. } if solutions.len() == 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The main jobs stand here at the top. What a job gives back, and its less common kin, are in the module of its name.
//! A job that was stopped says so: it never gives "no solution" or an exact count.

pub mod audit;
pub mod check;
pub mod count;
pub mod decode;
pub mod draw;
pub mod encode;
pub mod explain;
pub mod front;
pub mod generate;
pub mod hint;
pub mod own;
pub mod play;
pub mod proof;
pub mod race;
pub mod read;
pub mod trace;

mod json;
mod page;

/// The parts of a [`Puzzle`].
pub mod board {
    pub use nq_sat_board::{Col, Direction, Label, PuzzleError, Regions, Row, Shape};
}

/// The parts of an [`Error`].
pub mod error {
    pub use nq_sat_board::{OutOfMemory, Stopped};
    pub use nq_sat_run::{Cause, Conflict, FalseModel, Need};
}

/// The parts of the [`Settings`].
pub mod settings {
    pub use nq_sat_board::Stop;
    pub use nq_sat_engines::local::Setting;
    pub use nq_sat_engines::search::VectorPath;
    pub use nq_sat_run::{Engine, Monitor, SolverCommand};
}

/// What [`list()`] and [`solutions`] give.
pub mod list {
    pub use nq_sat_run::{Listed, Solutions};
}

pub use nq_sat_board::{Fault, Puzzle, Rules, Setup, Solution, Square};
pub use nq_sat_encode::EncodeOptions;
pub use nq_sat_formats::ReadOptions;
pub use nq_sat_run::{
    CountOptions, Error, Instance, ListOptions, Settings, SolveOptions, count, list, solutions,
    solve,
};

pub use audit::job::audit;
pub use audit::options::AuditOptions;
pub use check::job::check;
pub use check::options::CheckOptions;
pub use decode::job::decode;
pub use draw::style::Style;
pub use encode::job::encode;
pub use explain::job::{ExplainOptions, explain};
pub use generate::job::generate;
pub use hint::job::{HintOptions, hint};
pub use proof::certificate::{Certificate, certify_count};
pub use read::input::Input;
pub use read::puzzles::read_problem;
pub use trace::job::{TraceOptions, trace};
