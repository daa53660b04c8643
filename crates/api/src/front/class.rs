//! The audits of many formulas, or the checks of many listings, one row each.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_run::{Cause, Error};
use serde::Serialize;

use crate::audit::AuditReport;
use crate::check::CheckReport;
use crate::draw::style::{Style, counted};
use crate::front::cells::{csv_row, inert};
use crate::json;

const COLUMNS: [&str; 11] = [
    "file",
    "verdict",
    "sound",
    "complete",
    "n",
    "numbering",
    "reason",
    "error",
    "layout",
    "variables",
    "clauses",
];

const CHECK_COLUMNS: [&str; 6] = ["file", "valid", "boards", "missing", "reason", "error"];

/// A longer name does not widen the table.
const WIDEST_NAME: usize = 60;

/// Who the rows are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassFormat {
    /// A table for people.
    Text,
    /// One line of JSON for each file.
    Json,
    /// A spreadsheet, in which no cell is a formula.
    Csv,
}

/// Writes a row for each file as it comes, and keeps the worst of the verdicts.
#[derive(Debug)]
pub struct ClassReport {
    format: ClassFormat,
    width: usize,
    rows: usize,
    /// The first file that was graded, with its puzzle.
    first: Option<(String, Puzzle)>,
    has_error: bool,
    has_wrong: bool,
    has_unknown: bool,
}

#[derive(Serialize)]
struct CheckLine<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: crate::check::report::Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl ClassReport {
    /// A report for files of these names.
    pub fn new<'a>(format: ClassFormat, names: impl IntoIterator<Item = &'a str>) -> Self {
        let widths = names.into_iter().map(|name| inert(name).chars().count());
        let width = widths.max().unwrap_or(0).clamp(COLUMNS[0].len(), WIDEST_NAME);
        Self {
            format,
            width,
            rows: 0,
            first: None,
            has_error: false,
            has_wrong: false,
            has_unknown: false,
        }
    }

    /// Writes the row of a file, from its report or from the reason why it has none.
    ///
    /// # Errors
    /// If `out` fails, or the file is of another puzzle than those before it.
    pub fn add(
        &mut self,
        file: &str,
        graded: Result<&AuditReport, &str>,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let report = graded.ok();
        if let Some(report) = report.filter(|report| report.is_read) {
            self.admit(file, report.puzzle(), false)?;
        }
        self.row(file, None, graded, style, out)
    }

    /// What the row of an encoder at one size has in place of the name of a file.
    pub fn name_of_size(n: u32) -> String {
        format!("n={n}")
    }

    /// The same for an encoder at one size.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn add_size(
        &mut self,
        n: u32,
        graded: Result<&AuditReport, &str>,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        self.row(&Self::name_of_size(n), Some(n), graded, style, out)
    }

    fn row(
        &mut self,
        file: &str,
        n: Option<u32>,
        graded: Result<&AuditReport, &str>,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let report = graded.ok();
        match graded.map(AuditReport::is_right) {
            Ok(Some(true)) => {}
            Ok(Some(false)) => self.has_wrong = true,
            Ok(None) => self.has_unknown = true,
            Err(_) => self.has_error = true,
        }
        let line = match graded {
            Ok(report) => report.json(file, style),
            Err(error) => crate::audit::report::Json::of_error(file, n, error),
        };
        let (verdict, numbering) = (line.verdict, report.and_then(AuditReport::numbering));
        let (reason, error) = (line.reason.clone(), line.error.clone());
        self.rows += 1;
        Ok(match self.format {
            ClassFormat::Json => out.write_all((json::line(&line) + "\n").as_bytes()),
            ClassFormat::Csv => {
                if self.rows == 1 {
                    csv_row(&COLUMNS, out)?;
                }
                // After a slip of notation the two verdicts say nothing about the author's work.
                let judged = report.filter(|report| !report.has_slip()).map(AuditReport::findings);
                let [sound, complete] =
                    [judged.and_then(|it| it.sound), judged.and_then(|it| it.complete)]
                        .map(|verdict| verdict.map(|verdict| verdict.to_string()));
                let numbering =
                    numbering.or(judged.and_then(|it| it.sound).map(|_| "plain".into()));
                let n = line.n.map(|n| n.to_string());
                let [variables, clauses] =
                    [line.variables, line.clauses].map(|it| it.map(|it| it.to_string()));
                let [file, verdict] = [file, verdict].map(|cell| Some(cell.into()));
                let cells = [
                    file,
                    verdict,
                    sound,
                    complete,
                    n,
                    numbering,
                    reason,
                    error,
                    line.layout.map(String::from),
                    variables,
                    clauses,
                ];
                csv_row(&cells.map(Option::unwrap_or_default), out)
            }
            ClassFormat::Text => {
                let size = report.and_then(AuditReport::terms_found);
                let numbering =
                    numbering.filter(|_| matches!(line.layout, Some("direct" | "negated")));
                let notes = [error, size, reason, numbering.map(|it| format!("numbering: {it}"))];
                let cells = match report.and_then(AuditReport::size) {
                    Some([variables, clauses]) => format!(
                        "{verdict:<7}  {:<13}  {variables:>5} variables  {clauses:>6} clauses",
                        line.layout.unwrap_or("-")
                    ),
                    None => verdict.into(),
                };
                self.text_row(file, &cells, &notes, out)
            }
        }?)
    }

    /// The same for a listing.
    ///
    /// # Errors
    /// As [`Self::add`].
    pub fn add_check(
        &mut self,
        file: &str,
        checked: Result<&CheckReport, &str>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        if let Ok(report) = checked {
            self.admit(file, &report.puzzle(), report.missing().is_some())?;
        }
        let (verdict, seen) = match checked.map(CheckReport::is_valid) {
            Ok(true) => ("valid", &mut false),
            Ok(false) => ("invalid", &mut self.has_wrong),
            Err(_) => ("error", &mut self.has_error),
        };
        *seen = true;
        self.rows += 1;
        let (report, error) = (checked.map(CheckReport::json).unwrap_or_default(), checked.err());
        Ok(match self.format {
            ClassFormat::Json => {
                out.write_all((json::line(&CheckLine { file, report, error }) + "\n").as_bytes())
            }
            ClassFormat::Csv => {
                if self.rows == 1 {
                    csv_row(&CHECK_COLUMNS, out)?;
                }
                let cells = [
                    Some(file.into()),
                    report.valid.map(|it| it.to_string()),
                    report.boards.map(|it| it.to_string()),
                    report.missing.map(|it| it.to_string()),
                    report.reason,
                    error.map(String::from),
                ];
                csv_row(&cells.map(Option::unwrap_or_default), out)
            }
            ClassFormat::Text => {
                let boards = report.boards.map(|boards| counted(boards, "board"));
                self.text_row(file, verdict, &[error.map(String::from), boards, report.reason], out)
            }
        }?)
    }

    /// A class has one assignment. A file that was held against what it shows itself must not pass for
    /// an answer to another. Where all solutions are wanted, even a blocked square makes another.
    fn admit(&mut self, file: &str, puzzle: &Puzzle, wants_all: bool) -> Result<(), Error> {
        let (first_file, first) = self.first.get_or_insert_with(|| (file.into(), puzzle.clone()));
        let (one, other) = (inert(first_file), inert(file));
        if first.shape() != puzzle.shape() {
            let message = format!(
                "{one} is of the {} board, and {other} of the {} board",
                first.shape(),
                puzzle.shape()
            );
            return Err(Error::Refused(Cause::TwoSizes, message));
        }
        let has_same_rules = first.rules() == puzzle.rules()
            && first.queens().zip(puzzle.queens()).is_none_or(|(one, other)| one == other);
        let has_same_board = first.pawns() == puzzle.pawns()
            && first.regions() == puzzle.regions()
            && (!wants_all || first.blocked() == puzzle.blocked());
        if !has_same_rules || !has_same_board {
            return Err(Error::Refused(
                Cause::TwoPuzzles,
                format!("{one} and {other} state different puzzles"),
            ));
        }
        Ok(())
    }

    fn text_row(
        &self,
        file: &str,
        verdict: &str,
        notes: &[Option<String>],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let notes = Vec::from_iter(notes.iter().flatten().map(String::as_str)).join("; ");
        let line = format!("{:<1$}  {verdict:<7}  {2}", inert(file), self.width, inert(&notes));
        out.write_all(format!("{}\n", line.trim_end()).as_bytes())
    }

    /// Whether some file could not be graded.
    pub fn has_error(&self) -> bool {
        self.has_error
    }

    /// Whether all the others are right, or `None` if none is wrong and some were not decided.
    pub fn are_right(&self) -> Option<bool> {
        (self.has_wrong || !self.has_unknown).then_some(!self.has_wrong)
    }
}
