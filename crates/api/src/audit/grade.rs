//! The audit of a formula whose numbering, and perhaps whose size, must first be found.
//!
//! A formula passes if it is right under any numbering that is tried. It fails only under one that is
//! stated, or that fits it well.

use nq_sat_board::Puzzle;
use nq_sat_run::{Error, Result, Settings};

use super::cnf::Cnf;
use super::findings::{Findings, Mistake};
use super::guesses;
use super::judge::{judge, keeps_a_solution};
use super::map::{Map, Source};
use super::options::AuditOptions;
use super::readings::{Reader, Reading};

/// Read at the wrong size a formula may be a pigeonhole puzzle, so only small ones are audited that way.
const MISREAD_UP_TO: u32 = 10;

/// Finds the numbering of a formula, and audits it. After a stop, the result holds what was known.
///
/// # Errors
/// If the size is unknown or contradicted, the number of queens is not known, or the work is past a limit.
pub(super) fn grade(cnf: &Cnf, options: &AuditOptions, settings: &Settings) -> Result<Graded> {
    let (reader, puzzle) = Reader::new(cnf, options, settings)?;
    let mut grade = Graded::unjudged(puzzle);
    grade.mistake = slip(cnf, options);
    match fill(&reader, &mut grade) {
        Err(Error::Stopped(why)) => grade.audit.stopped = Some(why),
        ended => ended?,
    }
    Ok(grade)
}

pub(super) fn slip(cnf: &Cnf, options: &AuditOptions) -> Option<Mistake> {
    let has_zero = options.grid.as_ref().is_some_and(|grid| grid.numbers.contains(&0));
    match cnf.line_with_zero() {
        Some(line) => Some(Mistake::Zero(Some(line))),
        None if has_zero => Some(Mistake::Zero(None)),
        None => cnf.is_one_clause().then_some(Mistake::OneClause),
    }
}

fn fill(reader: &Reader, grade: &mut Graded) -> Result<()> {
    let puzzle = &grade.puzzle;
    if grade.mistake.is_none() {
        let readings = reader.readings(puzzle)?;
        let Some((other, others)) = better_size(reader, &readings[0], puzzle)? else {
            if let Some((map, audit)) = verdict(reader, &readings, puzzle)? {
                (grade.map, grade.audit) = (Some(map), audit);
            }
            return Ok(());
        };
        let n = other.shape().height;
        grade.mistake = Some(Mistake::Size(n, None));
        let own = verdict(reader, &others, &other)?;
        grade.mistake = Some(Mistake::Size(n, own.and_then(|(_, audit)| audit.is_right())));
        if n.max(puzzle.shape().height) > MISREAD_UP_TO {
            return Ok(());
        }
    }
    let map = Map::plain(puzzle)?;
    grade.audit = judge(&reader.subject(&map, puzzle)?)?;
    grade.map = Some(map);
    Ok(())
}

/// An empty board of another size that the formula is of, with its readings.
pub(super) fn better_size(
    reader: &Reader,
    best: &Reading,
    puzzle: &Puzzle,
) -> Result<Option<(Puzzle, Vec<Reading>)>> {
    let is_settled = best.is_certain() || best.map.source == Source::Header;
    let Some(n) = puzzle.shape().side().filter(|_| !is_settled) else { return Ok(None) };
    let other = reader.best_size(reader.sizes().into_iter().filter(|&other| other != n))?;
    let is_named = reader.commented.iter().any(|map| map.shape() == puzzle.shape());
    // Rows of the right length that overlap are no smaller board.
    let has_size = is_named || guesses::has_clauses_of(reader.cnf, n);
    Ok(other.filter(|(_, others)| {
        let explains_more = !has_size && others[0].fit.explained > best.fit.explained;
        // Under other rules a count's helpers may pass for the squares of a larger board.
        let fits_better = puzzle.is_classic() && (others[0].is_certain() || explains_more);
        others[0].map.source == Source::Header || fits_better
    }))
}

/// The audit that counts, with its numbering, or `None` if no numbering fits.
fn verdict(
    reader: &Reader,
    readings: &[Reading],
    puzzle: &Puzzle,
) -> Result<Option<(Map, Findings)>> {
    let mut failure = None;
    for (rank, reading) in readings.iter().enumerate() {
        for (turn, map) in reader.orientations(&reading.map, puzzle)?.into_iter().enumerate() {
            let subject = reader.subject(&map, puzzle)?;
            let may_fail = rank + turn == 0 && reader.is_trusted(readings, puzzle)?;
            if !may_fail && !keeps_a_solution(&subject)? {
                continue;
            }
            let audit = judge(&subject)?;
            // The same variables in another order have as many models, so they gain false boards
            // where they lose solutions. A formula with only one of these faults has it in any order.
            let is_either_order = audit.sound == Some(false) && audit.complete != Some(true);
            let is_usual =
                reading.map.is_plain() || (reading.fit.is_anchored() && map.affine().is_some());
            let is_guess = !reading.fit.is_perfect() && map.source != Source::Comments && !is_usual;
            let is_stated = matches!(map.source, Source::Given | Source::Header);
            if audit.is_right() != Some(false) {
                return Ok(Some((map, audit)));
            } else if may_fail && (is_stated || !(is_guess && is_either_order)) {
                failure = Some((map, audit));
            }
        }
    }
    // Many clauses off the lines spoil the fit. But a numbering under which every model is a solution
    // is the author's.
    if failure.is_none()
        && let Some(model) = reader.model()?
        && let Some(map) = reader.shown_by(&model, readings, puzzle)?
    {
        let audit = judge(&reader.subject(&map, puzzle)?)?;
        return Ok((audit.sound == Some(true)).then_some((map, audit)));
    }
    Ok(failure)
}

/// What [`grade`] found.
#[derive(Clone, Debug)]
pub(super) struct Graded {
    /// The puzzle that the formula was held against.
    pub puzzle: Puzzle,

    /// The numbering of the audit. `None` means that none fits, or that the search for one was stopped.
    pub map: Option<Map>,
    /// A slip that makes the formula wrong whatever it says. The audit is then in the plain
    /// numbering, or left out.
    pub mistake: Option<Mistake>,
    /// The verdicts with their witnesses.
    pub audit: Findings,
}

impl Graded {
    /// The grade of a formula about which nothing is known yet.
    pub(super) fn unjudged(puzzle: Puzzle) -> Self {
        Self { puzzle, map: None, mistake: None, audit: Findings::default() }
    }

    /// Whether the formula is right, or `None` if that was not decided.
    pub(super) fn is_right(&self) -> Option<bool> {
        if self.mistake.is_some() { Some(false) } else { self.audit.is_right() }
    }
}
