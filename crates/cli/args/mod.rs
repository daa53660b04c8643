//! Arguments that several commands share.

mod engine;
mod format;
mod puzzle;
mod rules;
mod values;

pub(crate) use engine::{
    AmoArg, EngineArgs, MethodArgs, SolverArg, WorkArgs, card_parser, seconds,
};
pub(crate) use format::{FormatArg, Report, print_puzzle};
pub(crate) use puzzle::{PuzzleArgs, Spelling, size_and_file};
pub(crate) use rules::{RulesArgs, note_guessed_map};
pub(crate) use values::{is_digits, one_of, size};
