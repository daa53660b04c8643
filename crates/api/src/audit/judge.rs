//! The audit of a formula whose numbering is known.

use nq_sat_board::{Direction, Solution};
use nq_sat_encode::Lit;
use nq_sat_run::{Error, Result};

use super::findings::{BrokenRule, Findings, LostBoard};
use super::loaded::Oracle;
use super::parts::{Patterns, Verdict};
use super::subject::Subject;
use super::trials::{MOST_TRIED, SAMPLE, is_small, kept, try_solutions};
use super::{blame, doubts, sound};

/// After a stop, the result holds what was known by then.
pub(super) fn judge(subject: &Subject) -> Result<Findings> {
    let mut audit = Findings::default();
    match steps(subject, &mut audit) {
        Err(Error::Stopped(why)) => audit.stopped = Some(why),
        ended => ended?,
    }
    Ok(audit)
}

/// A quick test that a right formula passes, and that one read in a wrong numbering hardly does.
pub(super) fn keeps_a_solution(subject: &Subject) -> Result<bool> {
    let mut oracle = Oracle::new(subject.variables, subject.clauses(), &subject.settings.stop);
    Ok(try_solutions(subject, &mut oracle, 1)?.lost.is_none())
}

fn steps(subject: &Subject, audit: &mut Findings) -> Result<()> {
    let mut oracle = Oracle::new(subject.variables, subject.clauses(), &subject.settings.stop);
    let doubts = doubts::doubts(subject, &mut oracle.propagator)?;
    sound::break_rules(subject, &doubts, audit)?;
    // That each diagonal of a torus has a queen follows from the rules, and is none of them.
    let is_a_rule =
        |it: &BrokenRule| it.is_upper || it.label.direction() <= Some(Direction::Column);
    if audit.broken_rules.iter().any(is_a_rule) {
        audit.broken_rules.retain(is_a_rule);
    }
    if audit.broken_rules.is_empty() {
        audit.ignored_clue = sound::ignored_clue(subject, &mut oracle.propagator)?;
        audit.sound = Some(audit.ignored_clue.is_none());
    }
    let Some(board) = lost_solution(subject, &mut oracle, audit)? else {
        if audit.sound == Some(true) && subject.definitions.is_empty() {
            audit.implied_only = doubts::implied_only(subject, &doubts, &mut oracle.propagator)?;
        }
        return Ok(());
    };
    drop(oracle);
    let mut lost =
        LostBoard { board, clauses: Vec::new(), each_alone: false, lacks_variable: None };
    let mut fixed = subject.fixed.iter().filter_map(|&queen| subject.square(queen));
    lost.lacks_variable = (fixed.find(|&queen| !lost.board.contains(queen)))
        .or_else(|| lost.board.queens().find(|&queen| subject.queen_on(queen).is_none()));
    // The verdict stands even if the search for the clauses is stopped.
    (audit.complete, audit.lost_board) = (Some(false), Some(lost.clone()));
    if lost.lacks_variable.is_none() {
        (lost.clauses, lost.each_alone) = blame::clauses_against(subject, &lost.board)?;
        audit.lost_board = Some(lost);
        audit.has_no_model = audit.sound == Some(true) && sound::has_no_model(subject)?;
    }
    Ok(())
}

/// A solution that the formula forbids. If there is none, and that is certain, the audit is told.
fn lost_solution<'a>(
    subject: &Subject,
    oracle: &mut Oracle<'a, impl Iterator<Item = &'a [Lit]> + Clone>,
    audit: &mut Findings,
) -> Result<Option<Solution>> {
    let patterns = Patterns::new(subject);
    let beyond = patterns.beyond_the_numbering()?;
    if is_small(subject) && (beyond.is_none() || subject.is_fundamental) {
        let trials = try_solutions(subject, oracle, MOST_TRIED)?;
        audit.models_outnumber_boards = trials.has_spare_models;
        if trials.lost.is_some() || trials.tried_all {
            audit.complete = Some(trials.lost.is_none());
            return Ok(trials.lost);
        }
    }
    let verdict = match beyond {
        Some(solution) => Verdict::Loses(solution),
        None => patterns.check()?,
    };
    let is_complete = matches!(verdict, Verdict::Complete);
    if let Verdict::Loses(solution) = verdict
        && kept(subject, oracle, &solution)?.is_none()
    {
        return Ok(Some(solution));
    }
    audit.complete = is_complete.then_some(true);
    // Where it is decided, one board still shows whether boards have several models.
    let trials = try_solutions(subject, oracle, if is_complete { 1 } else { SAMPLE })?;
    audit.models_outnumber_boards |= trials.has_spare_models;
    audit.complete = (is_complete || trials.tried_all).then_some(true);
    Ok(trials.lost)
}
