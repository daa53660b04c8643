//! The ways to name a square, so that an answer can use the one that its question did.

use nq_sat_board::{Col, Row, Square};

use super::options::Base;

/// How someone writes squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `row,col` from the top left.
    Pairs(Base),
    /// As in chess, from the bottom left: `b4`.
    Algebraic,
}

impl Default for Notation {
    fn default() -> Self {
        Self::Pairs(Base::One)
    }
}

impl Notation {
    /// The notation of a text which [`read_square_on`](crate::read_square_on) takes with this base.
    pub fn of_square(text: &str, base: Base) -> Self {
        if text.contains(char::is_alphabetic) { Self::Algebraic } else { Self::Pairs(base) }
    }

    /// `5,2` or `b4`, on the board of size n.
    pub fn square(self, square: Square, n: u32) -> String {
        let (row, col) = (self.row(square.row, n), self.col(square.col));
        if self == Self::Algebraic { format!("{col}{row}") } else { format!("{row},{col}") }
    }

    /// The number of a row, on the board of size n.
    pub fn row(self, row: Row, n: u32) -> String {
        match self {
            Self::Pairs(base) => u64::from(row.0) + base as u64,
            Self::Algebraic => n.saturating_sub(row.0).into(),
        }
        .to_string()
    }

    /// The number of a column, or its letters.
    pub fn col(self, col: Col) -> String {
        match self {
            Self::Pairs(base) => (u64::from(col.0) + base as u64).to_string(),
            Self::Algebraic => {
                let before = (col.0 / 26).checked_sub(1).map(|before| self.col(Col(before)));
                format!("{}{}", before.unwrap_or_default(), char::from(b'a' + (col.0 % 26) as u8))
            }
        }
    }

    /// What rows and columns are called.
    pub fn line_names(self) -> [&'static str; 2] {
        if self == Self::Algebraic { ["rank", "file"] } else { ["row", "column"] }
    }
}
