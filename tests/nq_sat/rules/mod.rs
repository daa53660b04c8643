//! The rule sets beyond the classic one.

pub(crate) mod oracle;

mod by_lines;
mod cliffs;
mod commands;
mod counts;
mod engines;
mod formulas;
mod maps;
pub(crate) mod outside;
mod tallies;
