//! Reads n-queens puzzles as people write them, and draws boards.
//!
//! [`load_text`] turns a file's bytes into text, [`read_puzzle`] recognises its [`Form`], and a
//! [`Printer`] writes boards in a [`Format`]. [`read_problem`] reads a puzzle under any rules.
//!
//! ```
//! use nq_sat_formats::{Format, Printer, ReadOptions, read_puzzle};
//!
//! let puzzle = read_puzzle("[2, _, _, _]", &ReadOptions::default())?.value;
//! let mut text = Vec::new();
//! Printer::new(Format::FEN, &puzzle)?.print_puzzle(&mut text)?;
//! assert_eq!(text, b"1Q2/4/4/4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod draw;
mod read;
mod text;
mod walls;

pub use collection::read_collection;
pub use draw::{CannotDraw, Format, Part, Printer, print_puzzles};
pub use read::{
    Base, Diagonals, Form, Notation, ReadError, ReadErrorKind, ReadOptions, Reading, Total,
    is_address, read_problem, read_problems, read_puzzle, read_square_on,
};
pub use text::{load_header, load_text, load_text_until};

// Shared between the nq-sat crates, and no part of the stable interface.
#[doc(hidden)]
pub use {
    draw::{
        Panel, SVG_SHAPES, Sign, print_figure, print_heat_map, print_marked, region_names,
        svg_ground,
    },
    read::{read_labels, unpacked},
};
