//! A map of regions.

use std::collections::HashMap;
use std::sync::Arc;

use nq_sat_board::Square;

use crate::{ProblemError, Shape};

/// The widest name that fits into the wall above a square of a drawn board.
const LONGEST_NAME: usize = 3;

/// The n regions of an n×n board. They count from 0, in the order in which the rows meet them, and
/// need not be connected. A hole is a square in no region.
#[derive(Clone, Debug)]
pub struct Regions {
    shape: Shape,
    cells: Arc<[Option<u32>]>,
    names: Arc<[String]>,
}

impl Regions {
    /// The map with these labels, row by row, and `None` for a hole. Short labels become the names
    /// of the regions. Any others give way to letters, so a name is always safe to show.
    ///
    /// # Errors
    /// Unless there are n × n labels, which name n regions.
    pub fn new(n: u32, labels: &[Option<impl AsRef<str>>]) -> Result<Self, ProblemError> {
        let shape = Shape::from(n);
        if labels.len() != shape.area() {
            let map = Shape { height: labels.len().div_ceil(n.max(1) as usize) as u32, width: n };
            return Err(ProblemError::MapSize { map, shape });
        }
        let (mut numbers, mut names) = (HashMap::new(), Vec::new());
        let mut number = |label| {
            *numbers.entry(label).or_insert_with(|| {
                names.push(String::from(label));
                names.len() as u32 - 1
            })
        };
        let cells = labels.iter().map(|label| Some(number(label.as_ref()?.as_ref()))).collect();
        if names.len() != n as usize {
            return Err(ProblemError::RegionCount { found: names.len() as u32, n });
        }
        if !names.iter().all(|name| is_short(name)) && !names.iter().all(|name| is_emoji(name)) {
            names = (0..n).map(letters).collect();
        }
        Ok(Self { shape, cells, names: names.into() })
    }

    /// A copy of the map, with its regions named A, B and so on.
    pub fn lettered(&self) -> Self {
        Self { names: (0..self.shape.height).map(letters).collect(), ..self.clone() }
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The region of a square, or `None` for a hole.
    pub fn of(&self, square: Square) -> Option<u32> {
        if self.shape.contains(square) { self.cells[self.shape.index(square)] } else { None }
    }

    /// What a region is called: up to three letters and digits, or one emoji of double width.
    pub fn name(&self, region: u32) -> String {
        self.names.get(region as usize).cloned().unwrap_or_else(|| letters(region))
    }

    /// What a region is called in ASCII: its name, or letters in place of an emoji.
    pub fn ascii_name(&self, region: u32) -> String {
        let name = self.name(region);
        if name.is_ascii() { name } else { letters(region) }
    }

    /// Whether a square is in no region.
    pub fn is_hole(&self, square: Square) -> bool {
        self.of(square).is_none()
    }

    /// The squares in no region.
    pub fn holes(&self) -> impl Iterator<Item = Square> {
        self.shape.squares().filter(|&square| self.is_hole(square))
    }
}

/// Names aside.
impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Regions {}

fn is_short(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The coloured squares, discs and hearts.
fn is_emoji(name: &str) -> bool {
    let is_coloured = |c| matches!(c, '🟠'..='🟫' | '⬛' | '⬜' | '⚪' | '⚫' | '🔴' | '🔵' | '💙'..='💜' | '🖤' | '🤍' | '🤎' | '🧡');
    name.chars().count() == 1 && name.chars().all(is_coloured)
}

/// A to Z, and then AA, AB and so on.
fn letters(region: u32) -> String {
    let before = (region / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (region % 26) as u8))
}
