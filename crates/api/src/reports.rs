//! What the jobs found, in words for people and as JSON or CSV for programs.
//!
//! ```
//! use nq_sat_api::{Problem, Puzzle, jobs::explain, reports::Style};
//!
//! let report = explain(&Problem::from(Puzzle::empty(3)?), Default::default(), &Default::default())?;
//! let mut text = Vec::new();
//! report.write_text(&Style::default(), &mut text)?;
//! assert!(text.starts_with(b"none: even the empty 3x3 board has no solution."));
//! assert!(report.to_json().starts_with(r#"{"verdict":"none""#));
//! # Ok::<(), nq_sat_api::Error>(())
//! ```

pub use crate::audit::AuditReport;
pub use crate::cells::inert;
pub use crate::check::{CheckReport, Flaw, Missing};
pub use crate::class::{ClassFormat, ClassReport};
pub use crate::compare::{RaceFormat, RaceReport};
pub use crate::draw::{format_for_puzzle, format_for_puzzles};
pub use crate::explain::ExplainReport;
pub use crate::hint::{HintEnding, HintReport, WrongPosition};
pub use crate::squares::{PerSquareFormat, PerSquareReport};
pub use crate::style::{Style, counted, in_ranges};
