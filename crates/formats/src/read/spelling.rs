//! Conventions that a file cannot show, and its user must name.

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Base {
    /// As programs count.
    Zero = 0,
    /// As people count.
    #[default]
    One = 1,
}

/// How many of a file's `diags` are blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// The first so many.
    First(usize),
    /// Every one.
    All,
}
