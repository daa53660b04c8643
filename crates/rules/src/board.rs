//! A verified answer to any problem.

use std::borrow::Cow;

use nq_sat_board::{Solution, Square};

/// Queens that passed the verifier of their rules. The boards of one problem sort
/// lexicographically by their squares. A listing lends its boards, so that none is copied.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<'a>(Queens<'a>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Queens<'a> {
    Classic(Cow<'a, Solution>),
    Sorted(Vec<Square>),
}

impl Board<'_> {
    pub(crate) fn verified(sorted: Vec<Square>) -> Self {
        Self(Queens::Sorted(sorted))
    }

    /// The queens, row by row.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        let (columns, sorted) = match &self.0 {
            Queens::Classic(solution) => (solution.columns(), &[][..]),
            Queens::Sorted(sorted) => (&[][..], &sorted[..]),
        };
        let by_rows = columns.iter().enumerate().map(|(row, col)| Square::new(row as u32, col.0));
        by_rows.chain(sorted.iter().copied())
    }

    /// Whether a queen stands on the square.
    pub fn contains(&self, square: Square) -> bool {
        match &self.0 {
            Queens::Classic(solution) => solution.contains(square),
            Queens::Sorted(sorted) => sorted.binary_search(&square).is_ok(),
        }
    }

    /// The solution, if the problem is classic.
    pub fn classic(&self) -> Option<&Solution> {
        match &self.0 {
            Queens::Classic(solution) => Some(solution),
            Queens::Sorted(_) => None,
        }
    }

    /// A copy to keep.
    pub fn kept(&self) -> Board<'static> {
        match &self.0 {
            Queens::Classic(solution) => Solution::clone(solution).into(),
            Queens::Sorted(sorted) => Board::verified(sorted.clone()),
        }
    }
}

impl From<Solution> for Board<'_> {
    fn from(solution: Solution) -> Self {
        Self(Queens::Classic(Cow::Owned(solution)))
    }
}

impl<'a> From<&'a Solution> for Board<'a> {
    fn from(solution: &'a Solution) -> Self {
        Self(Queens::Classic(Cow::Borrowed(solution)))
    }
}
