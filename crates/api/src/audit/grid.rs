//! A numbering that a user writes down: n rows of n variables.

use std::collections::HashSet;

use nq_sat_board::Shape;
use nq_sat_board::ensure_memory;
use nq_sat_encode::MAX_VARIABLES;

/// For one on a line of its own, in vectors that double.
const BYTES_PER_VARIABLE: u64 = 160;

/// The variable of each square. A 0 among them is the formula's mistake, and no fault of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    shape: Shape,
    pub(super) numbers: Vec<u64>,
}

impl Grid {
    /// Reads different variables row by row, for a square or for this shape, as plain text, CSV, a table or nested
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
            let words = text.split(|c: char| c.is_whitespace() || ",;|[]()\"'".contains(c));
            let read = |word: &str| match variable(word) {
                Some(number) if seen.insert(number) => Ok(number),
                Some(number) => Err(format!("variable {number} stands for two squares")),
                None => Err(format!("expected a variable from 1 to 2^28, found `{word:.30}`")),
            };
            let row: Result<Vec<_>, _> = words.filter(|word| !word.is_empty()).map(read).collect();
            rows.push((line, row.map_err(|cause| format!("line {line}: {cause}"))?));
        }
        let numbers: Vec<_> = rows.iter().flat_map(|(_, row)| row).copied().collect();
        let n = numbers.len().isqrt();
        // All on one line, or each on its own, they are a grid too.
        let is_flat = rows.len() == 1 || rows.len() == numbers.len();
        if let Some(shape) = shape.filter(|shape| shape.side().is_none()) {
            let is_full = |(_, row): &(_, Vec<_>)| row.len() == shape.width as usize;
            if numbers.len() == shape.area() && (is_flat || rows.iter().all(is_full)) {
                return Ok(Self { shape, numbers });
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
            None if n == 0 || n * n != numbers.len() => Err(format!(
                "a map is n rows of n variables, and this has {} in all",
                numbers.len()
            )),
            None => Ok(Self { shape: (n as u32).into(), numbers }),
        }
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

/// NumPy and spreadsheets write 11 as `1.1e+01` or `11.0`.
fn variable(word: &str) -> Option<u64> {
    let is_variable =
        |number: &f64| number.fract() == 0.0 && (0.0..=MAX_VARIABLES as f64).contains(number);
    word.parse().ok().filter(is_variable).map(|number| number as u64)
}
