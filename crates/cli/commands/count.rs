use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Arg;
use nq_sat_api::count::{
    Device, PerSquareFormat, Pieces, Shard, check_size, count_per_square, count_size,
};
use nq_sat_api::error::Need;
use nq_sat_api::front::{check_count, counted};
use nq_sat_api::proof::certify_count_in;
use nq_sat_api::{CountOptions, ReadOptions, Settings, count};

use crate::args::{EngineArgs, FormulaArgs, Loaded, ProofArgs, PuzzleArgs, Takes, for_job, one_of};
use crate::session::{Exit, Partial, Session};
use crate::{batch, message};

/// Print the number of solutions
///
/// Exit 0 means that the number is exact, even if it is 0. A run that is stopped prints a lower
/// bound on standard error only, and exits 3. A FILE of several puzzles gets a line for each. With
/// A..B for N, each size gets a line "n count" as soon as it is known, which is an OEIS b-file.
#[derive(clap::Args)]
#[command(
    mut_args(for_job(Need::Count)),
    mut_args(with_ranges),
    after_help = "\
Examples:
  nq-sat count 16
  nq-sat encode 8 | cat - my-clauses | nq-sat count -
  nq-sat count 8 --fundamental
  nq-sat count 1..19 --rules torus
  nq-sat count 12 --per-square --format svg -o heat.svg
  nq-sat count 8 --proof certificate
  nq-sat count 23 --shard 3/64 --journal 3.journal
  nq-sat count 24 --device gpu"
)]
pub(crate) struct Count {
    /// Count symmetry classes: solutions that are turns or reflections of each other count once
    #[arg(long)]
    fundamental: bool,

    /// Print how many solutions have a queen on each square
    #[arg(long)]
    per_square: bool,

    /// How --per-square prints; svg is a heat map [default: matrix]
    #[arg(long, value_parser = one_of(PerSquareFormat::NAMED.iter().copied()))]
    format: Option<PerSquareFormat>,

    /// Write solutions.txt, formula.cnf and proof.drat to DIR; implies --engine sat
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    proof_format: ProofArgs,

    /// Count part I of K; the K subtotals add up to the count
    #[arg(long, value_name = "I/K", help_heading = "Long counts")]
    shard: Option<Shard>,

    /// Record finished work in FILE, and resume the count from FILE if it exists
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    journal: Option<PathBuf>,

    /// Where to count: cpu, gpu, or gpu:K for card K from 0; a GPU needs a build with --features gpu
    #[arg(long, default_value = "cpu", help_heading = "Long counts")]
    device: Device,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

fn with_ranges(arg: Arg) -> Arg {
    if arg.get_id() != "size" {
        return arg;
    }
    arg.help("The size of the board, HxW for a rectangle, or A..B for each size from A to B")
}

impl Count {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        let options = CountOptions {
            fundamental: self.fundamental,
            shard: self.shard,
            journal: self.journal,
            device: self.device,
        };
        check_count(&options, self.proof.is_some(), self.per_square)?;
        ensure!(
            self.per_square || self.format.is_none(),
            "only the table of --per-square has a --format; any other count is a plain number"
        );
        session.answer().ends_with_its_reader();
        let mut settings = self.engine.settings(session)?;
        let has_files = options.journal.is_some() || self.proof.is_some();
        if let Some((sizes, rules)) = self.puzzle.range()? {
            ensure!(
                !has_files && !self.per_square && self.shard.is_none() && self.formula.are_unset(),
                "--journal, --shard, --proof, --per-square and a formula are for one size, not A..B"
            );
            return count_each_size(sizes, &rules, &options, settings, session);
        }
        if !self.per_square {
            session.answer().is_valid_as(&["json", "csv"])?;
        }
        self.formula.names_squares = self.per_square;
        let mut puzzles =
            self.puzzle.load(Takes::Batch, Some((&self.formula, &settings)), session)?;
        if puzzles.len() > 1 {
            ensure!(
                !has_files && !self.per_square,
                "--journal, --proof and --per-square are for one puzzle, and FILE has {}",
                puzzles.len()
            );
            let settings = session.work().interruptible(settings);
            let count_one = |puzzle: &Loaded| {
                writeln!(
                    session.answer(),
                    "{}",
                    count(&*puzzle.instance, &options, &settings)?.exact()?
                )?;
                Ok(Exit::Yes)
            };
            return batch::answer_each(&puzzles, session, count_one, |word, _| word.into());
        }
        let instance = &*puzzles.remove(0).instance;
        session.work().will_show(Partial::LowerBound);
        if self.per_square {
            let format = session.answer().format(self.format, PerSquareFormat::NAMED)?;
            let report = count_per_square(instance, &settings)?;
            session
                .answer()
                .in_one_piece(|| report.write(format.unwrap_or_default(), &mut session.answer()))?;
            return Ok(Exit::Yes);
        }
        if let Some(journal) = &options.journal {
            ensure!(journal != "-", "a journal must be a file");
            session.files().add_output(journal)?;
        }
        let total = match &self.proof {
            Some(directory) => {
                settings.proof_format = self.proof_format.proof_format;
                certify_count_in(directory, session.files(), instance, &settings)?
            }
            None => count(instance, &options, &settings)?.exact()?,
        };
        if let Some((shard, Pieces { own: 0, all, .. })) = self.shard.zip(settings.monitor.pieces())
        {
            message::note(format_args!(
                "shard {shard} has no pieces, so its subtotal is 0; the whole count has only {}",
                counted(all, "piece")
            ));
        }
        writeln!(session.answer(), "{total}")?;
        Ok(Exit::Yes)
    }
}

fn count_each_size(
    sizes: RangeInclusive<u32>,
    rules: &ReadOptions,
    options: &CountOptions,
    settings: Settings,
    session: &Session,
) -> Result<Exit> {
    session.answer().is_valid_as(&[])?;
    // A size past the limit of the rules is refused before the first line.
    check_size(*sizes.end(), rules)?;
    let (settings, mut out) = (session.work().interruptible(settings), session.answer());
    for n in sizes {
        settings.monitor.next_job();
        session.work().will_show(Partial::LowerBound);
        let counted = count_size(n, rules, options, &settings)?;
        if counted.exact().is_err() {
            message::note(format_args!(
                "the sizes before n = {n} are counted; the next message is about n = {n}"
            ));
        }
        writeln!(out, "{n} {}", counted.exact()?)?;
        out.flush()?;
        out.has_finished("counts");
    }
    Ok(Exit::Yes)
}
