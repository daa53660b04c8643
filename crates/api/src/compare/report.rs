//! Writes a race as its runs come.

use std::io::{self, Write};
use std::time::Duration;

use super::plot::{self, Plot};
use super::race::Race;
use super::run::Run;
use super::sample::grouped;
use super::{sheet, table};

/// How a race is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RaceFormat {
    /// A table for people.
    Table,
    /// A row for each run, with the columns of a wide race if it is one.
    Csv,
    /// A row for each run, without the columns from `puzzle` on, which `sat` on empty boards does not need.
    NarrowCsv,
    /// This plot, or one that suits the race.
    Svg(Option<Plot>),
    /// A row for each run, with the columns of a wide race even if it is none.
    WideCsv,
}

/// Takes the runs of a [`Race`], in its order.
#[derive(Debug)]
pub struct RaceReport {
    format: RaceFormat,
    runs: Vec<Run>,
}

impl RaceReport {
    /// A report with no runs yet.
    pub fn new(race: &Race, format: RaceFormat) -> Self {
        Self::of(format, race.options.is_wide())
    }

    fn of(format: RaceFormat, is_wide: bool) -> Self {
        let is_csv = matches!(format, RaceFormat::Csv | RaceFormat::NarrowCsv);
        Self {
            format: if is_csv && is_wide { RaceFormat::WideCsv } else { format },
            runs: Vec::new(),
        }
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
        let mut this = Self::of(format, runs.iter().any(Run::is_wide));
        for mut run in grouped(runs, Run::instance).into_iter().flatten() {
            run.limit = run.limit.or(timeout);
            this.add(run, out)?;
        }
        this.finish(out)
    }

    /// Writes what can be written once this run is known, which is its row of a CSV.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn add(&mut self, run: Run, out: &mut dyn Write) -> io::Result<()> {
        if let Some(columns) = sheet::columns(self.format) {
            if self.runs.is_empty() {
                sheet::heading(columns, out)?;
            }
            sheet::row(&run, columns, out)?;
        }
        self.runs.push(run);
        Ok(())
    }

    /// Writes the rest, also of a race that has not ended.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            RaceFormat::Table => table::write(&self.runs, out),
            RaceFormat::Svg(plot) if !self.runs.is_empty() => {
                out.write_all(plot::svg(&self.runs, plot)?.as_bytes())
            }
            _ => Ok(()),
        }
    }
}
