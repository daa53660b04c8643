//! The mistake in someone else's formula.

use std::io;

use nq_sat_board::Puzzle;
use nq_sat_encode::ClauseList;
use nq_sat_run::{Cause, Result, Settings};

use super::cnf::{Cnf, CnfError};
use super::grade::{Graded, grade};
use super::options::AuditOptions;
use super::report::AuditReport;
use super::strict::Strict;
use crate::decode::Numbered;
use crate::read::input::Input;

/// Finds the numbering of a formula, and tests that its models are just the solutions. After a stop, the
/// report holds what was known.
///
/// # Errors
/// If the text is no CNF, the size or the number of queens is unknown, or the work is past a limit.
pub fn audit(cnf: Input, options: &AuditOptions, settings: &Settings) -> Result<AuditReport> {
    let Input { name, text, as_saved, .. } = cnf;
    let strict_error = as_saved.map_or_else(|| strict_error(&text), Ok)?;
    let cnf = Cnf::read(&name, &text);
    drop(text);
    let is_unread = cnf.is_err();
    let report = match cnf.and_then(|cnf| report(&cnf, options, settings)) {
        // A file that a strict solver refuses is wrong, even if nothing else is known of it.
        Err(error)
            if options.is_strict
                && strict_error.is_some()
                && (is_unread || error.about() == Some(&Cause::NoSize)) =>
        {
            let puzzle = options.puzzle.clone().unwrap_or(Puzzle::empty(1)?);
            AuditReport {
                is_read: false,
                ..AuditReport::new(name, Graded::unjudged(puzzle), options)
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
    clauses: ClauseList,
    numbered: Option<&Numbered>,
    options: &AuditOptions,
    settings: &Settings,
) -> Result<AuditReport> {
    let header = numbered.map(Numbered::header);
    report(&Cnf::of_clauses(name, clauses, header), options, settings)
}

fn report(cnf: &Cnf, options: &AuditOptions, settings: &Settings) -> Result<AuditReport> {
    let (name, grade) = (cnf.name.clone(), grade(cnf, options, settings)?);
    let mut warnings = cnf.warnings().to_vec();
    let (stated, rules) = (cnf.stated_puzzle().map(Puzzle::rules), grade.puzzle.rules());
    if let Some(stated) = stated.filter(|&stated| stated != rules) {
        let (stated, rules) = (stated.name(), rules.name());
        warnings
            .push(format!("its header has the {stated} rules, and the audit the {rules} rules"));
    }
    let warnings = warnings.iter().map(|warning| format!("{name}: {warning}")).collect();
    Ok(AuditReport {
        warnings,
        size: Some([cnf.variables(), cnf.len()]),
        ..AuditReport::new(name, grade, options)
    })
}
