use anyhow::Result;
use clap::Arg;
use nq_sat_api::{HintOptions, hint};

use crate::args::{PuzzleArgs, Report, WorkArgs};
use crate::session::{Exit, Session};

/// Give the easiest next step that logic allows, with its reason
///
/// A player's queens are the givens, and their crosses the blocked squares. A position without a
/// solution is exit 1, and the answer names the wrong marks. Hints are for the classic rules and for regions.
#[derive(clap::Args)]
#[command(
    mut_args(for_players),
    after_help = "\
Examples:
  nq-sat hint puzzle.txt
  nq-sat hint map.txt --fix 2,5 --block 1,1
  nq-sat hint map.txt --stars 2 --all --format json | tail -1"
)]
pub(crate) struct Hint {
    /// Give every step up to the solution, and the grade
    #[arg(long)]
    all: bool,

    /// The format of the report [default: text]
    #[arg(long, value_enum)]
    format: Option<Report>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    work: WorkArgs,
}

/// Hints are for no puzzle that has pawns, another number of queens or other rules.
fn for_players(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "queens" | "pawn" => arg.hide(true),
        "rules" => arg
            .hide_possible_values(true)
            .help("The rule set: queens, or regions if FILE is a map of regions"),
        "fix" => arg.help("A player's queen: row,col from the top left, or as in chess (b4)"),
        "block" => arg.help("A square that the player has crossed out"),
        _ => arg,
    }
}

impl Hint {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let format = Report::chosen(self.format, session)?;
        let settings = self.work.settings(session)?;
        let (puzzle, position, style) = self.puzzle.load_position(session)?;
        let options = HintOptions { all: self.all, puzzle: Some(puzzle) };
        let report = hint(&position, &options, &settings)?;
        match format {
            Report::Text => report.write_text(&style, &mut session.answer())?,
            Report::Json => report.write_json(&mut session.answer())?,
        }
        Ok(Some(report.is_solvable()).into())
    }
}
