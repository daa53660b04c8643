use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nq_sat_api::audit::{AuditReport, Mistake};
use nq_sat_api::board::Shape;
use nq_sat_api::front::{ClassFormat, ClassReport, Feedback, map_beside};
use nq_sat_api::own::Encoder;
use nq_sat_api::read::empty_puzzle;
use nq_sat_api::{AuditOptions, ReadOptions, Settings, Style, audit, read_problem};

use crate::args::{RulesArgs, WorkArgs, one_of, range, shape};
use crate::session::{Exit, Session};
use crate::{class, input, message};

const MOST_SIZES: u32 = 1_000;

/// Check your own n-queens CNF or encoder, or grade those of a class of students
///
/// A CNF is sound if every model is a solution, and complete if every solution is a model. Exit 0 means that the CNF is both, exit 1 that it is not, and exit 3 that the audit could
/// not decide. The audit finds out by itself how variables stand for squares, in a direct, negated, log, order or
/// queens' lines encoding. Several files get a row each, and so does each size of an encoder.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat audit homework.cnf -n 8
  nq-sat audit --encoder 'python3 mine.py' -n 4..12
  nq-sat audit class/*.cnf -n 8 --into feedback -o grades.csv
  nq-sat audit guards.cnf -n 8 --rules dominate --queens 5 --strict
  nq-sat audit odd.cnf --map variables.txt --puzzle givens.txt
  python3 encoder.py 12 | nq-sat audit - --format json")]
pub(crate) struct Audit {
    /// The formulas, in DIMACS; - is standard input
    #[arg(required_unless_present = "encoder")]
    cnf: Vec<PathBuf>,

    /// A program that prints the CNF of the empty board, such as 'python3 mine.py'; it gets N as its last argument
    #[arg(long, value_name = "COMMAND", conflicts_with = "puzzle")]
    encoder: Option<Encoder>,

    /// The size of the board, or HxW; for an encoder also A..B [default: the one that the puzzle or the files show, or 4..12]
    #[arg(short, value_parser = sizes)]
    n: Option<Sizes>,

    /// The given queens, blocked squares or regions that the CNF must have, in any form
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// Which variables mean a queen on each square: a file of n rows of n cells such as 17 or -1&2&-3, or the word plain for variable (row - 1) * n + column
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    map: Option<PathBuf>,

    /// Also write the whole report on each file into this directory
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,

    /// Let a CNF break symmetry: it need keep only one solution of each symmetry class
    #[arg(long)]
    fundamental: bool,

    /// Call a file wrong if CaDiCaL or Kissat would not parse it
    #[arg(long)]
    strict: bool,

    /// The format of the report [default: text]
    #[arg(long, value_parser = one_of(class::FORMATS))]
    format: Option<ClassFormat>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone)]
enum Sizes {
    One(Shape),
    Range(RangeInclusive<u32>),
}

fn sizes(text: &str) -> Result<Sizes> {
    match range(text) {
        Some(sizes) => Ok(Sizes::Range(sizes?)),
        None if text.contains(['-', ',', ':']) => {
            bail!("write a range of sizes as A..B, such as 4..8")
        }
        None => Ok(Sizes::One(shape(text)?)),
    }
}

impl Audit {
    pub(super) fn run(self, session: &Session) -> Result<Exit> {
        ensure!(
            self.encoder.is_none() || self.cnf.is_empty(),
            "--encoder cannot go with a CNF; put its whole command in quotes, as in --encoder 'python3 mine.py'"
        );
        let maps: Vec<_> = self.cnf.iter().filter_map(|path| self.own_map(path)).collect();
        class::protect(self.cnf.iter().chain(&self.puzzle).chain(&self.map).chain(&maps), session)?;
        let format = class::format(self.format, session)?;
        // What was found before a stop is still reported.
        let settings = session.work().interruptible(self.work.settings(session)?);
        let (options, sizes) = (self.options(session)?, self.sizes_of_encoder()?);
        let mut encoder = self.encoder.clone().map(|it| it.within(self.work.timeout()));
        if let (Some(encoder), Some(map)) = (&mut encoder, &self.map) {
            encoder.maps = input::read_maps(map, &sizes.iter().copied().collect(), session)?;
        }
        let names = match &encoder {
            Some(encoder) => {
                session.expect_programs(encoder.words())?;
                sizes.iter().map(|&n| ClassReport::name_of_size(n)).collect()
            }
            None => class::names(&self.cnf),
        };
        let graded = |place: usize| -> Result<AuditReport> {
            let report = match &encoder {
                Some(encoder) => encoder.audit(sizes[place], &options, &settings)?,
                None => self.graded(&self.cnf[place], &options, &settings, session)?,
            };
            // Each size would repeat an encoder's, and its rows have the gist.
            if encoder.is_none() {
                report.warnings().iter().for_each(message::warning);
            }
            Ok(report)
        };
        if let [only] = &self.cnf[..]
            && format != ClassFormat::Csv
            && self.into.is_none()
        {
            return self.one(only, &graded(0)?, format, session);
        }
        let style = session.answer().style();
        let mut feedback =
            self.into.as_ref().map(|it| Feedback::new(it, &names, session.files())).transpose()?;
        let has_size = self.n.is_some() || self.puzzle.is_some() || encoder.is_some();
        let exit = class::grade(
            &names,
            format,
            has_size,
            &settings.stop,
            session,
            graded,
            |class, place, report, out| {
                if let Some(feedback) = &mut feedback {
                    feedback.add(place, report, &Style::default())?;
                }
                match sizes.get(place) {
                    Some(&n) => class.add_size(n, report, &style, out),
                    None => class.add(&names[place], report, &style, out),
                }
            },
        )?;
        if encoder.is_some()
            && feedback.is_none()
            && format == ClassFormat::Text
            && exit == Exit::No
        {
            message::note(
                "add --into DIR for the whole report on each size, with its boards and clauses",
            );
        }
        feedback.map(Feedback::keep).transpose()?;
        Ok(exit)
    }

    /// There are none without an encoder.
    fn sizes_of_encoder(&self) -> Result<Vec<u32>> {
        let sizes = match (&self.encoder, &self.n) {
            (None, Some(Sizes::Range(_))) => {
                bail!("a range of sizes needs --encoder, since a file has one size")
            }
            (None, _) => return Ok(Vec::new()),
            (_, None) => Encoder::SIZES,
            (_, Some(Sizes::Range(sizes))) => sizes.clone(),
            (_, Some(Sizes::One(shape))) => {
                let n =
                    shape.side().context("an encoder gets one number, so its board is square")?;
                n..=n
            }
        };
        ensure!(
            sizes.end() - sizes.start() < MOST_SIZES,
            "the audit of an encoder has a limit of {MOST_SIZES} sizes"
        );
        Ok(sizes.collect())
    }

    /// The size of files.
    fn shape(&self) -> Option<Shape> {
        match self.n {
            Some(Sizes::One(shape)) if self.encoder.is_none() => Some(shape),
            _ => None,
        }
    }

    /// In a class a file's own map goes before that of the flag.
    fn own_map(&self, cnf: &Path) -> Option<PathBuf> {
        map_beside(cnf).filter(|_| self.map.is_none() || self.cnf.len() > 1)
    }

    fn graded(
        &self,
        path: &Path,
        options: &AuditOptions,
        settings: &Settings,
        session: &Session,
    ) -> Result<AuditReport> {
        ensure!(
            path.extension().is_none_or(|it| it != "py"),
            "{0} is a program; to run it and audit its formula, give --encoder 'python3 {0}'",
            path.display()
        );
        let cnf = input::read_formula(path, session)?;
        Ok(match self.own_map(path) {
            Some(map) => {
                audit(cnf, &options.clone().with_map(&input::read(&map, session)?)?, settings)?
            }
            None => audit(cnf, options, settings)?,
        })
    }

    fn options(&self, session: &Session) -> Result<AuditOptions> {
        let mut terms = self.rules.add_to(ReadOptions::default());
        terms.shape = self.shape();
        let puzzle = match &self.puzzle {
            Some(path) => {
                let read = read_problem(&input::read_puzzle(path, session)?, &terms)?;
                read.notes.iter().for_each(message::note);
                Some(read.value)
            }
            None => self.shape().map(|shape| empty_puzzle(shape, &terms)).transpose()?,
        };
        let marks = self.rules.marks();
        let needs_a_board = !marks.pawns.is_empty() || terms.stars.is_some();
        ensure!(
            self.encoder.is_none() || !needs_a_board,
            "an encoder writes the empty board, without pawns or regions"
        );
        ensure!(puzzle.is_some() || !needs_a_board, "--pawn and --stars need -n or --puzzle");
        let puzzle = puzzle.map(|it| marks.put_on(it, None)).transpose()?.map(|(it, _)| it);
        let map = self.map.as_ref().filter(|_| self.encoder.is_none());
        let map = map.map(|path| input::read_map(path, session)).transpose()?;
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
            report.caution().into_iter().for_each(message::note);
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
            message::note("say with --map FILE which variables put a queen on each square");
        } else if let Some((Mistake::Size(..), n)) = report.mistake().zip(self.shape()) {
            message::note(format_args!("is -n {} right?", n.height));
        } else if lost.is_some_and(|lost| lost.lacks_variable.is_some()) && self.puzzle.is_none() {
            message::note("the CNF is of a puzzle; give that with --puzzle FILE");
        }
        Ok(report.is_right().into())
    }
}
