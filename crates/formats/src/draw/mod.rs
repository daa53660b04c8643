//! The table of output formats. Each file has `draw`, which writes one board.

mod format;
mod marked;
mod palette;
mod picture;
mod printer;
mod text;

mod board;
mod fen;
mod json;
mod list;
mod matrix;
mod puzzlink;
mod svg;
mod walled;

use nq_sat_board::Puzzle;

pub use format::{CannotDraw, Format, Part};
pub use marked::print_marked;
pub use printer::{Printer, print_puzzles};
pub use svg::{
    Panel, SHAPES as SVG_SHAPES, Sign, print_figure, print_heat_map, region_names, svg_ground,
};

impl Format {
    /// Rows of `Q`, `.` and `#`.
    pub const BOARD: Self = board::FORMAT;
    /// `[2, 4, 1, 3]`.
    pub const LIST: Self = list::FORMAT;
    /// Rows of `0` and `1`.
    pub const MATRIX: Self = matrix::FORMAT;
    /// `{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]]}`.
    pub const JSON: Self = json::FORMAT;
    /// `1Q2/3Q/Q3/2Q1`.
    pub const FEN: Self = fen::FORMAT;
    /// A picture of a chessboard, or a sheet of them.
    pub const SVG: Self = svg::FORMAT;

    /// The address of a region puzzle, to be played.
    pub const PUZZLINK: Self = puzzlink::FORMAT;

    /// The formats that only a region puzzle has.
    pub const FOR_REGIONS: &[Self] = &[Self::PUZZLINK];

    /// Every format of a classic board.
    pub const ALL: &[Self] =
        &[Self::BOARD, Self::LIST, Self::MATRIX, Self::JSON, Self::FEN, Self::SVG];

    /// The format of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().chain(Self::FOR_REGIONS).copied().find(|format| format.name == name)
    }

    /// `board` while that fits a terminal, and `list` above.
    pub fn default_for(n: u32) -> Self {
        if n <= 64 { Self::BOARD } else { Self::LIST }
    }

    /// `board` while that fits a terminal. Above, `list`, or `json` for boards that a list cannot hold.
    pub fn default_for_puzzle(puzzle: &Puzzle) -> Self {
        let format = Self::default_for(puzzle.shape().longer_side());
        if format == Self::LIST && !puzzle.has_one_queen_a_row() { Self::JSON } else { format }
    }
}
