use std::io::Write;

use anyhow::Result;
use nq_sat_api::{ExplainOptions, explain};

use crate::args::{PuzzleArgs, Report, WorkArgs};
use crate::session::{Exit, Session};

/// Say whether there are none, one or several solutions, and why
///
/// For none (exit 1), it shows the culprits: a part of the puzzle that has no solution, and gains
/// one when any of it is taken away. For several, it shows two, and the squares that hold a queen
/// in every solution.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat explain puzzle.txt
  nq-sat explain 8 --fix 1,1 --fix 2,3 --fix 7,2
  nq-sat explain 8 --fix 1,1 --fix 2,5 --format json")]
pub(crate) struct Explain {
    /// For people or for programs
    #[arg(long, value_enum, default_value = "text")]
    format: Report,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    work: WorkArgs,
}

impl Explain {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let settings = self.work.settings(session)?;
        let (puzzle, style) = self.puzzle.load_with_style(session)?;
        let mut options = ExplainOptions::default();
        options.for_reading = self.format == Report::Text;
        let report = explain(&puzzle, options, &settings)?;
        match self.format {
            Report::Text => report.write_text(&style, &mut session.answer())?,
            Report::Json => writeln!(session.answer(), "{}", report.to_json())?,
        }
        Ok(Some(report.is_solvable()).into())
    }
}
