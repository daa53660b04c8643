//! Flags that say how to print.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use nq_sat_api::decode::NoModel;
use nq_sat_api::draw::{Format, Printer, format_for_puzzles, print_puzzles};
use nq_sat_api::front::{Shown, formats, puzzle_formats};
use nq_sat_api::play::write_page;
use nq_sat_api::{Instance, Puzzle, Settings};

use super::values::{one_of, some_of};
use crate::message;
use crate::session::{Exit, Session};

#[derive(Args)]
pub(crate) struct FormatArg {
    /// How to print boards [default: board up to n = 64, list or json above]
    #[arg(long, value_parser = some_of(formats(), |format| Format::ALL.contains(format)))]
    pub(crate) format: Option<Format>,
}

impl FormatArg {
    pub(crate) fn heed_extension(&mut self, session: &Session) -> Result<()> {
        self.format = session.answer().format(self.format, &formats())?;
        Ok(())
    }

    pub(crate) fn for_size(&self, n: u32) -> Format {
        self.format.unwrap_or(Format::default_for(n))
    }

    pub(crate) fn for_puzzle(&self, puzzle: &Puzzle) -> Format {
        self.format.unwrap_or(Format::default_for_puzzle(puzzle))
    }

    pub(crate) fn printer<'a>(&self, puzzle: &'a Puzzle, session: &Session) -> Result<Printer<'a>> {
        let format = self.for_puzzle(puzzle);
        let printer = Printer::for_solutions(format, puzzle)?;
        Ok(printer.coloured(session.answer().style().colour))
    }

    /// After a job of ours.
    pub(crate) fn found_none(&self, instance: &dyn Instance, session: &Session) -> Result<Exit> {
        let verdict =
            if instance.own_formula().is_some() { NoModel::OfFormula } else { NoModel::NoSolution };
        self.no_solution(Some(instance.puzzle()), verdict, session)
    }

    pub(crate) fn no_solution(
        &self,
        puzzle: Option<&Puzzle>,
        verdict: NoModel,
        session: &Session,
    ) -> Result<Exit> {
        let format = puzzle.map_or(self.for_size(1), |puzzle| self.for_puzzle(puzzle));
        session.answer().write_all(format.no_solution().as_bytes())?;
        session.answer().flush()?;
        message::note(verdict);
        Ok(Exit::No)
    }
}

/// The formats of a report.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Report {
    Text,
    Json,
}

impl Report {
    pub(crate) fn chosen(asked: Option<Self>, session: &Session) -> Result<Self> {
        let named = [("text", Self::Text), ("json", Self::Json)];
        Ok(session.answer().format(asked, &named)?.unwrap_or(Self::Text))
    }
}

/// `--format` for puzzles, which may also be a page.
#[derive(Args)]
pub(crate) struct PuzzleFormatArg {
    /// How to print puzzles; html is a page to play on and to print [default: board up to n = 64, list or json above]
    #[arg(long, value_parser = one_of(puzzle_formats()))]
    pub(crate) format: Option<Shown>,
}

impl PuzzleFormatArg {
    pub(crate) fn heed_extension(&mut self, session: &Session) -> Result<()> {
        self.format = session.answer().format(self.format, &puzzle_formats())?;
        Ok(())
    }

    pub(crate) fn print(
        &self,
        puzzles: &[Puzzle],
        title: Option<&str>,
        settings: &Settings,
        session: &Session,
    ) -> Result<()> {
        let mut out = session.answer();
        out.ends_with_its_reader();
        let wanted = match self.format {
            Some(Shown::Page) => {
                write_page(puzzles, title, settings, &mut out)?;
                return Ok(());
            }
            Some(Shown::As(format)) => Some(format),
            None => None,
        };
        let format = format_for_puzzles(puzzles, wanted)?;
        print_puzzles(format, puzzles, out.style().colour, &mut out)?;
        Ok(())
    }
}
