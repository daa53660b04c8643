//! An append-only record of finished pieces, which is safe against a kill at any moment.

mod format;
mod merge;
mod stored;
mod writer;

pub(crate) use format::{Cut, Header, Subtotals};
pub use merge::{Merged, merge, merge_from};
pub(crate) use stored::Stored;
pub(crate) use writer::Journal;
