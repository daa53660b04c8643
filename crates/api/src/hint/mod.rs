//! What [`hint()`](crate::hint()) finds.

pub(crate) mod job;
pub(crate) mod logic;
mod marks;
mod mistake;
mod panels;
mod shown;
pub(crate) mod words;

pub use job::{HintEnding, HintReport};
pub use logic::step::{Grade, House, Reason, Step};
pub use mistake::WrongPosition;
