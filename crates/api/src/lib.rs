//! All of nq-sat for a front end, in three parts: the [`jobs`], their [`reports`], and [`pages`].
//!
//! A front end reads its arguments, calls, and prints. An [`Error`] has a typed cause, to which the front
//! end adds advice in its own terms. Every name of the three modules also stands here at the top.

pub mod jobs;
pub mod pages;
pub mod reports;

mod audit;
mod blame;
mod cells;
mod check;
mod class;
mod clauses;
mod compare;
mod count;
mod crowd;
mod decode;
mod draw;
mod encode;
mod error;
mod explain;
mod family;
mod figure;
mod files;
mod generate;
mod hint;
mod input;
mod json;
mod list;
mod marks;
#[doc(hidden)]
pub mod options;
mod own;
mod page;
mod play;
mod proof;
mod solve;
mod squares;
mod start;
mod style;
mod trace;

pub use error::{Error, NoSuchKind, SizeFrom};
pub use {jobs::*, pages::*, reports::*};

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
    read_square_on,
};
pub use nq_sat_hints::{Grade, HintError, House, Reason, Step};
pub use nq_sat_rules::{
    Board, Breach, Problem, ProblemError, Regions, Rules, Setup, Shape, Variant,
};
pub use nq_sat_run::{
    BadSetting, Conflict, Count, CountOptions, Device, Engine, Error as RunError, FalseModel,
    GpuError, Merged, Monitor, Need, Outcome, OwnFormula, PerSquare, Pieces, ProofFormat, Setting,
    Settings, Shard, Solutions, SolverCommand, UnknownDevice, VectorPath, merge,
};
pub use nq_sat_tools::{Audit, CnfError, GradeError, GridError, Mistake, NoDiagonals, Verdict};

// For our own front ends, and no part of the stable interface.
#[doc(hidden)]
pub use {
    nq_sat_formats::{read_labels, unpacked},
    nq_sat_run::merge_from,
};

use error::Result;
