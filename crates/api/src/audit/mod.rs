//! The mistake in someone else's formula.

use std::io;

use nq_sat_board::Puzzle;
use nq_sat_formats::ReadOptions;
use nq_sat_rules::Problem;
use nq_sat_run::Settings;
use nq_sat_tools::{Assignment, Cnf, CnfError, Grade, GradeError, Grid, Strict, grade};

use crate::{Clauses, Error, Input, Numbered, Result};

pub(crate) mod reason;
mod report;
mod text;

pub use report::AuditReport;
pub(crate) use report::Json;

/// As the text of a map, it says that square (r, c), from 1, is variable (r − 1)·n + c.
pub const PLAIN_MAP: &str = "plain";

/// What formulas are held against. By default that is the empty board of the size that each shows.
#[derive(Clone, Debug, Default)]
pub struct AuditOptions(pub(crate) Assignment);

impl AuditOptions {
    /// Options with a puzzle, and with a grid of variables that gives the numbering.
    ///
    /// # Errors
    /// If the map is no grid of the puzzle's size.
    pub fn new(puzzle: Option<Problem>, map: Option<&Input>) -> Result<Self> {
        let mut assignment = Assignment::default();
        assignment.is_plain = map.is_some_and(|map| map.text.trim() == PLAIN_MAP);
        if let Some(Input { name, text, .. }) = map.filter(|_| !assignment.is_plain) {
            let shape = puzzle.as_ref().map(Problem::shape);
            let grid = Grid::parse_for(text, shape)
                .map_err(|cause| Error::Map { input: name.clone(), cause })?;
            if let Some(shape) = shape.filter(|&shape| shape != grid.shape()) {
                let cause = GradeError::GridSize(grid.n(), shape.height);
                return Err(Error::Grade { input: name.clone(), cause });
            }
            assignment.grid = Some(grid);
        }
        assignment.problem = puzzle;
        Ok(Self(assignment))
    }

    /// Takes the rules and the number of queens from there, for a board whose size is to be found.
    pub fn under(mut self, terms: &ReadOptions) -> Self {
        (self.0.rules, self.0.queens) = (terms.rules, terms.queens);
        self
    }

    /// Whether one solution of each class is enough, so that a formula may break symmetry.
    pub fn fundamental(mut self, is_fundamental: bool) -> Self {
        self.0.fundamental = is_fundamental;
        self
    }

    /// Whether a file that CaDiCaL would not parse is wrong.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.0.counts_pairs = is_strict;
        self
    }

    fn is_strict(&self) -> bool {
        self.0.counts_pairs
    }
}

/// Finds the numbering of a formula, and audits it. After a stop, the report holds what was known.
///
/// # Errors
/// If the text is no CNF, the size or the number of queens is unknown, or the work is past a limit.
pub fn audit(cnf: Input, options: &AuditOptions, settings: &Settings) -> Result<AuditReport> {
    let Input { name, text, as_saved, .. } = cnf;
    let strict_error = as_saved.map_or_else(|| strict_error(&text), Ok)?;
    let cnf = Cnf::parse(&text).map_err(|cause| Error::Cnf { input: name.clone(), cause });
    drop(text);
    let report = match cnf.and_then(|cnf| report(name.clone(), &cnf, options, settings)) {
        Err(Error::Cnf { .. } | Error::Grade { cause: GradeError::UnknownSize, .. })
            if options.is_strict() && strict_error.is_some() =>
        {
            let problem = options.0.problem.clone().unwrap_or(Puzzle::empty(1)?.into());
            AuditReport {
                is_read: false,
                ..AuditReport::new(name, Grade::unjudged(problem), options)
            }
        }
        report => report?,
    };
    Ok(AuditReport { strict_error, ..report })
}

fn strict_error(text: &str) -> io::Result<Option<CnfError>> {
    let mut strict = Strict::new(text.as_bytes());
    io::copy(&mut strict, &mut io::sink())?;
    Ok(strict.fault())
}

/// Audits clauses that are held in memory, and counts the k-th as line k. `numbered` is that of the
/// formula that they began as, if that was ours.
///
/// # Errors
/// If the size or the number of queens is unknown, or the work is past a limit.
pub fn audit_clauses(
    name: &str,
    clauses: &Clauses,
    numbered: Option<&Numbered>,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<AuditReport> {
    let header = numbered.map(Numbered::header);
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
    let mut warnings = cnf.warnings().to_vec();
    let (stated, rules) = (cnf.stated_problem().map(Problem::rules), grade.problem.rules());
    if let Some(stated) = stated.filter(|&stated| stated != rules) {
        let (stated, rules) = (stated.name(), rules.name());
        warnings
            .push(format!("its header has the {stated} rules, and the audit the {rules} rules"));
    }
    let warnings = warnings.iter().map(|warning| format!("{name}: {warning}")).collect();
    Ok(AuditReport { warnings, ..AuditReport::new(name, grade, options) })
}
