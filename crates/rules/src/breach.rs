//! What a verifier can find wrong.

use std::fmt;

use nq_sat_board::{Col, Fault, Row, Square};

use crate::naming::queens;
use crate::{Naming, Plain};

/// A rule that some queens break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breach {
    /// One that the classic puzzle has too.
    Fault(Fault),
    /// Two queens are a knight's move apart.
    Knight(Square, Square),
    /// Two queens are neighbours.
    Touch(Square, Square),
    /// A queen stands on a pawn.
    OnPawn(Square),
    /// No queen holds or attacks the square.
    Undominated(Square),
    /// The row has the first number of queens, and should have the second.
    Row(Row, u32, u32),
    /// The column has the first number of queens, and should have the second.
    Column(Col, u32, u32),
    /// The region of the first number has the second number of queens, and should have the third.
    Region(u32, u32, u32),
    /// The board has the first number of queens, and should have the second.
    Total(u32, u32),
}

impl Breach {
    /// Whether more queens cannot mend it.
    pub fn is_final(self) -> bool {
        match self {
            Self::Fault(Fault::EmptyRow(_) | Fault::LostGiven(_)) | Self::Undominated(_) => false,
            Self::Row(_, has, needs)
            | Self::Column(_, has, needs)
            | Self::Region(_, has, needs)
            | Self::Total(has, needs) => has > needs,
            _ => true,
        }
    }

    /// The breach as a sentence.
    pub fn describe(self, names: &dyn Naming) -> String {
        let pair = |a, b| format!("the queens on {} and {}", names.square(a), names.square(b));
        let count =
            |what: String, has, needs| format!("{what} has {}, and needs {needs}", queens(has));
        match self {
            Self::Fault(fault) => {
                fault.describe(|square| names.square(square), |row| names.row(row))
            }
            Self::Knight(a, b) => format!("{} are a knight's move apart", pair(a, b)),
            Self::Touch(a, b) => format!("{} touch", pair(a, b)),
            Self::OnPawn(queen) => format!("the queen on {} stands on a pawn", names.square(queen)),
            Self::Undominated(square) => format!("no queen attacks {}", names.square(square)),
            Self::Row(row, has, needs) => count(names.row(row), has, needs),
            Self::Column(col, has, needs) => count(names.col(col), has, needs),
            Self::Region(region, has, needs) => count(names.region(region), has, needs),
            Self::Total(has, needs) => count("the board".into(), has, needs),
        }
    }
}

impl From<Fault> for Breach {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Plain::default()))
    }
}

impl std::error::Error for Breach {}
