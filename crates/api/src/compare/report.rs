//! Writes a race as its runs come.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Duration;

use super::plot::{self, Plot};
use super::race::Race;
use super::run::Run;
use super::sample::grouped;
use super::sheet;
use super::table::Table;
use crate::inert;

/// How a race is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RaceFormat {
    /// A table for people.
    Table,
    /// A row for each run.
    Csv,
    /// A row for each run, without the columns from `puzzle` on, which `sat` on empty boards does not need.
    NarrowCsv,
    /// This plot, or one that suits the race.
    Svg(Option<Plot>),
}

/// Takes the runs of a [`Race`], in its order.
#[derive(Debug)]
pub struct RaceReport {
    format: RaceFormat,
    table: Table,
    timeout: Option<Duration>,
    /// For each puzzle that is not yet in the table.
    runs_per_puzzle: VecDeque<u128>,
    runs: Vec<Run>,
    /// So many of them are in the table.
    shown: usize,
}

impl RaceReport {
    /// A report with no runs yet.
    pub fn new(race: &Race, format: RaceFormat) -> Self {
        let (table, runs_per_puzzle) =
            (Table::new(race.widest()), race.runs_per_puzzle().collect());
        Self { format, table, timeout: race.timeout, runs_per_puzzle, runs: Vec::new(), shown: 0 }
    }

    /// Writes the whole of a saved race, with the time limit of its runs if that is known.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_saved(
        runs: Vec<Run>,
        timeout: Option<Duration>,
        format: RaceFormat,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let widest = |text: fn(&Run) -> String| {
            runs.iter().map(|run| text(run).chars().count()).max().unwrap_or(0)
        };
        let table =
            Table::new([widest(|run| inert(&run.puzzle)), widest(|run| run.entrant.label())]);
        let mut this = Self {
            format,
            table,
            timeout,
            runs_per_puzzle: VecDeque::new(),
            runs: Vec::new(),
            shown: 0,
        };
        for puzzle in grouped(runs, |run| run.puzzle.clone()) {
            this.runs_per_puzzle.push_back(puzzle.len() as u128);
            puzzle.into_iter().try_for_each(|run| this.add(run, out))?;
        }
        this.finish(out)
    }

    /// Writes what can be written once this run is known.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn add(&mut self, run: Run, out: &mut dyn Write) -> io::Result<()> {
        if let RaceFormat::Csv | RaceFormat::NarrowCsv = self.format {
            let is_wide = self.format == RaceFormat::Csv;
            if self.runs.is_empty() {
                sheet::heading(is_wide, out)?;
            }
            sheet::row(&run, is_wide, out)?;
        }
        self.runs.push(run);
        if self.format == RaceFormat::Table
            && self.runs_per_puzzle.front() == Some(&((self.runs.len() - self.shown) as u128))
        {
            self.runs_per_puzzle.pop_front();
            self.table.block(&self.runs[self.shown..], out)?;
            self.shown = self.runs.len();
        }
        Ok(())
    }

    /// Writes the rest, also of a race that has not ended.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            RaceFormat::Table => {
                self.table.block(&self.runs[self.shown..], out)?;
                self.table.end(&self.runs, out)
            }
            RaceFormat::Svg(plot) if !self.runs.is_empty() => {
                out.write_all(plot::svg(&self.runs, plot, self.timeout)?.as_bytes())
            }
            _ => Ok(()),
        }
    }
}
