//! Arguments that several commands share.

mod engine;
mod format;
mod formula;
mod proof;
mod puzzle;
mod rules;
mod values;

pub(crate) use engine::{
    AmoArg, ChanceArgs, EngineArg, EngineArgs, MethodArgs, SolverArg, TimeoutArg, WorkArgs,
    engine_parser, for_job, key_and_value, seconds,
};
pub(crate) use format::{FormatArg, PuzzleFormatArg, Report};
pub(crate) use formula::FormulaArgs;
pub(crate) use proof::ProofArgs;
pub(crate) use puzzle::{
    Loaded, NEEDS_A_FORMULA, NamedSize, PuzzleArgs, PuzzleFlags, Spelling, Takes, size_and_file,
};
pub(crate) use rules::{RulesArgs, note_guessed_map};
pub(crate) use values::{is_digits, one_of, positive, queens, range, shape, size};
