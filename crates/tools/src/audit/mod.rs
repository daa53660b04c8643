//! Finds the mistake in someone else's CNF of the empty board.

use std::collections::HashSet;

use nq_sat_board::{Puzzle, Solution};
use nq_sat_encode::{Numbering, Size};
use nq_sat_run::{Error, Settings, Varisat};

use crate::ask::Result;

mod blame;
mod cnf;
mod findings;
mod loaded;
mod parts;
mod rule;
mod sound;
mod subject;
mod trials;

pub use cnf::{Clause, Cnf, CnfError};
pub use findings::{Audit, FalseBoard, LostSolution};
pub use rule::Rule;
use subject::Subject;

/// Audits a formula in which square (r, c) of the board of size n, from 1, is variable
/// (r − 1)·n + c. After a stop, the result holds what was known by then.
pub fn audit(cnf: &Cnf, n: u32, settings: &Settings) -> Result<Audit> {
    let empty = Puzzle::empty(n).map_err(|error| Error::Settings(error.to_string()))?;
    let numbering = Numbering::new(&empty, false)?;
    let mut subject = Subject { cnf, empty: &empty, numbering, helpers: 0, settings };
    let helpers = subject.clauses().flatten().filter(|&&literal| subject.square(literal).is_none());
    subject.helpers = helpers.map(|literal| literal.var()).collect::<HashSet<_>>().len();
    // The soundness check adds a variable and a clause for each square of each line.
    let squares = subject.numbering.squares() as u64;
    Varisat::check_memory(Size {
        variables: 5 * squares + subject.helpers as u64,
        clauses: 8 * squares + cnf.len() as u64,
    })?;

    let mut audit = Audit::default();
    match steps(&subject, &mut audit) {
        Err(Error::Stopped(why)) => audit.stopped = Some(why),
        ended => ended?,
    }
    Ok(audit)
}

fn steps(subject: &Subject, audit: &mut Audit) -> Result<()> {
    let lose = |solution: Solution, audit: &mut Audit| -> Result<()> {
        audit.complete = Some(false);
        let lost = audit.lost_solution.insert(LostSolution {
            solution,
            clauses: Vec::new(),
            each_alone: false,
        });
        (lost.clauses, lost.each_alone) = blame::clauses_against(subject, &lost.solution)?;
        Ok(())
    };
    audit.false_board = sound::false_board(subject)?;
    audit.sound = Some(audit.false_board.is_none());

    let trials = trials::try_solutions(subject)?;
    audit.models_outnumber_boards = trials.has_spare_models;
    match trials.lost {
        Some(solution) => {
            lose(solution, audit)?;
            audit.has_no_model = sound::has_no_model(subject)?;
        }
        None if trials.tried_all => audit.complete = Some(true),
        None => match parts::check(subject)? {
            parts::Verdict::Loses(solution) => lose(solution, audit)?,
            parts::Verdict::Complete => audit.complete = Some(true),
            parts::Verdict::Undecided => {}
        },
    }
    Ok(())
}
