//! Which rows and columns get a black queen.

use std::ops::{Index, IndexMut};

use super::lines::Lines;

/// The four sets of a colouring, in the order in which two colourings are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    EvenRows,
    EvenCols,
    OddRows,
    OddCols,
}

impl Part {
    pub(super) const ALL: [Self; 4] =
        [Self::EvenRows, Self::EvenCols, Self::OddRows, Self::OddCols];

    pub(super) fn new(is_rows: bool, is_odd: bool) -> Self {
        match (is_rows, is_odd) {
            (true, false) => Self::EvenRows,
            (false, false) => Self::EvenCols,
            (true, true) => Self::OddRows,
            (false, true) => Self::OddCols,
        }
    }

    pub(super) fn is_rows(self) -> bool {
        matches!(self, Self::EvenRows | Self::OddRows)
    }

    pub(super) fn is_odd(self) -> bool {
        matches!(self, Self::OddRows | Self::OddCols)
    }
}

/// Something for each part.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parts<T>([T; 4]);

/// The lines of each part that get a black queen. The others get a white one.
pub(super) type Colouring = Parts<Lines>;

impl<T> Parts<T> {
    pub(super) fn new(of: impl FnMut(Part) -> T) -> Self {
        Self(Part::ALL.map(of))
    }

    pub(super) fn with(mut self, part: Part, value: T) -> Self {
        self[part] = value;
        self
    }
}

impl<T> Index<Part> for Parts<T> {
    type Output = T;

    fn index(&self, part: Part) -> &T {
        &self.0[part as usize]
    }
}

impl<T> IndexMut<Part> for Parts<T> {
    fn index_mut(&mut self, part: Part) -> &mut T {
        &mut self.0[part as usize]
    }
}
