//! N-queens puzzles as formulas in conjunctive normal form.
//!
//! Every row and column has at least one queen and at most one, and every diagonal at most one.
//! A [`Formula`] knows its size before any clause exists, and streams its clauses into a
//! [`ClauseSink`], so it is never held in memory. Under other rules it is made from constraints, which
//! a [`Theory`] writes as OPB or SMT-LIB instead.
//!
//! ```
//! use nq_sat_board::Puzzle;
//! use nq_sat_encode::{Formula, EncodeOptions};
//!
//! let formula = Formula::of(&Puzzle::empty(8)?, EncodeOptions::default())?;
//! let mut cnf = Vec::new();
//! formula.write_dimacs(&mut cnf)?;
//! assert!(String::from_utf8(cnf)?.contains("\np cnf 64 744\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amo;
mod card;
mod clauses;
mod dimacs;
mod formula;
mod groups;
mod header;
mod layout;
mod legend;
mod lines;
mod list;
mod meaning;
mod numbering;
mod options;
mod projection;
mod remark;
mod sink;
mod size;
mod statement;
mod symmetry;
mod theory;

pub use amo::Amo;
pub use card::Card;
pub use dimacs::DimacsWriter;
pub use formula::Formula;
pub use header::{HeaderError, read_header};
pub use layout::{Layout, Role, Term};
pub use legend::Legend;
pub use list::ClauseList;
pub use meaning::Meaning;
pub use numbering::Numbering;
pub use options::EncodeOptions;
pub use projection::Projection;
pub use remark::{Quota, Remark, Subject};
pub use sink::ClauseSink;
pub use size::{CannotEncode, MAX_CLAUSES, MAX_VARIABLES, Size, TooLarge};
pub use theory::Theory;
pub use varisat_formula::{Lit, Var};
