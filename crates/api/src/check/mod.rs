//! What [`check()`](crate::check()) finds in boards that someone else made.

pub(crate) mod job;
mod missing;
mod models;
pub(crate) mod options;
pub(crate) mod report;
mod totals;

pub use job::check_listing;
pub use missing::Missing;
pub use report::{CheckReport, Flaw};
