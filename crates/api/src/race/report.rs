//! Writes a race as its runs come.

use std::io::{self, Write};
use std::time::Duration;

use super::plot::{self, Plot};
use super::run::{Clock, Entrant, Run};
use super::sample::grouped;
use super::{sheet, table};

/// How a race is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaceFormat {
    /// A table for people.
    Table,
    /// The same, with the other clock and the peak memory.
    WideTable,
    /// A row for each run.
    Csv,
    /// This plot, or one that suits the race.
    Svg(Option<Plot>),
}

/// Takes the runs of a [`Race`](super::Race), in its order.
#[derive(Debug)]
pub struct RaceReport {
    format: RaceFormat,
    runs: Vec<Run>,
}

impl RaceReport {
    /// A report with no runs yet.
    pub fn new(format: RaceFormat) -> Self {
        Self { format, runs: Vec::new() }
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
        let mut this = Self::new(format);
        for mut run in runs {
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
        if self.format == RaceFormat::Csv {
            if self.runs.is_empty() {
                sheet::heading(out)?;
            }
            sheet::row(&run, out)?;
        }
        self.runs.push(run);
        Ok(())
    }

    /// Writes the rest, also of a race that has not ended.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.format == RaceFormat::Csv || self.runs.is_empty() {
            return Ok(());
        }
        let clock = Clock::of(&self.runs);
        self.runs.iter_mut().for_each(|run| run.clock = clock);
        tell_files_apart(&mut self.runs);
        match self.format {
            RaceFormat::Svg(plot) => out.write_all(plot::svg(&self.runs, plot)?.as_bytes()),
            format => table::write(&self.runs, format == RaceFormat::WideTable, out),
        }
    }
}

/// Two files of one puzzle are two ways to encode it, so without a label each goes by its own name.
fn tell_files_apart(runs: &mut [Run]) {
    let of_files = runs.iter_mut().filter(|run| run.entrant.amo == Entrant::FILE);
    for same in grouped(of_files, |run| (run.puzzle_id.clone(), run.entrant.encoding())) {
        if same.iter().any(|run| run.puzzle != same[0].puzzle) {
            same.into_iter().for_each(|run| run.entrant.amo = run.puzzle.clone());
        }
    }
}
