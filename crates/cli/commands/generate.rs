use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ArgAction;
use nq_sat_api::Rules;
use nq_sat_api::draw::{CannotDraw, Format};
use nq_sat_api::front::{KINDS, Shown, amos, difficulties, named};
use nq_sat_api::generate::{Family, Wanted, new_seed};
use nq_sat_api::hint::Grade;
use nq_sat_api::play::check_page;

use crate::args::{AmoArg, PuzzleFormatArg, WorkArgs, one_of, positive, queens, size};
use crate::message;
use crate::session::{Exit, Session};

/// Make new puzzles that have exactly one solution
///
/// A puzzle is a board with some given queens, or with --rules regions a map of regions.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat generate 8 -o puzzle.txt
  nq-sat generate 9 --rules regions --difficulty hard --count 12 --format html -o booklet.html
  nq-sat generate 10 --rules regions --stars 2 --format puzzlink
  nq-sat generate 21 --kind diagonals --verdict unsat --count 20 --into family")]
pub(crate) struct Generate {
    /// The size of the board
    #[arg(value_name = "N", value_parser = size, required_unless_present = "n")]
    size: Option<u32>,

    /// Another way to give N
    #[arg(short, value_parser = size, conflicts_with = "size", hide_short_help = true)]
    n: Option<u32>,

    /// Given queens, or a map of regions [default: queens, or regions with --stars]
    #[arg(long, value_parser = one_of(named(&Wanted::RULES, Rules::name)))]
    rules: Option<Rules>,

    /// How many queens each row, column and region has [default: 1]
    #[arg(long, value_name = "K", value_parser = queens)]
    stars: Option<u32>,

    /// The grade of the puzzle, as `hint --all` finds it
    #[arg(long, value_parser = one_of(difficulties()))]
    difficulty: Option<Grade>,

    /// Make C different puzzles; the format is then json unless one is given
    #[arg(long, value_name = "C", value_parser = positive)]
    count: Option<NonZeroU64>,

    /// A puzzle with exactly one solution, or a hard benchmark with random diagonals blocked, which may have no solution
    #[arg(long = "kind", value_name = "KIND", default_value = "unique", action = ArgAction::Set, value_parser = one_of(KINDS), hide_short_help = true, help_heading = "Hard instances for solvers")]
    is_benchmark: bool,

    /// How many diagonals --kind diagonals blocks [default: 0.9 * N]
    #[arg(
        long,
        value_name = "M",
        hide_short_help = true,
        help_heading = "Hard instances for solvers"
    )]
    diagonals: Option<u32>,

    /// Keep only instances with this verdict, until there are --count of them
    #[arg(long, value_parser = one_of(Family::VERDICTS), hide_short_help = true, help_heading = "Hard instances for solvers")]
    verdict: Option<bool>,

    /// Write a .cnf file for each puzzle to DIR, and print their names
    #[arg(
        long,
        value_name = "DIR",
        conflicts_with = "format",
        hide_short_help = true,
        help_heading = "Hard instances for solvers"
    )]
    into: Option<PathBuf>,

    /// The at-most-one encoding of the files of --into
    #[arg(long, value_name = "KIND", requires = "into", value_parser = one_of(amos()), hide_short_help = true, help_heading = "Hard instances for solvers")]
    amo: Option<AmoArg>,

    /// The same seed gives the same puzzle [default: a new seed, named on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    format: PuzzleFormatArg,

    #[command(flatten)]
    work: WorkArgs,
}

impl Generate {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        match self.into {
            Some(_) => session.answer().is_valid_as(&[])?,
            None => self.format.heed_extension(session)?,
        }
        let settings = self.work.settings(session)?;
        let n = self.size.or(self.n).context("give a board size N")?;
        let (kind, count) = (self.kind()?, self.count.unwrap_or(NonZeroU64::MIN));
        self.format.format = self.format.format.or(self.count.map(|_| Shown::As(Format::JSON)));
        match self.format.format {
            Some(Shown::As(format)) => {
                format.check_size(n)?;
                kind.check_format(format)?;
                let fits = format.sheet_size().is_none_or(|most| count.get() <= most as u64);
                ensure!(fits, "{}", CannotDraw::Sheet);
            }
            Some(Shown::Page) => check_page(n, count.get())?,
            None => {}
        }
        let seed = self.seed.unwrap_or_else(new_seed);
        if self.seed.is_none() {
            message::note(format_args!("seed {seed}"));
        }
        let family =
            Family { n, kind, seed, count, is_solvable: self.verdict, amo: self.amo.flatten() };
        let puzzles = family.puzzles(&settings)?;
        match &self.into {
            Some(directory) => {
                for path in family.write_into(directory, session.files(), &puzzles, &settings)? {
                    writeln!(session.answer(), "{}", message::inert(&path.to_string_lossy()))?;
                }
            }
            None => {
                self.format.print(&puzzles, None, &settings, session)?;
            }
        }
        Ok(Exit::Yes)
    }

    fn kind(&self) -> Result<nq_sat_api::generate::Kind> {
        let wanted = Wanted {
            rules: self.rules,
            stars: self.stars,
            grade: self.difficulty,
            is_benchmark: self.is_benchmark,
            diagonals: self.diagonals,
        };
        Ok(wanted.kind()?)
    }
}
