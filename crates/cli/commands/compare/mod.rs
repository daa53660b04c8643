use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use nq_sat_api::{Amo, Error, Puzzle, compare};

use crate::args::{SolverArg, one_of, seconds, size};
use crate::message::inert;
use crate::session::{Exit, Session};

mod cells;
mod csv;
mod plot;
mod table;

/// Measure encodings and solvers side by side
///
/// Gives one row for each size, encoding and solver, from one run each, and exits 0 whatever the
/// verdicts.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat compare 20 40 80
  nq-sat compare 50 100 --amo pairwise,product --solver minisat --solver varisat --format csv
  nq-sat compare 25 50 100 150 200 --timeout 5 --format svg -o plot.svg")]
pub(crate) struct Compare {
    /// The sizes of the empty boards to solve
    #[arg(required_unless_present = "n", value_name = "N", value_delimiter = ',', value_parser = size)]
    sizes: Vec<u32>,

    /// N, as `audit` and `decode` take it
    #[arg(short, value_delimiter = ',', value_parser = size, hide_short_help = true)]
    n: Vec<u32>,

    /// The encodings, with commas between [default: all seven]
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = one_of(Amo::ALL.iter().map(|&amo| (amo.name(), amo))))]
    amo: Vec<Amo>,

    /// A solver; give it once for each
    #[arg(long, value_name = "COMMAND", default_value = "varisat")]
    solver: Vec<SolverArg>,

    /// The time limit of each row, encoding included
    #[arg(long = "timeout", value_name = "SECONDS", value_parser = seconds)]
    row_timeout: Option<Duration>,

    /// A table for people, CSV for programs, or a plot of solve time against n
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Svg,
}

impl Compare {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let settings = session.work().settings();
        let puzzles = self
            .n
            .into_iter()
            .chain(self.sizes)
            .map(Puzzle::empty)
            .collect::<Result<Vec<_>, _>>()?;
        let amos = if self.amo.is_empty() { Amo::ALL } else { &self.amo };
        let solvers: Vec<_> = self.solver.into_iter().map(|solver| solver.0).collect();
        if solvers.iter().any(Option::is_some) {
            session.work().expect_outside_solver()?;
        }
        let width =
            solvers.iter().flatten().map(|solver| inert(&solver.to_string()).chars().count()).max();
        self.format
            .to_possible_value()
            .inspect(|format| session.answer().note_extension(format.get_name()));
        let mut done = Vec::new();
        for trial in
            compare(&puzzles, amos, &solvers, self.row_timeout, &settings).map_err(Error::from)?
        {
            let trial = trial.map_err(Error::from)?;
            match self.format {
                Format::Table => {
                    table::row(&trial, done.is_empty(), width.unwrap_or(0), session.answer())?
                }
                Format::Csv => csv::row(&trial, done.is_empty(), session.answer())?,
                Format::Svg => {}
            }
            session.answer().flush()?;
            done.push(trial);
        }
        if let Format::Svg = self.format {
            session.answer().write_all(plot::svg(&done, self.row_timeout)?.as_bytes())?;
        }
        Ok(Exit::Yes)
    }
}
