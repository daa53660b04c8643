//! The audit of a formula whose numbering is known.

use nq_sat_board::Solution;
use nq_sat_run::Error;

use super::loaded::Oracle;
use super::parts::{Patterns, Verdict};
use super::trials::{ALL_UP_TO, SAMPLE, try_solutions};
use super::{Audit, LostSolution, Subject, blame, sound};
use crate::ask::Result;

/// After a stop, the result holds what was known by then.
pub(super) fn judge(subject: &Subject) -> Result<Audit> {
    let mut audit = Audit::default();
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

fn steps(subject: &Subject, audit: &mut Audit) -> Result<()> {
    let mut oracle = Oracle::new(subject.variables, subject.clauses(), &subject.settings.stop);
    audit.false_board = sound::false_board(subject, &mut oracle.propagator)?;
    if audit.false_board.is_none() {
        audit.ignored_clue = sound::ignored_clue(subject, &mut oracle.propagator)?;
    }
    audit.sound = Some(audit.false_board.is_none() && audit.ignored_clue.is_none());

    let patterns = Patterns::new(subject);
    if let Some((solution, square)) = patterns.beyond_the_numbering()? {
        lose(solution, audit).lacks_variable = Some(square);
        return Ok(());
    }
    let is_small = subject.puzzle.open_rows() <= ALL_UP_TO;
    let lost = match if is_small { Verdict::Undecided } else { patterns.check()? } {
        Verdict::Loses(solution) => Some(solution),
        verdict => {
            let is_complete = matches!(verdict, Verdict::Complete);
            audit.complete = is_complete.then_some(true);
            // Where it is decided, one board still shows whether boards have several models.
            let sample = if is_complete { 1 } else { SAMPLE };
            let most = if is_small { usize::MAX } else { sample };
            let trials = try_solutions(subject, &mut oracle, most)?;
            audit.models_outnumber_boards = trials.has_spare_models;
            audit.complete = (is_complete || trials.tried_all).then_some(true);
            trials.lost
        }
    };
    drop(oracle);
    if let Some(solution) = lost {
        let lost = lose(solution, audit);
        (lost.clauses, lost.each_alone) = blame::clauses_against(subject, &lost.solution)?;
        audit.has_no_model = audit.sound == Some(true) && sound::has_no_model(subject)?;
    }
    Ok(())
}

fn lose(solution: Solution, audit: &mut Audit) -> &mut LostSolution {
    audit.complete = Some(false);
    let lost =
        LostSolution { solution, clauses: Vec::new(), each_alone: false, lacks_variable: None };
    audit.lost_solution.insert(lost)
}
