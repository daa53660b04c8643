//! Puzzles and squares as people write them, beyond [`read_problem`](crate::read_problem).

pub(crate) mod input;
mod marks;
pub(crate) mod puzzles;
mod start;

pub use marks::{Marks, has_squares};
pub use nq_sat_formats::{
    Base, Diagonals, Form, Notation, ReadError, ReadErrorKind, Reading, is_address, load_text,
    read_labels, read_square_on, unpacked,
};
pub use puzzles::{empty_puzzle, read_batch, read_puzzles};
pub use start::read_start;
