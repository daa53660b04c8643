//! What the user says about a file, and the conventions that it cannot show.

use nq_sat_board::{Base, Rules, Shape};

/// What the user said about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The size. A file that shows another is an error.
    pub shape: Option<Shape>,
    /// The form, instead of recognising it.
    pub form: Option<Form>,
    /// Where lists and `row,col` squares start. Without it, lists that could be either are refused.
    pub base: Option<Base>,
    /// Needed by a file that lists diagonals, and an error with any other.
    pub diagonals: Option<Diagonals>,
    /// The rules. A file that names others is an error.
    pub rules: Option<Rules>,
    /// The number of queens in a solution, likewise.
    pub queens: Option<u32>,
    /// The stars of a region puzzle, likewise.
    pub stars: Option<u32>,
    /// For boards that answer a puzzle from elsewhere, its rules and its number of queens.
    pub puzzle: Option<(Rules, Option<u32>)>,
}

/// How many of a file's `diags` are blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// The first so many.
    First(usize),
    /// Every one.
    All,
}

/// A way in which people write a puzzle down.
#[derive(Clone, Copy, Debug)]
pub struct Form(&'static str);

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[
        Self("json"),
        Self("csplib"),
        Self("asp"),
        Self("fen"),
        Self("minizinc"),
        Self("values"),
        Self("grid"),
        Self("squares"),
        Self("list"),
    ];

    /// The name of the form, such as `grid`.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// The form of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|form| form.0 == name)
    }
}
