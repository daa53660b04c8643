//! Arguments that several commands share.

mod engine;
mod format;
mod puzzle;
mod values;

pub(crate) use engine::{AmoArg, EngineArgs, SolverArg, WorkArgs, seconds};
pub(crate) use format::{FormatArg, Report, print_puzzle};
pub(crate) use puzzle::{PuzzleArgs, Spelling, size_and_file};
pub(crate) use values::{one_of, size};
