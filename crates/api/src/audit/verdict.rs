//! The audit that counts, among those under all the readings of a formula.

use std::time::Duration;

use nq_sat_board::Puzzle;
use nq_sat_run::Result;

use super::findings::Findings;
use super::judge::{judge, keeps_a_solution};
use super::map::{Map, Source};
use super::models;
use super::readings::{Reader, Reading, Readings};

/// Under queens' lines a board has n! models, and a proof may go through all of them.
const ALTERNATIVES_UP_TO: u32 = 6;
const TIME_FOR_ALTERNATIVES: Duration = Duration::from_secs(5);

type Verdict = Option<(Map, Findings)>;

/// The audit with its reading, or `None` if no reading fits.
pub(super) fn verdict(reader: &Reader, readings: &Readings, puzzle: &Puzzle) -> Result<Verdict> {
    let mut failure = None;
    for (rank, code) in readings.clear_codes().enumerate() {
        for (turn, map) in reader.orientations(&code.map(), puzzle)?.into_iter().enumerate() {
            let may_fail = rank + turn == 0;
            let Some(audit) = audit_under(reader, &map, puzzle, may_fail)? else { continue };
            if audit.is_right() != Some(false) {
                return Ok(Some((map, audit)));
            }
            let is_certain = code.is_sure() || !has_both_faults(&audit);
            if may_fail && (is_certain || has_other_count(reader, &map, puzzle)? == Some(true)) {
                failure = Some((map, audit));
            }
        }
    }
    let is_trusted =
        readings.clear_codes().next().is_none() && reader.is_trusted(&readings.direct, puzzle)?;
    for (rank, reading) in readings.direct.iter().enumerate() {
        let mut maps = reader.orientations(&reading.map, puzzle)?;
        // Which way round the variables are meant is a guess too.
        if rank == 0 && !matches!(reading.map.source, Source::Given | Source::Header) {
            maps.push(maps[0].negated());
        }
        for (turn, map) in maps.into_iter().enumerate() {
            let may_fail = rank + turn == 0 && is_trusted;
            let Some(audit) = audit_under(reader, &map, puzzle, may_fail)? else { continue };
            if audit.is_right() != Some(false) {
                return Ok(Some((map, audit)));
            }
            if may_fail && is_own_fault(reader, reading, &audit, puzzle)? {
                failure = Some((map, audit));
            }
        }
    }
    // Many clauses off the lines spoil the fit. But a reading under which every model is a solution
    // is the author's.
    if failure.is_none()
        && let Some(model) = reader.model()?
        && let Some(map) = reader.shown_by(&model, readings, puzzle)?
        && let Some(audit) = audit_under(reader, &map, puzzle, true)?
    {
        return Ok((audit.sound == Some(true)).then_some((map, audit)));
    }
    Ok(failure)
}

/// `None` if the formula soon shows a fault, and that would not count.
pub(super) fn audit_under(
    reader: &Reader,
    map: &Map,
    puzzle: &Puzzle,
    may_fail: bool,
) -> Result<Option<Findings>> {
    let mut brief = reader.settings.clone();
    let mut subject = reader.subject(map, puzzle)?;
    let is_brief =
        map.n() > ALTERNATIVES_UP_TO && map.layout.as_ref().is_some_and(|it| it.has_alternatives());
    if is_brief {
        brief.stop = brief.stop.child(Some(TIME_FOR_ALTERNATIVES));
        subject.settings = &brief;
    }
    if !may_fail {
        match keeps_a_solution(&subject) {
            Ok(true) => {}
            Err(error) if !is_brief => return Err(error),
            _ => return Ok(None),
        }
    }
    let mut audit = judge(&subject)?;
    if is_brief && reader.settings.stop.check().is_ok() {
        audit.gave_up = audit.stopped.take().is_some();
    }
    Ok(Some(audit))
}

/// The same variables in another order have as many models, so they gain false boards where they lose
/// solutions. A formula with only one of these faults has it in any order.
pub(super) fn has_both_faults(audit: &Findings) -> bool {
    audit.sound == Some(false) && audit.complete != Some(true)
}

/// Whether a fault under a numbering that fits well is the formula's own, and not the numbering's.
fn is_own_fault(
    reader: &Reader,
    Reading { map, fit }: &Reading,
    audit: &Findings,
    puzzle: &Puzzle,
) -> Result<bool> {
    if matches!(map.source, Source::Given | Source::Header) {
        return Ok(true);
    }
    if let Some(clauses) = fit.wrong_signs() {
        // A right formula in which only some variables mean "empty" has one for each pair of such a variable.
        return Ok(clauses < map.n() as usize
            || !has_both_faults(audit)
            || has_other_count(reader, map, puzzle)? != Some(false));
    }
    if map.source == Source::Comments {
        return Ok(fit.is_good()
            || !has_both_faults(audit)
            || has_other_count(reader, map, puzzle)? != Some(false));
    }
    // The rows of the queens in a right formula of queens' lines look like a board with these faults.
    let may_be_a_part = (fit.hides_the_diagonals() && audit.sound == Some(false))
        || (fit.may_hide_a_code() && has_both_faults(audit));
    if puzzle.is_classic() && may_be_a_part {
        return Ok(false);
    }
    let is_usual = map.is_plain() || (fit.is_anchored() && map.affine().is_some());
    Ok(is_usual
        || !has_both_faults(audit)
        || (fit.is_anchored() && has_other_count(reader, map, puzzle)? == Some(true)))
}

/// Whether the variables of a reading have more or fewer models than there are solutions, if that is soon
/// counted. No other reading of those variables can then make the formula right.
fn has_other_count(reader: &Reader, map: &Map, puzzle: &Puzzle) -> Result<Option<bool>> {
    let Some(solutions) = models::solutions(puzzle, reader.settings)? else { return Ok(None) };
    let (mut clauses, numbering) = (reader.cnf.list.clone(), map.numbering());
    let mut shown: Vec<_> = match map.layout.as_ref().filter(|it| it.has_alternatives()) {
        Some(layout) => {
            let squares =
                layout.define(reader.cnf.variables().max(numbering.highest()), &mut clauses);
            squares.into_iter().map(|(_, variable)| variable).collect()
        }
        None => numbering.variables().collect(),
    };
    shown.sort_unstable();
    Ok(models::models(&clauses, &shown, solutions, reader.settings)?
        .map(|models| models != solutions))
}
