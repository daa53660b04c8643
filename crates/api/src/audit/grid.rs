//! A layout that a user writes down: n rows of n cells, such as `17`, `-1&2&-3` or `1&5|9&13`.

use std::collections::HashSet;

use std::sync::Arc;

use nq_sat_board::{Shape, ensure_memory};
use nq_sat_encode::{Layout, Lit, MAX_VARIABLES};

use super::map::{AS_THE_MAP_SAYS, Map, Source};

/// For one on a line of its own, in vectors that double.
const BYTES_PER_VARIABLE: u64 = 500;

/// Terms, of which any one puts a queen on the square.
type Cell = Vec<Vec<i64>>;

/// The cell of each square. A 0 among them is the formula's mistake, and no fault of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    shape: Shape,
    cells: Vec<Cell>,
}

impl Grid {
    /// Reads different cells row by row, for a square or for this shape, as plain text, CSV, a table or nested
    /// lists. A line without a digit is a title, and a line that starts with `c`, `#`, `%` or `//` a comment.
    pub(crate) fn parse(text: &str, shape: Option<Shape>) -> Result<Self, String> {
        let words = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        ensure_memory(BYTES_PER_VARIABLE * words.count() as u64, "the map")
            .map_err(|error| error.to_string())?;
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
            if text.starts_with(['c', 'C', '#', '%', '/'])
                || !text.contains(|c: char| c.is_ascii_digit())
            {
                continue;
            }
            let mut row = Vec::new();
            for word in spaced(text).split_whitespace() {
                let cell = cell(word).map_err(|cause| format!("line {line}: {cause}"))?;
                if !seen.insert(cell.clone()) {
                    return Err(format!("line {line}: `{word:.30}` stands for two squares"));
                }
                row.push(cell);
            }
            rows.push((line, row));
        }
        let is_one_cell =
            |(_, row): &(_, Vec<Cell>)| matches!(&row[..], [only] if only.len() == rows.len());
        if rows.len() > 1 && rows.iter().all(is_one_cell) {
            return Err(
                "`|` joins the terms of one square here; put spaces or commas between the squares"
                    .into(),
            );
        }
        let cells: Vec<_> = rows.iter().flat_map(|(_, row)| row).cloned().collect();
        let n = cells.len().isqrt();
        // All on one line, or each on its own, they are a grid too.
        let is_flat = rows.len() == 1 || rows.len() == cells.len();
        if let Some(shape) = shape.filter(|shape| shape.side().is_none()) {
            let is_full = |(_, row): &(_, Vec<_>)| row.len() == shape.width as usize;
            if cells.len() == shape.area() && (is_flat || rows.iter().all(is_full)) {
                return Ok(Self { shape, cells });
            }
            let Shape { height, width } = shape;
            return Err(format!(
                "a map of the {shape} board is {height} rows of {width} variables"
            ));
        }
        match rows.iter().find(|(_, row)| !is_flat && row.len() != rows.len()) {
            Some((line, row)) => Err(format!(
                "line {line}: a map of {0} rows needs {0} variables in each, and this has {1}",
                rows.len(),
                row.len()
            )),
            None if n == 0 || n * n != cells.len() => {
                Err(format!("a map is n rows of n variables, and this has {} in all", cells.len()))
            }
            None => Ok(Self { shape: (n as u32).into(), cells }),
        }
    }

    pub(super) fn has_zero(&self) -> bool {
        self.cells.iter().flatten().flatten().any(|&number| number == 0)
    }

    /// `None` if it has a 0.
    pub(super) fn map(&self) -> Option<Map> {
        if self.has_zero() {
            return None;
        }
        let term = |term: &Vec<i64>| term.iter().map(|&it| Lit::from_dimacs(it as isize)).collect();
        let terms = self.cells.iter().map(|cell| cell.iter().map(term).collect()).collect();
        let layout = Layout::new("map", AS_THE_MAP_SAYS.into(), self.shape, terms, Vec::new());
        Some(Map::laid_out(Arc::new(layout), Source::Given))
    }

    /// The size of the board, or the height of a rectangle.
    pub(crate) fn n(&self) -> u32 {
        self.shape.height
    }

    /// The size of the board.
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }
}

/// A line with nothing but spaces between its cells, and none within them.
fn spaced(line: &str) -> String {
    let line = line.replace(['[', ']', '(', ')', '"', '\''], " ");
    let words: Vec<_> = line.split_whitespace().collect();
    let line = words.join(" ").replace(" &", "&").replace("& ", "&");
    // A table has bars between its cells, and a cell has them between its terms.
    let has_tight_bars = !line.contains(" |") && !line.contains("| ");
    let line = if line.starts_with('|') && line.contains('&') {
        line.trim_matches('|').replace(" |", " ").replace("| ", " ")
    } else if line.starts_with('|') {
        line.replace('|', " ")
    } else if line.contains('&') || (has_tight_bars && line.contains([' ', ',', ';'])) {
        line.replace(" |", "|").replace("| ", "|")
    } else {
        line.replace('|', " ")
    };
    line.replace([',', ';'], " ")
}

fn cell(word: &str) -> Result<Cell, String> {
    let term = |term: &str| term.split('&').map(literal).collect::<Option<Vec<_>>>();
    let cell: Option<Cell> = word.split('|').map(term).collect();
    cell.ok_or_else(|| {
        format!(
            "expected a variable from 1 to 2^28, or literals joined by & and |, found `{word:.30}`"
        )
    })
}

/// NumPy and spreadsheets write 11 as `1.1e+01` or `11.0`.
fn literal(word: &str) -> Option<i64> {
    let is_literal = |number: &f64| number.fract() == 0.0 && number.abs() <= MAX_VARIABLES as f64;
    word.parse().ok().filter(is_literal).map(|number| number as i64)
}
