//! Tools on top of the engines: [`explain`] and [`generate_unique`] for puzzle setters, [`audit`]
//! and [`compare`] for people who write encodings.
//!
//! ```
//! use nq_sat_run::Settings;
//! use nq_sat_tools::{Explanation, explain, generate_unique};
//!
//! let settings = Settings::default();
//! let puzzle = generate_unique(8, 1850, &settings)?;
//! assert!(matches!(explain(&puzzle, &settings)?, Explanation::Unique(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ask;
mod audit;
mod compare;
mod culprits;
mod explain;
mod forced;
mod generate;
mod minimise;
mod mistake;
mod random;
mod verdict;

pub use audit::{
    Assignment, Audit, Clause, Cnf, CnfError, FalseBoard, Grade, GradeError, Grid, GridError,
    IgnoredClue, LostSolution, Map, Mistake, Rule, Source, audit, grade,
};
pub use compare::{Trial, compare};
pub use explain::{Explanation, explain};
pub use generate::{GenerateError, NoDiagonals, generate_diagonals, generate_unique};
pub use mistake::mistake;
pub use verdict::{Verdict, explain_problem};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {culprits::behind_crowd, generate::try_diagonals};
