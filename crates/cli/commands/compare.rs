use std::collections::HashSet;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;
use nq_sat_api::Settings;
use nq_sat_api::board::Shape;
use nq_sat_api::encode::{Amo, Card};
use nq_sat_api::error::Need;
use nq_sat_api::front::{cards, named, solver};
use nq_sat_api::own::Encoder;
use nq_sat_api::race::{Plot, Race, RaceFormat, RaceOptions, RaceReport, read_runs};

use crate::args::{
    EngineArg, FormulaArgs, NEEDS_A_FORMULA, PuzzleFlags, SolverArg, Takes, engine_parser,
    is_digits, key_and_value, one_of, positive, range, seconds, shape, size_and_file,
};
use crate::session::{Exit, Session};
use crate::{abandon, input, message};

const MOST_SIZES: u32 = 10_000;

/// Race engines, encodings and solvers
///
/// Each entrant runs on one thread. Entrants are ranked by the puzzles solved, and then by CPU time,
/// encoding included. A run that crashes or
/// gives a false verdict is a row that says error; the race goes on, and exits 2. After an error or a
/// stop the finished runs are printed; under -o they go to FILE.partial.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat compare 20 40 80
  nq-sat compare 8..30 --amo ladder --encoder 'mine=python3 mine.py' --plot scatter -o two.svg
  nq-sat compare mine-40.cnf 40 --repeat 5
  nq-sat compare 50 100 --amo pairwise,product --solver minisat --solver varisat --format csv
  nq-sat compare 100 --engine anneal,tabu,genetic --repeat 20 --timeout 5
  nq-sat compare puzzles/*.txt --engine sat,search --timeout 10 --format csv -o race.csv
  nq-sat compare --from-csv race.csv --plot cactus -o race.svg")]
pub(crate) struct Compare {
    /// Sizes, ranges A..B, rectangles HxW, puzzle files or DIMACS files; flags such as --rules apply to all of them
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,

    /// The board size of every FILE; without a FILE, one more size to race
    #[arg(short, hide_short_help = true)]
    n: Vec<PathBuf>,

    /// Show a race that was saved as CSV; to join several races, pipe them in and give -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzles", "n", "Entrants"])]
    from_csv: Option<PathBuf>,

    /// A table for people, CSV for programs, or a plot [default: table, or svg with --plot]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The plot: time is time against n, cactus is the time of each run in rising order, and scatter is two entrants against each other [default: time, or cactus for one size]
    #[arg(long, value_parser = one_of(Plot::NAMED.iter().copied()))]
    plot: Option<Plot>,

    /// Add the wall time and the peak memory to the table
    #[arg(long)]
    wide: bool,

    #[command(flatten)]
    entrants: Entrants,

    #[command(flatten)]
    flags: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Entrants")]
struct Entrants {
    /// The engines, with commas between [default: sat]
    #[arg(long, value_delimiter = ',', value_parser = engine_parser(Need::Solve))]
    engine: Vec<EngineArg>,

    /// The encodings of sat, dpll and cdcl, with commas between [default: for sat, all seven]
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = one_of(named(Amo::ALL, Amo::name)))]
    amo: Vec<Amo>,

    /// A SAT solver for the sat engine; repeat the flag for more [default: varisat]
    #[arg(long, value_name = "COMMAND", value_parser = solver)]
    solver: Vec<SolverArg>,

    /// A program that prints the CNF of the empty board for N; repeat the flag for more
    #[arg(long, value_name = "NAME=COMMAND")]
    encoder: Vec<Encoder>,

    /// The cardinality encodings, with commas between
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = one_of(cards()), hide_short_help = true)]
    card: Vec<Card>,

    /// Say that the formulas in files have one encoding, and what to call it [default: file]
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    label: Option<String>,

    /// Run each entrant with the seeds 1 to R; a seed shuffles the formula of a SAT solver
    #[arg(long, value_name = "R", value_parser = positive)]
    repeat: Option<NonZeroU64>,

    /// Tune each engine that has KEY
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, hide_short_help = true)]
    set: Vec<(String, String)>,

    /// End each local search after K steps; without this or --timeout, a local search never ends on a puzzle with no solution
    #[arg(long, value_name = "K", hide_short_help = true)]
    steps: Option<u64>,

    /// The time limit of each run, encoding included
    #[arg(long = "timeout", value_name = "SECONDS", value_parser = seconds)]
    run_timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Csv,
    Svg,
}

impl Compare {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let (format, mut out) = (self.format(session)?, session.answer());
        if let Some(path) = &self.from_csv {
            if !self.flags.are_unset() || !self.formula.are_unset() {
                anyhow::bail!("--from-csv runs nothing, so it takes no flags of a puzzle");
            }
            let runs = read_runs(&input::read(path, session)?)?;
            RaceReport::write_saved(runs, None, format, &mut out)?;
            return Ok(Exit::Yes);
        }
        let race = self.race(session)?;
        self.plot.map(|plot| race.check_plot(plot)).transpose()?;
        let (mut report, mut failed) = (RaceReport::new(format), HashSet::new());
        if format == RaceFormat::Csv {
            out.ends_with_its_reader();
        }
        let ended = abandon::on_stop(race, session)?.try_for_each(|run| {
            let run = run?;
            if let Some(fault) = &run.fault
                && failed.insert(run.entrant.label())
            {
                let (entrant, puzzle) = (run.entrant.label(), &run.puzzle);
                let cause = fault.lines().next().unwrap_or_default();
                let cause = cause.trim_end_matches("; the end of its standard error:");
                message::note(format_args!(
                    "{entrant} has failed on {puzzle}, and the race goes on: {cause}"
                ));
            }
            report.add(run, &mut out)?;
            out.has_finished("runs");
            anyhow::Ok(out.flush()?)
        });
        let written = report.finish(&mut out);
        if out.exit_if_cut().is_some() && !failed.is_empty() {
            return Ok(Exit::Error);
        }
        ended.and(written.map_err(Into::into)).map(|()| Exit::Yes)
    }

    /// Sizes may also come with commas between, and as ranges.
    fn puzzles(&self) -> Result<Vec<PathBuf>> {
        let sizes = if self.has_files() { &[] } else { &self.n[..] };
        let mut puzzles = Vec::new();
        for argument in sizes.iter().chain(&self.puzzles) {
            let is_sizes = |text: &&str| {
                text.split(',').all(|it| is_digits(it) || range(it).is_some())
                    && (text.split(',').all(is_digits) || !argument.exists())
            };
            let Some(text) = argument.to_str().filter(is_sizes) else {
                puzzles.push(argument.clone());
                continue;
            };
            for piece in text.split(',') {
                let Some(sizes) = range(piece).transpose()? else {
                    puzzles.push(piece.into());
                    continue;
                };
                anyhow::ensure!(
                    sizes.end() - sizes.start() < MOST_SIZES,
                    "a range in a race has a limit of {MOST_SIZES} sizes"
                );
                puzzles.extend(sizes.map(|n| PathBuf::from(n.to_string())));
            }
        }
        Ok(puzzles)
    }

    fn has_files(&self) -> bool {
        let is_size =
            |text: &str| text.split(',').all(|text| shape(text).is_ok() || range(text).is_some());
        !self.puzzles.iter().all(|puzzle| puzzle.to_str().is_some_and(is_size))
    }

    fn size_of_files(&self) -> Result<Option<Shape>> {
        match &self.n[..] {
            [n] if self.has_files() => Ok(Some(shape(&n.to_string_lossy())?)),
            [_, _, ..] if self.has_files() => {
                bail!("with files, -n is the size of all of them, so it must be one size")
            }
            _ => Ok(None),
        }
    }

    fn format(&self, session: &Session) -> Result<RaceFormat> {
        let named = [("table", Format::Table), ("csv", Format::Csv), ("svg", Format::Svg)];
        let usual = if self.plot.is_some() { Format::Svg } else { Format::Table };
        let format = session.answer().format(self.format, &named)?.unwrap_or(usual);
        Ok(match format {
            Format::Svg => RaceFormat::Svg(self.plot),
            _ if self.plot.is_some() => bail!("--plot goes with --format svg"),
            Format::Table if self.wide => RaceFormat::WideTable,
            Format::Table => RaceFormat::Table,
            Format::Csv => RaceFormat::Csv,
        })
    }

    fn race(&self, session: &Session) -> Result<Race> {
        let (size, mut formula) = (self.size_of_files()?, self.formula.clone());
        let encoders_map = formula.map.take_if(|_| !self.entrants.encoder.is_empty());
        let mut puzzles = Vec::new();
        for argument in &self.puzzles()? {
            let name = message::inert(&argument.to_string_lossy());
            let batch = self.flags.load(
                size_and_file(Some(argument), None, size)?,
                Takes::Batch,
                Some((&formula, &session.work().settings())),
                session,
            )?;
            for (number, loaded) in (1..).zip(batch) {
                let name =
                    if loaded.name.is_empty() { name.clone() } else { format!("{name}:{number}") };
                puzzles.push((name, loaded.instance));
            }
        }
        if puzzles.is_empty() {
            anyhow::bail!("give a board size N or a FILE for each puzzle, or --from-csv FILE");
        }
        let has_formula = puzzles.iter().any(|(_, it)| it.own_formula().is_some());
        anyhow::ensure!(has_formula || formula.are_unset(), NEEDS_A_FORMULA);
        let asked = &self.entrants;
        let mut options = RaceOptions {
            engines: asked.engine.clone(),
            amos: asked.amo.clone(),
            solvers: asked.solver.clone(),
            repeat: asked.repeat,
            timeout: asked.run_timeout,
            cards: asked.card.clone(),
            label: asked.label.clone(),
            encoders: asked.encoder.clone(),
        };
        if let Some(path) = encoders_map {
            let boards = puzzles.iter().filter(|(_, it)| it.own_formula().is_none());
            let maps = input::read_maps(
                &path,
                &boards.map(|(_, it)| it.puzzle().shape().height).collect(),
                session,
            )?;
            options.encoders.iter_mut().for_each(|encoder| encoder.maps = maps.clone());
        }
        let settings =
            Settings { steps: asked.steps, set: asked.set.clone(), ..session.work().settings() };
        if options.solvers.iter().any(Option::is_some) {
            session.expect_outside_solvers(options.solvers.iter().flatten())?;
        }
        if !options.encoders.is_empty() {
            session.expect_programs(options.encoders.iter().flat_map(Encoder::words))?;
        }
        Ok(Race::new(puzzles, options, &settings)?)
    }
}
