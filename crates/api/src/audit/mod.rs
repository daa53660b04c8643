//! What [`audit()`](crate::audit()) finds in someone else's formula.
//!
//! A right formula in a wrong order of its squares is both unsound and incomplete, and joins each square to as many
//! others as a queen attacks. A formula that looks like that is not judged. To solve one needs only its numbering: where
//! added clauses blur that, it is the first under which one model is a solution.

mod blame;
pub(crate) mod cnf;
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
pub(crate) mod options;
mod parts;
pub(crate) mod readings;
pub(crate) mod reason;
pub(crate) mod report;
mod sound;
pub(crate) mod strict;
mod subject;
mod text;
mod trials;
pub(crate) mod turned;
pub(crate) mod understand;
mod used;

pub use cnf::Clause;
pub use findings::{BrokenRule, Findings, IgnoredClue, ImpliedOnly, LostBoard, Mistake};
pub use job::audit_clauses;
pub use options::PLAIN_MAP;
pub use report::AuditReport;
