//! What a formula is held against, and how that can end.

use nq_sat_board::Puzzle;
use nq_sat_rules::{Problem, ProblemError, Rules};
use nq_sat_run::Error;

use super::{Audit, Grid, Map};
use crate::ask::puzzle_of;

/// What a formula is meant to say. Start from `Assignment::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assignment {
    /// The puzzle under any rules. Without it and `puzzle`, it is the empty board of the size that the
    /// formula shows, or the puzzle of a header for other rules.
    pub problem: Option<Problem>,
    /// The same, for the classic rules.
    pub puzzle: Option<Puzzle>,
    /// The rules of that empty board, if they are not the classic ones or the header's.
    pub rules: Option<Rules>,
    /// The number of queens on that empty board, if it is not the usual one.
    pub queens: Option<u32>,
    /// Whether the formula may lose solutions, as long as it keeps one of each class.
    pub fundamental: bool,
    /// Whether to count the pairs of [`Audit::implied_only`] on a large board too.
    pub counts_pairs: bool,
    /// The numbering, in place of finding it. It must have the puzzle's size.
    pub grid: Option<Grid>,
    /// Whether the numbering is stated to be the plain one, at whichever size.
    pub is_plain: bool,
}

/// What [`grade`](crate::grade) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The puzzle that the formula was held against.
    pub problem: Problem,
    /// The same under the classic rules. Under others it is an empty board of the same height.
    pub puzzle: Puzzle,
    /// The numbering of the audit. `None` means that none fits, or that the search for one was stopped.
    pub map: Option<Map>,
    /// A slip that makes the formula wrong whatever it says. The audit is then in the plain
    /// numbering, or left out.
    pub mistake: Option<Mistake>,
    /// The verdicts with their witnesses.
    pub audit: Audit,
}

/// A slip of notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A square is variable 0, first on this line of the formula, or else in the grid.
    Zero(Option<usize>),
    /// No clause ends with a 0, so the whole file is one.
    OneClause,
    /// The formula is of a board of this size, and is right for it, or wrong, or not known to be either.
    Size(u32, Option<bool>),
}

/// Why a formula has no grade.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// No size was given.
    #[error("the formula does not show the size of its board")]
    UnknownSize,
    /// Never given, since an audit takes any rules.
    #[error(
        "the formula is for other rules, and an audit is for n queens on an n x n board without pawns"
    )]
    OtherRules,
    /// The sizes of the grid and of the puzzle.
    #[error("the map is of the {0}x{0} board, and the puzzle of the {1}x{1} board")]
    GridSize(u32, u32),
    /// The rules do not suit a board of the size that the formula shows.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// A limit was passed, or an engine failed.
    #[error(transparent)]
    Run(#[from] Error),
}

impl Grade {
    /// The grade of a formula about which nothing is known yet.
    pub fn unjudged(problem: Problem) -> Self {
        let empty = || puzzle_of(problem.shape().height, Vec::new(), Vec::new());
        let puzzle = problem.classic().cloned().unwrap_or_else(empty);
        Self { problem, puzzle, map: None, mistake: None, audit: Audit::default() }
    }

    /// Whether the formula is right, or `None` if that was not decided.
    pub fn is_right(&self) -> Option<bool> {
        if self.mistake.is_some() { Some(false) } else { self.audit.is_right() }
    }
}
