//! Puzzles and solutions as text or as pictures.

pub(crate) mod figure;
pub(crate) mod format;
pub(crate) mod style;

pub use figure::figure;
pub use format::{format_for_puzzle, format_for_puzzles};
pub use nq_sat_formats::{CannotDraw, Format, Part, Printer, print_puzzles};
