//! A verified answer.

use crate::{Col, Square};

/// Queens that passed [`Puzzle::verify`](crate::Puzzle::verify). The solutions of one puzzle sort
/// lexicographically by their squares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Queens);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Queens {
    /// Half the memory, which matters on the largest classic boards.
    Columns(Vec<Col>),
    Sorted(Vec<Square>),
}

impl Solution {
    /// The queens, row by row.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        let length = match &self.0 {
            Queens::Columns(columns) => columns.len(),
            Queens::Sorted(sorted) => sorted.len(),
        };
        (0..length).map(|index| match &self.0 {
            Queens::Columns(columns) => Square::new(index as u32, columns[index].0),
            Queens::Sorted(sorted) => sorted[index],
        })
    }

    /// Whether a queen stands on the square.
    pub fn contains(&self, square: Square) -> bool {
        match &self.0 {
            Queens::Columns(columns) => columns.get(square.row.0 as usize) == Some(&square.col),
            Queens::Sorted(sorted) => sorted.binary_search(&square).is_ok(),
        }
    }
}
