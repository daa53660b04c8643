use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nq_sat_api::audit::{AuditReport, Mistake};
use nq_sat_api::board::Shape;
use nq_sat_api::front::{ClassFormat, ClassReport};
use nq_sat_api::read::empty_puzzle;
use nq_sat_api::{AuditOptions, ReadOptions, Settings, audit, read_problem};

use crate::args::{RulesArgs, WorkArgs, one_of, shape};
use crate::session::{Exit, Session};
use crate::{class, input, message};

/// Find the mistake in someone else's n-queens CNF, or grade a class
///
/// A CNF is sound if every model is a solution, and complete if every solution is a model. Its
/// numbering of the squares is found. Exit 1 means that it is not both, and exit 3 that this could
/// not be decided. Several files get a row each; if that is stopped, the finished rows of -o go to
/// FILE.partial.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat audit homework.cnf -n 8
  nq-sat audit class/*.cnf -n 8 --format csv -o grades.csv
  nq-sat audit guards.cnf -n 8 --rules dominate --queens 5 --strict
  nq-sat audit odd.cnf --map variables.txt --puzzle givens.txt
  python3 encoder.py 12 | nq-sat audit - --format json")]
pub(crate) struct Audit {
    /// The formulas, in DIMACS; - is standard input
    #[arg(required = true)]
    cnf: Vec<PathBuf>,

    /// The size of the board, or HxW [default: that of the puzzle, or the one that the files show]
    #[arg(short, value_parser = shape)]
    n: Option<Shape>,

    /// The given queens, blocked squares or regions that the CNF must have, in any form
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// The variable of each square, as n rows of n numbers, or plain for (row - 1) * n + column
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    map: Option<PathBuf>,

    /// Let a CNF break symmetry: it need keep only one solution of each class
    #[arg(long)]
    fundamental: bool,

    /// Count it as a fault if CaDiCaL would not parse a file
    #[arg(long)]
    strict: bool,

    /// For people, for programs, or for a spreadsheet [default: text]
    #[arg(long, value_parser = one_of(class::FORMATS))]
    format: Option<ClassFormat>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    work: WorkArgs,
}

impl Audit {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        class::protect(self.cnf.iter().chain(&self.puzzle).chain(&self.map), session)?;
        let format = class::format(self.format, session)?;
        // What was found before a stop is still reported.
        let settings = session.work().interruptible(self.work.settings(session)?);
        let options = self.options(session)?;
        let style = session.answer().style();
        match &self.cnf[..] {
            [only] if format != ClassFormat::Csv => {
                self.one(only, &graded(only, &options, &settings, session)?, format, session)
            }
            all => class::grade(
                all,
                format,
                self.n.is_some() || self.puzzle.is_some(),
                &settings.stop,
                session,
                |path| graded(path, &options, &settings, session),
                |class, name, report, out| class.add(name, report, &style, out),
            ),
        }
    }

    fn options(&self, session: &Session) -> Result<AuditOptions> {
        let mut terms = self.rules.add_to(ReadOptions::default());
        terms.shape = self.n;
        let puzzle = match &self.puzzle {
            Some(path) => {
                let read = read_problem(&input::read_puzzle(path, session)?, &terms)?;
                read.notes.iter().for_each(message::note);
                Some(read.value)
            }
            None => self.n.map(|shape| empty_puzzle(shape, &terms)).transpose()?,
        };
        let marks = self.rules.marks();
        let needs_a_board = !marks.pawns.is_empty() || terms.stars.is_some();
        ensure!(puzzle.is_some() || !needs_a_board, "--pawn and --stars need -n or --puzzle");
        let puzzle = puzzle.map(|it| marks.put_on(it, None)).transpose()?.map(|(it, _)| it);
        let map = self.map.as_ref().map(|path| input::read_map(path, session)).transpose()?;
        let options = AuditOptions::new(puzzle, map.as_ref())?.under(&terms);
        Ok(options.fundamental(self.fundamental).strict(self.strict))
    }

    fn one(
        &self,
        path: &Path,
        report: &AuditReport,
        format: ClassFormat,
        session: &Session,
    ) -> Result<Exit> {
        let mut out = session.answer();
        if format == ClassFormat::Json {
            let (name, style) = (path.to_string_lossy(), out.style());
            ClassReport::new(format, []).add(&name, Ok(report), &style, &mut out)?;
            report.remark().into_iter().for_each(message::note);
            report.cautions(&out.style()).into_iter().for_each(message::note);
        } else {
            report.write_text(&out.style(), &mut out)?;
        }
        out.flush()?;
        out.has_finished("findings");
        let lost = report.findings().lost_board.as_ref();
        if let Some(why) = report.findings().stopped {
            out.is_unfinished();
            message::note(format_args!("{why}; the audit is not finished"));
        } else if report.lacks_numbering() {
            message::note(
                "two squares may share a variable; if each has its own, give them with --map FILE",
            );
        } else if let Some((Mistake::Size(..), n)) = report.mistake().zip(self.n) {
            message::note(format_args!("is -n {} right?", n.height));
        } else if lost.is_some_and(|lost| lost.lacks_variable.is_some()) && self.puzzle.is_none() {
            message::note("the CNF is of a puzzle; give that with --puzzle FILE");
        }
        Ok(report.is_right().into())
    }
}

fn graded(
    path: &Path,
    options: &AuditOptions,
    settings: &Settings,
    session: &Session,
) -> Result<AuditReport> {
    let report = audit(input::read_formula(path, session)?, options, settings)?;
    report.warnings().iter().for_each(message::warning);
    Ok(report)
}
