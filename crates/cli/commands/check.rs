use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nq_sat_api::board::Shape;
use nq_sat_api::front::{ClassFormat, ClassReport};
use nq_sat_api::{CheckOptions, check};

use crate::args::{
    NamedSize, RulesArgs, Spelling, WorkArgs, note_guessed_map, one_of, size_and_file,
};
use crate::session::{Exit, Session};
use crate::{class, input, message};

/// Verify boards that someone else made
///
/// Reads one board or many. Exit 0 means that each is a complete solution and no two are the same.
/// Otherwise the answer names the attacking pairs, empty rows, lost givens and repeats. A domination is also searched for a set with fewer queens, unless --queens K is given. Several files get
/// a row each.
#[derive(clap::Args)]
#[command(mut_arg("base", |arg| arg.hide_short_help(false)), after_help = "\
Examples:
  nq-sat check board.txt
  python3 queens.py | nq-sat check 8 - --base 0
  nq-sat check 8 class/*.txt --all --format csv
  nq-sat check answer.txt --puzzle puzzle.txt
  nq-sat check guards.txt --rules dominate --queens 5")]
pub(crate) struct Check {
    /// The size of the board, or HxW for a rectangle; it can be left out if FILE shows it
    #[arg(value_name = "N")]
    size: Option<PathBuf>,

    /// The boards, in any form; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Demand every solution
    #[arg(long)]
    all: bool,

    /// Demand exactly one solution of each symmetry class
    #[arg(long)]
    fundamental: bool,

    /// The format of the report [default: text]
    #[arg(long, value_parser = one_of(class::FORMATS))]
    format: Option<ClassFormat>,

    /// The puzzle that the boards must solve [default: the empty board]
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
        let (n, files) = self.size_and_files()?;
        ensure!(!files.is_empty(), "give the FILE to check, or - for standard input");
        class::protect(files.iter().chain(&self.puzzle), session)?;
        let format = class::format(self.format, session)?;
        let puzzle = self.puzzle.map(|path| input::read_puzzle(&path, session)).transpose()?;
        let options = CheckOptions {
            read: self.rules.add_to(self.spelling.options(n)),
            pawns: self.rules.marks().pawns,
            all: self.all,
            fundamental: self.fundamental,
        };
        let mut settings = self.work.settings(session)?;
        let is_class = files.len() > 1 || format == ClassFormat::Csv;
        if is_class {
            // The rows before a stop are kept.
            settings = session.work().interruptible(settings);
        }
        let checked = |path: &Path| -> Result<_> {
            let report = check(&input::read(path, session)?, puzzle.as_ref(), &options, &settings)?;
            report.notes().iter().for_each(message::note);
            if let Some((puzzle, map)) = puzzle.as_ref().zip(report.guessed_map()) {
                note_guessed_map(puzzle.name(), map);
            }
            Ok(report)
        };
        if is_class {
            let (has_size, stop) = (n.is_some(), &settings.stop);
            let names = class::names(&files);
            return class::grade(
                &names,
                format,
                has_size,
                stop,
                session,
                |place| checked(&files[place]),
                |class, place, report, out| class.add_check(&names[place], report, out),
            );
        }
        let (report, mut out) = (checked(&files[0])?, session.answer());
        if format == ClassFormat::Json {
            let name = files[0].to_string_lossy();
            ClassReport::new(ClassFormat::Json, []).add_check(&name, Ok(&report), &mut out)?;
        } else {
            report.write_text(&mut out)?;
        }
        Ok(Some(report.is_valid()).into())
    }

    /// The first argument is N, or the first of the files.
    fn size_and_files(&self) -> Result<(Option<Shape>, Vec<PathBuf>)> {
        let (first, second) = (self.size.as_deref(), self.files.first().map(PathBuf::as_path));
        match size_and_file(first, second, self.named.n) {
            Ok((n, _)) if second.is_some() => Ok((n, self.files.clone())),
            _ => {
                let (n, file) = size_and_file(first, None, self.named.n)?;
                Ok((n, file.map(PathBuf::from).into_iter().chain(self.files.clone()).collect()))
            }
        }
    }
}
