//! What a sentence calls the parts of a board.

use crate::{Col, Regions, Row, Square};

/// Names for squares, lines and regions.
pub trait Naming {
    /// Such as `5,2`.
    fn square(&self, square: Square) -> String;
    /// Such as `row 5`.
    fn row(&self, row: Row) -> String;
    /// Such as `column 2`.
    fn col(&self, col: Col) -> String;
    /// Such as `region C`.
    fn region(&self, region: u32) -> String;
}

/// Rows and columns from 1 at the top left, and the ASCII names of these regions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain<'a>(pub Option<&'a Regions>);

impl Naming for Plain<'_> {
    fn square(&self, square: Square) -> String {
        square.to_string()
    }

    fn row(&self, row: Row) -> String {
        format!("row {row}")
    }

    fn col(&self, col: Col) -> String {
        format!("column {col}")
    }

    fn region(&self, region: u32) -> String {
        let name = self.0.map_or_else(|| (region + 1).to_string(), |map| map.ascii_name(region));
        format!("region {name}")
    }
}

/// `no queen`, `1 queen`, `2 queens`.
pub(crate) fn queens(count: u32) -> String {
    match count {
        0 => "no queen".into(),
        1 => "1 queen".into(),
        _ => format!("{count} queens"),
    }
}
