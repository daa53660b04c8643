//! Flags that say how to print.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use nq_sat_api::{Format, Printer, Puzzle};

use super::one_of;
use crate::message;
use crate::session::{Exit, Session};

#[derive(Args)]
pub(crate) struct FormatArg {
    /// How to print boards [default: board up to n = 64, list above]
    #[arg(long, value_parser = one_of(Format::ALL.iter().map(|&format| (format.name(), format))))]
    pub(crate) format: Option<Format>,
}

impl FormatArg {
    pub(crate) fn for_size(&self, n: u32) -> Format {
        self.format.unwrap_or(Format::default_for(n))
    }

    pub(crate) fn printer<'a>(&self, puzzle: &'a Puzzle, session: &Session) -> Result<Printer<'a>> {
        let format = self.for_size(puzzle.n());
        let printer = Printer::new(format, puzzle)?.coloured(session.answer().style().colour);
        session.answer().note_extension(format.name());
        Ok(printer)
    }

    pub(crate) fn no_solution(&self, n: u32, session: &Session) -> Result<Exit> {
        session.answer().write_all(self.for_size(n).no_solution().as_bytes())?;
        session.answer().flush()?;
        message::note("no solution");
        Ok(Exit::No)
    }
}

/// The formats of `explain` and `audit`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Report {
    Text,
    Json,
}

pub(crate) fn print_puzzle(puzzle: &Puzzle, format: Format, session: &Session) -> Result<()> {
    let printer = FormatArg { format: Some(format) }.printer(puzzle, session)?;
    Ok(printer.print_puzzle(&mut session.answer())?)
}
