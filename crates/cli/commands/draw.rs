use anyhow::Result;

use crate::args::{PuzzleArgs, PuzzleFormatArg, Takes, TimeoutArg};
use crate::session::{Exit, Session};

/// Print the puzzle itself, unsolved
///
/// This makes a picture for a handout or a page to play on, saves a puzzle that was built from
/// flags, or shows how a file was read. FILE may hold several puzzles: JSON lines,
/// addresses, or maps with blank lines between. The title of a page is the name of FILE.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat draw puzzle.txt --format svg -o handout.svg
  nq-sat draw puzzles.jsonl --format html -o booklet.html
  nq-sat draw map.txt --format puzzlink
  nq-sat draw 8 --fix b4 --fix d5 -o puzzle.txt")]
pub(crate) struct Draw {
    #[command(flatten)]
    format: PuzzleFormatArg,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    timeout: TimeoutArg,
}

impl Draw {
    pub(super) fn run(mut self, session: &Session) -> Result<Exit> {
        self.format.heed_extension(session)?;
        let settings = session.work().settings();
        let loaded = self.puzzle.load(Takes::Many, None, session)?;
        let puzzles = Vec::from_iter(loaded.into_iter().map(|it| it.instance.puzzle().clone()));
        self.format.print(&puzzles, self.puzzle.file_stem().as_deref(), &settings, session)?;
        Ok(Exit::Yes)
    }
}
