use anyhow::Result;
use nq_sat_api::format_for_puzzle;

use crate::args::{FormatArg, PuzzleArgs, print_puzzle};
use crate::session::{Exit, Session};

/// Print the puzzle itself, unsolved
///
/// This makes a picture for a handout, saves a puzzle that was built from flags, or shows how a
/// file was read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat draw puzzle.txt --format svg -o handout.svg
  nq-sat draw 8 --fix b4 --fix d5 -o puzzle.txt")]
pub(crate) struct Draw {
    #[command(flatten)]
    format: FormatArg,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Draw {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let puzzle = self.puzzle.load(session)?;
        print_puzzle(&puzzle, format_for_puzzle(&puzzle, self.format.format)?, session)?;
        Ok(Exit::Yes)
    }
}
