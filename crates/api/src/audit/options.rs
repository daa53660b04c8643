//! What a formula is held against.

use nq_sat_board::{Puzzle, Rules, Shape};
use nq_sat_formats::ReadOptions;
use nq_sat_run::{Error, Result};

use super::grid::Grid;
use crate::read::empty_puzzle;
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
        let options = Self { puzzle, ..Self::default() };
        match map {
            Some(map) => options.with_map(map),
            None => Ok(options),
        }
    }

    /// The same options with another map.
    ///
    /// # Errors
    /// If the map is no grid of the puzzle's size.
    pub fn with_map(self, Input { name, text, .. }: &Input) -> Result<Self> {
        if text.trim() == PLAIN_MAP {
            return Ok(Self { is_plain: true, grid: None, ..self });
        }
        let shape = self.puzzle.as_ref().map(Puzzle::shape);
        let grid = Grid::parse(text, shape).map_err(|cause| Error::in_input(name, cause))?;
        shape.map_or(Ok(()), |shape| check_size(&grid, shape, name))?;
        Ok(Self { is_plain: false, grid: Some(grid), ..self })
    }

    /// The same options for the empty n×n board.
    pub(crate) fn of_size(self, n: u32) -> Result<Self> {
        let terms =
            ReadOptions { rules: self.rules, queens: self.queens, ..ReadOptions::default() };
        Ok(Self { puzzle: Some(empty_puzzle(n.into(), &terms)?), ..self })
    }

    /// Takes the rules and the number of queens from there, for a board whose size is to be found.
    pub fn under(self, terms: &ReadOptions) -> Self {
        Self { rules: terms.rules, queens: terms.queens, ..self }
    }

    /// Whether one solution of each class is enough, so that a formula may break symmetry.
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self { fundamental, ..self }
    }

    /// Whether a file that CaDiCaL or Kissat would not parse is wrong.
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
