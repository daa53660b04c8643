use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use nq_sat_api::{CheckOptions, check};

use crate::args::{NamedSize, RulesArgs, Spelling, WorkArgs, note_guessed_map, size_and_file};
use crate::session::{Exit, Session};
use crate::{input, message};

/// Verify boards that someone else made
///
/// Reads one board or many. Exit 0 means that each is a complete solution and no two are the same.
/// Otherwise the answer names the attacking pairs, empty rows, lost givens and repeats. To check
/// that dominating queens are the fewest takes a search, which --queens K spares.
#[derive(clap::Args)]
#[command(mut_arg("base", |arg| arg.hide_short_help(false)), after_help = "\
Examples:
  nq-sat check board.txt
  python3 queens.py | nq-sat check 8 - --base 0
  nq-sat check answer.txt --puzzle puzzle.txt
  nq-sat check guards.txt --rules dominate --queens 5")]
pub(crate) struct Check {
    /// The size of the board, or HxW for a rectangle; it can be left out if FILE shows it
    #[arg(value_name = "N")]
    size: Option<PathBuf>,

    /// The boards, in any form; - is standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// The puzzle that they must solve [default: the empty board]
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    #[command(flatten)]
    named: NamedSize,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    work: WorkArgs,
}

impl Check {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        let (n, file) = size_and_file(self.size.as_deref(), self.file.as_deref(), self.named.n)?;
        let file = file.context("give the FILE to check, or - for standard input")?;
        let are_both_piped = file == "-" && self.puzzle.as_deref() == Some(file);
        ensure!(!are_both_piped, "FILE and --puzzle cannot both be standard input");
        let boards = input::read(file, session)?;
        let puzzle = self.puzzle.map(|path| input::read_puzzle(&path, session)).transpose()?;
        let mut options = CheckOptions::default();
        (options.read, options.pawns) =
            (self.rules.add_to(self.spelling.options(n)), self.rules.marks().pawns);
        let report = check(&boards, puzzle.as_ref(), &options, &self.work.settings(session)?)?;
        report.notes().iter().for_each(message::note);
        if let Some((puzzle, map)) = puzzle.zip(report.guessed_map()) {
            note_guessed_map(puzzle.name(), map);
        }
        report.write_text(&mut session.answer())?;
        Ok(Some(report.is_valid()).into())
    }
}
