//! What a formula is held against.

use nq_sat_board::{Puzzle, Rules, Shape};
use nq_sat_formats::ReadOptions;
use nq_sat_run::{Error, Result};

use super::grid::Grid;
use crate::read::input::Input;

/// As the text of a map, it says that square (r, c), from 1, is variable (r − 1)·n + c.
pub const PLAIN_MAP: &str = "plain";

/// What formulas are held against. By default that is the empty board of the size that each shows, or the
/// puzzle of a header for other rules.
#[derive(Clone, Debug, Default)]
pub struct AuditOptions {
    pub(super) puzzle: Option<Puzzle>,
    /// The rules and the number of queens of that empty board, if they are not the usual ones.
    pub(super) rules: Option<Rules>,
    pub(super) queens: Option<u32>,
    pub(super) fundamental: bool,
    pub(super) is_strict: bool,
    /// The numbering, in place of finding it.
    pub(crate) grid: Option<Grid>,
    /// Whether the numbering is stated to be the plain one, at whichever size.
    pub(super) is_plain: bool,
}

impl AuditOptions {
    /// Options with a puzzle, and with a grid of variables that gives the numbering.
    ///
    /// # Errors
    /// If the map is no grid of the puzzle's size.
    pub fn new(puzzle: Option<Puzzle>, map: Option<&Input>) -> Result<Self> {
        let is_plain = map.is_some_and(|map| map.text.trim() == PLAIN_MAP);
        let mut options = Self { puzzle, is_plain, ..Self::default() };
        if let Some(Input { name, text, .. }) = map.filter(|_| !is_plain) {
            let shape = options.puzzle.as_ref().map(Puzzle::shape);
            let grid = Grid::parse(text, shape).map_err(|cause| Error::in_input(name, cause))?;
            shape.map_or(Ok(()), |shape| check_size(&grid, shape, name))?;
            options.grid = Some(grid);
        }
        Ok(options)
    }

    /// Takes the rules and the number of queens from there, for a board whose size is to be found.
    pub fn under(self, terms: &ReadOptions) -> Self {
        Self { rules: terms.rules, queens: terms.queens, ..self }
    }

    /// Whether one solution of each class is enough, so that a formula may break symmetry.
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self { fundamental, ..self }
    }

    /// Whether a file that CaDiCaL would not parse is wrong.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }
}

pub(super) fn check_size(grid: &Grid, shape: Shape, name: &str) -> Result<()> {
    if grid.shape() == shape {
        return Ok(());
    }
    let (map, n) = (grid.n(), shape.height);
    Err(Error::in_input(
        name,
        format!("the map is of the {map}x{map} board, and the puzzle of the {n}x{n} board"),
    ))
}
