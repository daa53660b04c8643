use std::num::NonZeroU64;

use anyhow::Result;
use nq_sat_api::error::Need;
use nq_sat_api::list::Listed;
use nq_sat_api::{ListOptions, list};

use crate::args::{EngineArgs, FormatArg, FormulaArgs, PuzzleArgs, Takes, for_job, positive};
use crate::session::{Exit, Partial, Session};

/// Print every solution, each as it is found
///
/// Exit 1 means that there is no solution. A run that is stopped exits 3, and keeps its boards; under -o they
/// go to FILE.partial.
#[derive(clap::Args)]
#[command(
    mut_args(for_job(Need::List)),
    after_help = "\
Examples:
  nq-sat all 6
  nq-sat all mine.cnf
  nq-sat all 8 --fundamental --format svg -o twelve.svg
  nq-sat all 100 --limit 3
  nq-sat all 14 --engine search --format list"
)]
pub(crate) struct All {
    /// Stop after K boards
    #[arg(long, value_name = "K", value_parser = positive)]
    limit: Option<NonZeroU64>,

    /// Print one solution of each symmetry class
    #[arg(long)]
    fundamental: bool,

    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    formula: FormulaArgs,
}

impl All {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        self.format.heed_extension(session)?;
        let mut settings = self.engine.settings(session)?;
        let instance = &*self
            .puzzle
            .load(Takes::One, Some((&self.formula, &settings)), session)?
            .remove(0)
            .instance;
        let puzzle = instance.puzzle();
        self.puzzle.note_base();
        let mut printer = self.format.printer(puzzle, session)?;
        if self.format.for_puzzle(puzzle).sheet_size().is_some() {
            // A sheet is written at the end, so a stop must come back here.
            settings = session.work().interruptible(settings);
        }
        session.work().will_show(Partial::Boards);
        let options = ListOptions { fundamental: self.fundamental, limit: self.limit };
        let mut out = session.answer();
        let listed = list(instance, options, &settings, &mut |solution| {
            out.has_finished("boards");
            out.ends_with_its_reader();
            out.in_one_piece(|| printer.print(solution, &mut session.answer()))
        })?;
        printer.finish(&mut out)?;
        match listed {
            Listed::None => self.format.found_none(instance, session),
            Listed::Enough => Ok(Exit::Yes),
            Listed::Stopped(why) => Err(why.into()),
        }
    }
}
