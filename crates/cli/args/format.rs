//! Flags that say how to print.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use nq_sat_api::{Format, Printer, Problem};

use super::one_of;
use crate::message;
use crate::session::{Exit, Session};

#[derive(Args)]
pub(crate) struct FormatArg {
    /// How to print boards [default: board up to n = 64, list or json above]
    #[arg(long, value_parser = one_of(Format::ALL.iter().chain(Format::FOR_REGIONS).map(|&format| (format.name(), format))))]
    pub(crate) format: Option<Format>,
}

impl FormatArg {
    pub(crate) fn for_size(&self, n: u32) -> Format {
        self.format.unwrap_or(Format::default_for(n))
    }

    pub(crate) fn for_problem(&self, problem: &Problem) -> Format {
        self.format.unwrap_or(Format::default_for_problem(problem))
    }

    pub(crate) fn printer<'a>(
        &self,
        problem: &'a Problem,
        session: &Session,
    ) -> Result<Printer<'a>> {
        let format = self.for_problem(problem);
        Ok(for_session(Printer::for_boards(format, problem)?, format, session))
    }

    pub(crate) fn no_solution(&self, problem: Option<&Problem>, session: &Session) -> Result<Exit> {
        let format = problem.map_or(self.for_size(1), |problem| self.for_problem(problem));
        session.answer().write_all(format.no_solution().as_bytes())?;
        session.answer().flush()?;
        message::note("no solution");
        Ok(Exit::No)
    }
}

/// The formats of a report.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Report {
    Text,
    Json,
}

pub(crate) fn print_puzzle(problem: &Problem, format: Format, session: &Session) -> Result<()> {
    let printer = for_session(Printer::for_problem(format, problem)?, format, session);
    Ok(printer.print_puzzle(&mut session.answer())?)
}

fn for_session<'a>(printer: Printer<'a>, format: Format, session: &Session) -> Printer<'a> {
    session.answer().note_extension(format.name());
    printer.coloured(session.answer().style().colour)
}
