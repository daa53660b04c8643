//! What [`trace()`](crate::trace()) takes and gives.

mod family;
pub(crate) mod job;
mod json;
mod marks;
mod medium;
mod names;
mod narrator;
mod on_board;
mod on_formula;
mod on_walk;
mod origins;
mod page;
mod sentences;
mod spelled;
mod text;
mod told;
mod trail;

pub use job::{TraceFormat, trace_events};
pub use json::TraceEvent;
pub use medium::Traced;
