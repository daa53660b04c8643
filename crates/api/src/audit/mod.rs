//! What [`audit()`](crate::audit()) finds in someone else's formula.
//!
//! A layout defines a variable for each square, and one audit works on those. A formula passes if it is right under any
//! layout that is tried. It fails only under one that is stated, or that its clauses clearly follow: a right formula in
//! a wrong order of its squares is both unsound and incomplete.

mod arrange;
mod blame;
pub(crate) mod cnf;
mod codes;
mod comments;
mod doubts;
mod findings;
mod fit;
mod grade;
pub(crate) mod grid;
mod groups;
mod guesses;
pub(crate) mod job;
mod judge;
mod links;
mod loaded;
pub(crate) mod map;
mod mistakes;
mod models;
pub(crate) mod options;
mod parts;
mod probe;
mod readings;
pub(crate) mod reason;
pub(crate) mod report;
pub(crate) mod sizes;
mod sound;
pub(crate) mod strict;
mod subject;
mod text;
mod trials;
pub(crate) mod turned;
pub(crate) mod understand;
mod unordered;
mod used;
mod verdict;

pub use cnf::Clause;
pub use findings::{BrokenRule, Findings, IgnoredClue, LostBoard, Mistake};
pub use job::audit_clauses;
pub use options::PLAIN_MAP;
pub use report::AuditReport;
