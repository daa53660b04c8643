//! Tools on top of the engines: [`explain_problem`] and [`generate_unique`] for puzzle setters, and
//! [`audit`] for people who write encodings.
//!
//! ```
//! use nq_sat_run::Settings;
//! use nq_sat_tools::{Verdict, explain_problem, generate_unique};
//!
//! let settings = Settings::default();
//! let puzzle = generate_unique(8, 1850, &settings)?;
//! assert!(matches!(explain_problem(&puzzle.into(), &settings)?, Verdict::Unique(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ask;
mod audit;
mod culprits;
mod explain;
mod generate;
mod minimise;
mod random;
mod superseded;

pub use audit::{
    Assignment, Audit, BrokenRule, Clause, Cnf, CnfError, FalseBoard, Grade, GradeError, Grid,
    GridError, IgnoredClue, ImpliedOnly, LostBoard, LostSolution, Map, Mistake, Rule, Source,
    Strict, audit, grade,
};
pub use culprits::mistake;
pub use explain::{Verdict, explain_problem};
pub use generate::{GenerateError, NoDiagonals, generate_diagonals, generate_unique};
#[allow(deprecated)]
pub use superseded::{Explanation, Trial, compare, explain};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {
    audit::{NotUnderstood, Understood, is_same_when_turned, understand},
    culprits::behind_crowd,
    explain::explain_with,
    generate::{try_diagonals, usual_diagonals},
};
