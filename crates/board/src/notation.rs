//! The ways to name a square, so that an answer can use the one that its question did.

use crate::{Col, Naming, Plain, Puzzle, Row, Square};

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Base {
    /// As programs count.
    Zero = 0,
    /// As people count.
    #[default]
    One = 1,
}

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
    /// The notation of a square that was read with this base.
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

    /// The number, from 1, of the column with these ASCII letters, in either case.
    pub fn col_number(letters: &str) -> i64 {
        let add =
            |sum: i64, letter: u8| sum.saturating_mul(26).saturating_add((letter & 0x1f).into());
        letters.bytes().fold(0, add)
    }

    /// `b4`, or `(5,2)`.
    pub fn in_sentence(self, square: Square, n: u32) -> String {
        let name = self.square(square, n);
        if self == Self::Algebraic { name } else { format!("({name})") }
    }

    /// The notation in words, to follow "squares are".
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Pairs(Base::One) => "row,column from the top left",
            Self::Pairs(Base::Zero) => "row,column from 0,0 at the top left",
            Self::Algebraic => "as in chess, with a1 at the bottom left",
        }
    }

    /// What a row is called. Beside `a4` it has the number 4, so it is a rank.
    pub fn row_word(self) -> &'static str {
        if self == Self::Algebraic { "rank" } else { "row" }
    }

    /// The notation for the clauses of a puzzle whose squares were written in this one. It is that of
    /// chess, unless the puzzle has squares of its own, or letters name its regions.
    pub fn for_clauses(self, puzzle: &Puzzle) -> Self {
        let squares = [puzzle.givens(), puzzle.blocked(), puzzle.pawns()];
        let is_bare = puzzle.regions().is_none() && squares.iter().all(|list| list.is_empty());
        if is_bare { Self::Algebraic } else { self }
    }
}

/// The names that a trace and the comments of a formula share.
#[derive(Clone, Copy, Debug)]
pub struct InNotation<'a>(pub Notation, pub &'a Puzzle);

impl Naming for InNotation<'_> {
    fn square(&self, square: Square) -> String {
        self.0.in_sentence(square, self.1.shape().height)
    }

    fn row(&self, row: Row) -> String {
        format!("{} {}", self.0.row_word(), self.0.row(row, self.1.shape().height))
    }

    fn col(&self, col: Col) -> String {
        format!("column {}", self.0.col(col))
    }

    fn region(&self, region: u32) -> String {
        Plain(self.1.regions()).region(region)
    }
}
