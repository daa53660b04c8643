//! Steps, their reasons, and grades.

use nq_sat_board::Label;
use nq_sat_board::Square;

/// Something that holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The new queens.
    pub queens: Vec<Square>,
    /// The squares that close, those that the new queens attack among them.
    pub closed: Vec<Square>,
    /// Why.
    pub reason: Reason,
}

/// A row, a column or a region, as it is before a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    /// Which it is.
    pub label: Label,
    /// Its open squares.
    pub open: Vec<Square>,
    /// How many more queens it needs.
    pub needs: u32,
    /// How many it has.
    pub has: u32,
}

/// Why a step holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Level 1: a queen closes what it attacks.
    Attacked {
        /// The queen.
        queen: Square,
        /// The queen's houses that have all their queens, and still have open squares.
        full: Vec<Label>,
    },
    /// Level 1: this house has only as many open squares as it needs.
    Tight(House),
    /// Level 2: a queen on a closed square would leave this house too little room.
    Starves(House),
    /// Level 3: some houses lie within others, and take all the queens of those.
    Confined {
        /// The houses that lie within.
        inner: Vec<House>,
        /// The others, whose remaining squares close.
        outer: Vec<Label>,
    },
    /// Level 4: a queen on the closed square leads to a house without room.
    Refuted {
        /// The squares that it would close.
        attacked: Vec<Square>,
        /// The steps of levels 1 and 2 that follow from that queen.
        chain: Vec<Step>,
        /// If a queen of the last step closes a square that the same step needs: the house that the queen
        /// completes, and that square.
        spoiled: Option<(Label, Square)>,
        /// The house, after them.
        starved: House,
        /// Its open squares before them.
        emptied: Vec<Square>,
    },
    /// Level 5: only a search shows it.
    Search,
}

impl Step {
    /// From 1, the easiest, to 5.
    pub fn level(&self) -> u8 {
        match self.reason {
            Reason::Attacked { .. } | Reason::Tight(_) => 1,
            Reason::Starves(_) => 2,
            Reason::Confined { .. } => 3,
            Reason::Refuted { .. } => 4,
            Reason::Search => 5,
        }
    }
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Levels 1 and 2 finish it.
    Easy,
    /// It needs level 3.
    Medium,
    /// It needs level 4.
    Hard,
    /// It needs a search.
    Expert,
    /// It has several solutions.
    Ambiguous,
}

impl Grade {
    /// The grades that a new puzzle can be given.
    pub(crate) const TO_SET: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Such as `easy`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "ambiguous"][self as usize]
    }

    pub(crate) fn of_level(level: u8) -> Self {
        match level {
            ..=2 => Self::Easy,
            3 => Self::Medium,
            4 => Self::Hard,
            _ => Self::Expert,
        }
    }
}
