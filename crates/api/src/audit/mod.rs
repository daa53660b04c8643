//! The mistake in someone else's formula.

use nq_sat_board::Puzzle;
use nq_sat_rules::Problem;
use nq_sat_run::Settings;
use nq_sat_tools::{Assignment, Cnf, GradeError, Grid, grade};

use crate::{Clauses, Error, Input, Numbered, Result};

mod class;
mod reason;
mod report;
mod text;

pub use class::{ClassFormat, ClassReport};
pub use report::AuditReport;

/// What formulas are held against. By default that is the empty board of the size that each shows.
#[derive(Clone, Debug, Default)]
pub struct AuditOptions(Assignment);

impl AuditOptions {
    /// Options with a puzzle, and with a grid of variables that gives the numbering.
    ///
    /// # Errors
    /// If the puzzle is not classic, or the map is no grid of its size.
    pub fn new(puzzle: Option<Problem>, map: Option<&Input>) -> Result<Self> {
        let mut assignment = Assignment::default();
        assignment.puzzle = match puzzle {
            Some(Problem::Classic(puzzle)) => Some(puzzle),
            Some(_) => return Err(Error::AuditOfOtherRules),
            None => None,
        };
        if let Some(Input { name, text }) = map {
            let grid =
                Grid::parse(text).map_err(|cause| Error::Map { input: name.clone(), cause })?;
            if let Some(n) = assignment.puzzle.as_ref().map(Puzzle::n).filter(|&n| n != grid.n()) {
                let cause = GradeError::GridSize(grid.n(), n);
                return Err(Error::Grade { input: name.clone(), cause });
            }
            assignment.grid = Some(grid);
        }
        Ok(Self(assignment))
    }
}

/// Finds the numbering of a formula, and audits it. After a stop, the report holds what was known.
///
/// # Errors
/// If the text is no CNF, the size is unknown, the rules are not classic, or the work is past a limit.
pub fn audit(cnf: Input, options: &AuditOptions, settings: &Settings) -> Result<AuditReport> {
    let Input { name, text } = cnf;
    let cnf = Cnf::parse(&text).map_err(|cause| Error::Cnf { input: name.clone(), cause })?;
    drop(text);
    report(name, &cnf, options, settings)
}

/// Audits clauses that are held in memory, and counts the k-th as line k. `numbered` is that of the
/// formula that they began as, if that was ours.
///
/// # Errors
/// If the size is unknown, the formula is for other rules, or the work is past a limit.
pub fn audit_clauses(
    name: &str,
    clauses: &Clauses,
    numbered: Option<&Numbered>,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<AuditReport> {
    let header = numbered.map(|it| (it.problem().clone(), it.decoder.numbering().clone()));
    report(name.into(), &Cnf::of_clauses(clauses.iter(), header)?, options, settings)
}

fn report(
    name: String,
    cnf: &Cnf,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<AuditReport> {
    settings.check(&[])?;
    let grade = grade(cnf, &options.0, settings).map_err(|cause| match cause {
        GradeError::Run(error) => error.into(),
        cause => Error::Grade { input: name.clone(), cause },
    })?;
    let warnings = cnf.warnings().iter().map(|warning| format!("{name}: {warning}")).collect();
    let is_size_found = options.0.puzzle.is_none() && options.0.grid.is_none();
    Ok(AuditReport { grade, is_size_found, warnings })
}
