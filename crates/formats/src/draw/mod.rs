//! The table of output formats. Each file has `draw`, which writes one board.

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

use std::{fmt, io};

use nq_sat_rules::Problem;

use picture::{Picture, Scene};
use text::Text;

pub use marked::print_marked;
pub use printer::{Printer, print_puzzles};
pub use svg::{
    Panel, SHAPES as SVG_SHAPES, Sign, print_figure, print_heat_map, region_names, svg_ground,
};

/// The largest board for the formats that draw every square.
const MAX_DRAWN: u32 = 10_000;

/// A way to write a board.
#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    draw: fn(&Picture, &mut Text) -> io::Result<()>,
    /// What stands between two boards, and what stands for none.
    between: &'static str,
    none: &'static str,
    draws_every_square: bool,
    /// Whether it can show boards of this kind.
    check: fn(&Scene) -> Result<(), CannotDraw>,
    /// What can be read back from it.
    holds: &'static [Part],
    sheet_size: Option<usize>,
}

/// Something that a problem may have, and that not every format keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Given queens.
    Givens,
    /// Blocked squares.
    Blocked,
    /// Pawns.
    Pawns,
    /// A map of regions, with its stars.
    Regions,
    /// The rule set, the number of queens, and that the board is a rectangle.
    Rules,
}

impl Part {
    /// Every part.
    pub const ALL: &[Self] =
        &[Self::Givens, Self::Blocked, Self::Pawns, Self::Regions, Self::Rules];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Givens => "the given queens",
            Self::Blocked => "the blocked squares",
            Self::Pawns => "the pawns",
            Self::Regions => "the regions",
            Self::Rules => "the rules, the number of queens or the shape",
        })
    }
}

/// What most formats have in common.
const ONE_A_LINE: Format = Format {
    name: "",
    draw: |_, _| Ok(()),
    between: "",
    none: "",
    draws_every_square: false,
    check: |_| Ok(()),
    holds: &[Part::Givens],
    sheet_size: None,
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
    pub fn default_for_problem(problem: &Problem) -> Self {
        let format = Self::default_for(problem.shape().longer_side());
        if format == Self::LIST && !problem.has_one_queen_a_row() { Self::JSON } else { format }
    }

    /// The name of the format, such as `board`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether blocked squares can be read back from this format.
    pub fn holds_blocked(self) -> bool {
        self.holds(Part::Blocked)
    }

    /// Whether this part of a problem can be read back from this format.
    pub fn holds(self, part: Part) -> bool {
        self.holds.contains(&part)
    }

    /// The text that stands for "no solution".
    pub fn no_solution(self) -> &'static str {
        self.none
    }

    /// For a format that writes nothing until it has all its boards, the most that it takes.
    pub fn sheet_size(self) -> Option<usize> {
        self.sheet_size
    }

    /// Checks that the format can show a board of this size.
    ///
    /// # Errors
    /// If the format draws every square, and `n` is above 10,000.
    pub fn check_size(self, n: u32) -> Result<(), CannotDraw> {
        if self.draws_every_square && n > MAX_DRAWN {
            Err(CannotDraw::Size(self.name))
        } else {
            Ok(())
        }
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Format {}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A format is past a limit, or does not suit the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotDraw {
    /// The board is too large for the named format.
    #[error("the {0} format has a limit of n = 10,000")]
    Size(&'static str),
    /// There are too many boards for one sheet.
    #[error("an SVG sheet has a limit of 1,000 boards")]
    Sheet,
    /// A list is for boards with one queen in every row.
    #[error("a list is for boards with one queen in every row, which these rules do not promise")]
    NotOneARow,
    /// An address is for a region puzzle.
    #[error("a puzz.link address is for a puzzle with regions")]
    NoRegions,
    /// An address has only walls, which cannot show holes or join the pieces of a region.
    #[error(
        "a puzz.link address has only walls, so it cannot hold holes or a region in several pieces"
    )]
    NotWalled,
    /// This format has a puzzle, and no queens.
    #[error("the {0} format holds a puzzle, and no solution")]
    NoQueens(&'static str),
}
