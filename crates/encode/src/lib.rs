//! N-queens puzzles as formulas in conjunctive normal form.
//!
//! Every row and column has at least one queen and at most one, and every diagonal at most one.
//! A [`Formula`] knows its size before any clause exists, and streams its clauses into a
//! [`ClauseSink`], so it is never held in memory.
//!
//! ```
//! use nq_sat_board::Puzzle;
//! use nq_sat_encode::{Formula, Options};
//!
//! let formula = Formula::new(&Puzzle::empty(8)?, Options::default())?;
//! let mut cnf = Vec::new();
//! formula.write_dimacs(&mut cnf)?;
//! assert!(String::from_utf8(cnf)?.contains("\np cnf 64 744\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amo;
mod dimacs;
mod formula;
mod header;
mod numbering;
mod options;
mod projection;
mod sink;
mod size;
mod symmetry;

pub use amo::{Amo, UnknownAmo};
pub use dimacs::DimacsWriter;
pub use formula::Formula;
pub use header::{Header, HeaderError};
pub use numbering::Numbering;
pub use options::Options;
pub use projection::Projection;
pub use sink::ClauseSink;
pub use size::{MAX_CLAUSES, MAX_VARIABLES, Size, TooLarge};
pub use varisat_formula::{Lit, Var};
