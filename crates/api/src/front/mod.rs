//! What the command line and the Python package share, and what other programs will hardly need.

pub(crate) mod cells;
mod class;
mod feedback;
mod files;
mod options;

pub use crate::draw::style::{counted, in_ranges};
pub use crate::page::framed;
pub use cells::inert;
pub use class::{ClassFormat, ClassReport};
pub use feedback::{Feedback, map_beside};
pub use files::{Files, format_of_name};
pub use nq_sat_board::{MAX_N, ensure_memory};
pub use options::{
    KINDS, Name, Shown, Values, amos, cards, check_count, check_solve, choose, describe,
    difficulties, engines, formats, forms, named, puzzle_formats, solver,
};
