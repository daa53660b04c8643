use std::io::Write;

use anyhow::Result;
use nq_sat_api::{ExplainOptions, Settings, explain};

use crate::args::{Loaded, PuzzleArgs, Report, Takes, WorkArgs};
use crate::batch;
use crate::session::{Exit, Session};

/// Say whether a puzzle has no solution, one or several, and why
///
/// If there is no solution, the exit is 1, and the answer shows the culprits: givens and blocked squares
/// that together allow no solution, and none of which can be left out. If there are several solutions,
/// the answer shows two, and the squares that hold a queen in every solution. A FILE of several puzzles gets an answer for each.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat explain puzzle.txt
  nq-sat explain 8 --fix 1,1 --fix 2,3 --fix 7,2
  nq-sat explain 8 --fix 1,1 --fix 2,5 --format json")]
pub(crate) struct Explain {
    /// The format of the report [default: text]
    #[arg(long, value_enum)]
    format: Option<Report>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    work: WorkArgs,
}

impl Explain {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let format = Report::chosen(self.format, session)?;
        let mut settings = self.work.settings(session)?;
        let puzzles = self.puzzle.load(Takes::Batch, None, session)?;
        if let [only] = &puzzles[..] {
            return explain_one(only, format, &settings, session);
        }
        settings = session.work().interruptible(settings);
        session.answer().ends_soon_after_its_reader();
        let instead = |word: &str, cause: &str| match format {
            Report::Text => format!("{word}: {cause}\n"),
            Report::Json => format!("{{\"verdict\":\"{word}\"}}"),
        };
        let explained = |puzzle: &Loaded| explain_one(puzzle, format, &settings, session);
        batch::answer_each(&puzzles, session, explained, instead)
    }
}

fn explain_one(
    puzzle: &Loaded,
    format: Report,
    settings: &Settings,
    session: &Session,
) -> Result<Exit> {
    let (mut options, mut out) = (ExplainOptions::default(), session.answer());
    options.for_reading = format == Report::Text;
    let report = explain(puzzle.instance.puzzle(), options, settings)?;
    match format {
        Report::Text if puzzle.name.is_empty() => report.write_text(&puzzle.style, &mut out)?,
        Report::Text => {
            write!(out, "{}: ", puzzle.name)?;
            report.write_text(&puzzle.style, &mut out)?;
            writeln!(out)?;
        }
        Report::Json => writeln!(out, "{}", report.to_json())?,
    }
    Ok(Some(report.is_solvable()).into())
}
