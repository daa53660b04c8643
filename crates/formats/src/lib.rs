//! Reads n-queens puzzles as people write them, and draws boards.
//!
//! [`load_text`] turns a file's bytes into text, [`read_problem`] recognises its [`Form`], and a
//! [`Printer`] writes boards in a [`Format`].
//!
//! ```
//! use nq_sat_formats::{Format, Printer, ReadOptions, read_problem};
//!
//! let puzzle = read_problem("[2, _, _, _]", &ReadOptions::default())?.value;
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
pub use draw::{
    CannotDraw, Format, Panel, Part, Printer, SVG_SHAPES, Sign, print_figure, print_heat_map,
    print_marked, print_puzzles, region_names, svg_ground,
};
pub use read::{
    Base, Diagonals, Form, Notation, ReadError, ReadErrorKind, ReadOptions, Reading, Total,
    is_address, read_boards, read_labels, read_problem, read_square_on, unpacked,
};
pub use text::{MAX_FILE_BYTES, load_header, load_text};
