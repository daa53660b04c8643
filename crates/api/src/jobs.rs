//! Reading a puzzle, and one function for each thing that can be asked of it.
//!
//! ```
//! use nq_sat_api::jobs::{Input, count, read_problem};
//!
//! let puzzle = read_problem(&Input::new("Nauck's puzzle", "n = 8\nb4 d5"), &Default::default())?;
//! assert_eq!(count(&puzzle.value, &Default::default(), &Default::default())?.exact()?, 2);
//! # Ok::<(), nq_sat_api::Error>(())
//! ```

pub use crate::audit::{AuditOptions, PLAIN_MAP, audit, audit_clauses};
pub use crate::check::{CheckOptions, check, check_against, check_listing};
pub use crate::clauses::Clauses;
pub use crate::compare::{Entrant, Race, RaceOptions, Raced, Run, RunVerdict, read_runs};
pub use crate::count::{Certificate, certify_count, count};
pub use crate::decode::{Decoded, NoModel, Numbered, decode};
pub use crate::encode::{Encoded, Language, encode, formula_notes, projection_note};
pub use crate::explain::{ExplainOptions, explain};
pub use crate::family::Family;
pub use crate::files::{FileError, Files, format_of_name};
pub use crate::generate::{Kind, Wanted, generate, generate_many, new_seed};
pub use crate::hint::{HintOptions, hint};
pub use crate::input::{Input, empty_problem, read_batch, read_problem, read_problems};
pub use crate::list::{ListOptions, Listed, list, solutions};
pub use crate::marks::{Marks, has_squares};
pub use crate::own::{
    FormulaOptions, ReadFormula, check_orientation, draw_false_model, formula_of_clauses,
    is_formula, read_formula,
};
pub use crate::proof::{certify_count_in, solve_with_proof_in};
pub use crate::solve::{SolveOptions, solve, solve_with_proof};
pub use crate::squares::count_per_square;
pub use crate::start::read_start;
pub use crate::trace::{TraceEvent, TraceFormat, TraceOptions, Traced, trace, trace_events};
