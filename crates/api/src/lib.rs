//! All of nq-sat for a front end: one function for each job, and one report for what it found.
//!
//! A front end reads its arguments, calls, and prints. A report writes itself as text or JSON, and an
//! [`Error`] has a typed cause, to which the front end adds advice in its own terms.
//!
//! ```
//! use nq_sat_api::{Input, ReadOptions, Settings, explain, read_problem};
//!
//! let input = Input::new("my puzzle", "[1, 5, _, _, _, _, _, _]");
//! let puzzle = read_problem(&input, &ReadOptions::default())?.value;
//! let report = explain(&puzzle, Default::default(), &Settings::default())?;
//! assert_eq!(report.to_json(), r#"{"verdict":"unique","solutions":[[1,5,8,6,3,7,2,4]]}"#);
//! # Ok::<(), nq_sat_api::Error>(())
//! ```

mod audit;
mod blame;
mod cells;
mod check;
mod clauses;
mod compare;
mod count;
mod crowd;
mod decode;
mod draw;
mod encode;
mod error;
mod explain;
mod figure;
mod generate;
mod hint;
mod input;
mod json;
mod list;
mod marks;
#[doc(hidden)]
pub mod options;
mod page;
mod play;
mod solve;
mod staging;
mod style;
mod trace;

pub use audit::{AuditOptions, AuditReport, ClassFormat, ClassReport, audit, audit_clauses};
pub use cells::inert;
pub use check::{CheckOptions, CheckReport, Flaw, check, check_against};
pub use clauses::Clauses;
pub use compare::{
    Entrant, Plot, Race, RaceFormat, RaceOptions, RaceReport, Run, RunVerdict, read_runs,
};
pub use count::{Certificate, certify_count, count};
pub use decode::{Decoded, Numbered, decode};
pub use draw::{format_for_puzzle, format_for_puzzles, loses_rules};
pub use encode::{Encoded, Language, encode};
pub use error::{Error, NoSuchKind, SizeFrom};
pub use explain::{ExplainOptions, ExplainReport, explain};
pub use figure::figure;
pub use generate::{Kind, Wanted, generate, generate_many, new_seed};
pub use hint::{HintEnding, HintOptions, HintReport, WrongPosition, hint};
pub use input::{Input, empty_problem, read_problem, read_problems};
pub use list::{ListOptions, Listed, list, solutions};
pub use marks::{Marks, has_squares};
pub use page::framed;
pub use play::{check_page, write_page};
pub use solve::{PROOF_FILES, SolveOptions, solve, solve_with_proof};
pub use staging::Staging;
pub use style::{Style, counted, in_ranges};
pub use trace::{TraceEvent, TraceFormat, TraceOptions, Traced, trace, trace_events};

// What the jobs take and give, so that a front end needs no other crate.
pub use nq_sat_board::{
    Col, Crowd, Direction, Fault, MAX_N, OutOfMemory, Puzzle, PuzzleError, Row, Solution, Square,
    Stop, Stopped, ensure_memory,
};
pub use nq_sat_decode::DecodeError;
pub use nq_sat_encode::{
    Amo, CannotEncode, Card, Formula, Header, HeaderError, Lit, Options as EncodeOptions,
    Projection, TooLarge, Var,
};
pub use nq_sat_formats::{
    Base, CannotDraw, Diagonals, Form, Format, Notation, Part, Printer, ReadError, ReadErrorKind,
    ReadOptions, Reading, is_address, load_header, load_text, load_text_until, print_puzzles,
    read_square, read_square_on,
};
pub use nq_sat_hints::{Grade, HintError, House, Reason, Step};
pub use nq_sat_rules::{
    Board, Breach, Problem, ProblemError, Regions, Rules, Setup, Shape, Variant,
};
pub use nq_sat_run::{
    BadSetting, Conflict, Count, CountOptions, Engine, Error as RunError, Merged, Monitor, Need,
    Outcome, Pieces, Setting, Settings, Shard, Solutions, SolverCommand, VectorPath, merge,
};
pub use nq_sat_tools::{Audit, CnfError, GradeError, GridError, Mistake, NoDiagonals, Verdict};

// For the Python package, and no part of the stable interface.
#[doc(hidden)]
pub use nq_sat_formats::{read_labels, unpacked};

use error::Result;
