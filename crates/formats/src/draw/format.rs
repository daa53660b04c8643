//! What a format is, and what it cannot show.

use std::{fmt, io};

use super::picture::{Picture, Scene};
use super::text::Text;

/// The largest board for the formats that draw every square.
const MAX_DRAWN: u32 = 10_000;

/// A way to write a board.
#[derive(Clone, Copy)]
pub struct Format {
    pub(super) name: &'static str,
    pub(super) draw: fn(&Picture, &mut Text) -> io::Result<()>,
    /// What stands between two boards, and what stands for none.
    pub(super) between: &'static str,
    pub(super) none: &'static str,
    pub(super) draws_every_square: bool,
    /// Whether it can show boards of this kind.
    pub(super) check: fn(&Scene) -> Result<(), CannotDraw>,
    /// What can be read back from it.
    pub(super) holds: &'static [Part],
    pub(super) sheet_size: Option<usize>,
}

/// Something that a puzzle may have, and that not every format keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(crate) const ALL: &[Self] =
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
pub(super) const ONE_A_LINE: Format = Format {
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
    /// The name of the format, such as `board`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether this part of a puzzle can be read back from this format.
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
