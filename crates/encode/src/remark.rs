//! What a group of clauses says.

use std::fmt;

use nq_sat_board::{Label, Naming};

/// The squares that some clauses are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The squares of a rule.
    Rule(Label),
    /// The given queens.
    Givens,
    /// The blocked squares.
    Blocked,
    /// The squares of the pawns.
    Pawns,
    /// None: a row or column that needs a queen has no variable.
    ClosedLine,
}

/// How many queens those squares have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quota {
    /// One on each.
    Each,
    /// So many or more.
    AtLeast(usize),
    /// So many or fewer.
    AtMost(usize),
    /// Just so many.
    Exactly(usize),
}

/// A rule, as the clauses after it state it.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    /// Which squares.
    pub subject: Subject,
    /// How many queens.
    pub quota: Quota,
}

impl Remark {
    pub(crate) fn new(subject: Subject, quota: Quota) -> Self {
        Self { subject, quota }
    }

    /// Such as `row 3: exactly one queen`.
    pub(crate) fn describe(self, names: &dyn Naming) -> String {
        format!("{}: {}", self.subject.describe(names), self.quota)
    }
}

impl Subject {
    /// Such as `row 3`.
    pub fn describe(self, names: &dyn Naming) -> String {
        match self {
            Self::Rule(label) => label.describe(names),
            Self::Givens => "the givens".into(),
            Self::Blocked => "the blocked squares".into(),
            Self::Pawns => "the pawns' squares".into(),
            Self::ClosedLine => "a line without an open square".into(),
        }
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (how, queens) = match *self {
            Self::Each => return f.write_str("a queen on each"),
            Self::AtMost(0) => return f.write_str("no queen"),
            Self::AtLeast(queens) => ("at least", queens),
            Self::AtMost(queens) => ("at most", queens),
            Self::Exactly(queens) => ("exactly", queens),
        };
        match queens {
            1 => write!(f, "{how} one queen"),
            _ => write!(f, "{how} {queens} queens"),
        }
    }
}
