use anyhow::Result;
use nq_sat_api::{format_for_puzzle, loses_rules};

use crate::args::{FormatArg, PuzzleArgs, print_puzzle};
use crate::message;
use crate::session::{Exit, Session};

/// Print the puzzle itself, unsolved
///
/// This makes a picture for a handout, saves a puzzle that was built from flags, or shows how a
/// file was read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat draw puzzle.txt --format svg -o handout.svg
  nq-sat draw map.txt --format puzzlink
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
        let format = format_for_puzzle(&puzzle, self.format.format)?;
        print_puzzle(&puzzle, format, session)?;
        if loses_rules(&puzzle, format) {
            message::note(format_args!(
                "to read this back, give the size and the rules again; --format json holds them, and {} does not",
                format.name()
            ));
        }
        Ok(Exit::Yes)
    }
}
