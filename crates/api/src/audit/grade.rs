//! The audit of a formula whose layout, and perhaps whose size, must first be found.

use nq_sat_board::Puzzle;
use nq_sat_encode::Var;
use nq_sat_run::{Error, Result, Settings};

use super::cnf::Cnf;
use super::findings::{Findings, Mistake};
use super::judge::judge;
use super::map::Map;
use super::options::AuditOptions;
use super::readings::Reader;
use super::sizes::{self, better_size};
use super::verdict::{has_both_faults, verdict};
use super::{mistakes, models, sound};

/// Read at the wrong size a formula may be a pigeonhole puzzle, so only small ones are audited that way.
const MISREAD_UP_TO: u32 = 10;

/// Finds the numbering of a formula, and audits it. After a stop, the result holds what was known.
///
/// # Errors
/// If the size is unknown or contradicted, the number of queens is not known, or the work is past a limit.
pub(super) fn grade(cnf: &Cnf, options: &AuditOptions, settings: &Settings) -> Result<Graded> {
    let (reader, puzzle) = sizes::open(cnf, options, settings)?;
    let mut grade = Graded::unjudged(puzzle);
    grade.mistake = mistakes::slip(cnf, options);
    match fill(&reader, &mut grade) {
        Err(Error::Stopped(why)) => grade.audit.stopped = Some(why),
        ended => ended?,
    }
    Ok(grade)
}

fn fill(reader: &Reader, grade: &mut Graded) -> Result<()> {
    if grade.mistake.is_some() {
        return audit_plainly(reader, grade);
    }
    let (cnf, puzzle) = (reader.cnf, &grade.puzzle);
    let readings = reader.readings(puzzle)?;
    if let Some((map, mistake)) = reader.shared_variable(&readings, puzzle) {
        grade.audit = judge(&reader.subject(&map, puzzle)?)?;
        grade.mistake = (grade.audit.is_right() == Some(false)).then_some(mistake);
        grade.map = Some(map);
    } else if let Some(other) = better_size(reader, &readings, puzzle)? {
        let n = other.shape().height;
        grade.mistake = Some(Mistake::Size(n, None));
        let own = verdict(reader, &reader.readings(&other)?, &other)?;
        grade.mistake = Some(Mistake::Size(n, own.and_then(|(_, audit)| audit.is_right())));
        if n.max(puzzle.shape().height) <= MISREAD_UP_TO {
            audit_plainly(reader, grade)?;
        }
    } else if let Some((map, audit)) = verdict(reader, &readings, puzzle)? {
        if has_both_faults(&audit) && sizes::is_doubtful(reader, &readings) {
            return Err(sizes::no_size(&cnf.name));
        }
        if audit.is_right() == Some(false) {
            grade.mistake = mistakes::cause(cnf, &map, &audit);
        }
        // Without a model nothing confirms a numbering that leaves most of the formula to helpers.
        let is_confirmed = map.is_plain()
            || map.is_stated()
            || map.layout.is_some()
            || !readings.direct[0].fit.has_wide_parts();
        if audit.has_no_model && !is_confirmed {
            grade.mistake = grade.mistake.or(Some(Mistake::NoModel));
        }
        (grade.map, grade.audit) = (Some(map), audit);
    } else if sound::has_no_model(&reader.subject(&Map::plain(puzzle)?, puzzle)?)? {
        // That loses every solution, whatever the variables mean.
        audit_plainly(reader, grade)?;
        grade.mistake = (grade.audit.complete == Some(false)).then_some(Mistake::NoModel);
    } else if let Some(solutions) = models::solutions(puzzle, reader.settings)? {
        let clauses = reader.used.renamed_clauses(cnf.clauses());
        let all: Vec<_> = (0..reader.used.variables.len()).map(Var::from_index).collect();
        let models = models::models(&clauses, &all, u128::MAX, reader.settings)?;
        grade.counts = models.map(|models| [models, solutions]);
        // The length of some clauses was all that spoke for this size.
        let is_size_given = reader.options.puzzle.is_some()
            || reader.stated.is_some()
            || readings.clear_codes().next().is_some();
        if !is_size_given && models.is_some_and(|models| models != solutions) {
            return Err(sizes::no_size(&cnf.name));
        }
    }
    Ok(())
}

fn audit_plainly(reader: &Reader, grade: &mut Graded) -> Result<()> {
    let map = Map::plain(&grade.puzzle)?;
    grade.audit = judge(&reader.subject(&map, &grade.puzzle)?)?;
    grade.map = Some(map);
    Ok(())
}

/// What [`grade`] found.
#[derive(Clone, Debug)]
pub(super) struct Graded {
    /// The puzzle that the formula was held against.
    pub puzzle: Puzzle,

    /// The numbering of the audit. `None` means that none fits, or that the search for one was stopped.
    pub map: Option<Map>,
    /// A mistake that is known by name. After a slip the audit is in the plain numbering, or left out.
    pub mistake: Option<Mistake>,
    /// The verdicts with their witnesses.
    pub audit: Findings,
    /// Where no layout fits, how many models the formula has and how many solutions there are.
    pub counts: Option<[u128; 2]>,
}

impl Graded {
    /// The grade of a formula about which nothing is known yet.
    pub(super) fn unjudged(puzzle: Puzzle) -> Self {
        Self { puzzle, map: None, mistake: None, audit: Findings::default(), counts: None }
    }

    /// Whether the formula is right, or `None` if that was not decided.
    pub(super) fn is_right(&self) -> Option<bool> {
        if self.mistake.is_some() { Some(false) } else { self.audit.is_right() }
    }
}
