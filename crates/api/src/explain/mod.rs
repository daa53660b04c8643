//! What [`explain()`](crate::explain()) finds.

pub(crate) mod blame;
pub(crate) mod crowd;
pub(crate) mod culprits;
pub(crate) mod job;
pub(crate) mod minimise;
mod report;
pub(crate) mod verdict;

pub use report::ExplainReport;
pub use verdict::Verdict;
