//! The clauses that lose a solution.

use nq_sat_board::Solution;
use nq_sat_encode::{ClauseSink, Lit, Size};
use nq_sat_run::{Effort, Error, Propagator, Result, Varisat};

use super::cnf::Clause;
use super::subject::Subject;
use crate::explain::minimise::minimise;

const MOST_ALONE: usize = 100;

/// The first clauses that the board makes false, and true. If there are none, a minimal set of clauses
/// that no values of the helpers satisfy together, and false.
pub(super) fn clauses_against(
    subject: &Subject,
    solution: &Solution,
) -> Result<(Vec<Clause>, bool)> {
    // Under a layout the board decides the variables that show it.
    let mut shown = Propagator::new(subject.variables, subject.definitions.iter());
    let board = subject.queens().map(|(queen, square)| queen ^ !solution.contains(square));
    if !shown.assume(&Vec::from_iter(board)) {
        return Ok((Vec::new(), false));
    }
    let value = |literal: Lit| {
        (shown.implies(literal) || shown.implies(!literal)).then(|| shown.implies(literal))
    };
    let is_open = |clause: &[Lit]| clause.iter().all(|&literal| value(literal) != Some(true));
    let unsatisfied = subject.clauses_of_file().enumerate().filter(|(_, clause)| is_open(clause));
    let helpers_of = |clause: &[Lit]| -> Vec<Lit> {
        clause.iter().copied().filter(|&literal| value(literal).is_none()).collect()
    };
    let left = unsatisfied.map(|(index, clause)| (index, helpers_of(clause)));
    let false_alone = left.clone().filter(|(_, helpers)| helpers.is_empty()).take(MOST_ALONE);
    let false_alone: Vec<_> = false_alone.map(|(index, _)| subject.cnf.clause(index)).collect();
    if !false_alone.is_empty() {
        return Ok((false_alone, true));
    }

    let clauses = left.clone().count() as u64;
    let size = Size { variables: clauses + subject.variables as u64, clauses };
    let mut solver = Varisat::new(size, &subject.settings.stop, Effort::UntilStopped)?;
    (0..subject.variables).for_each(|_| _ = solver.new_variable());
    for definition in subject.definitions.iter().filter(|clause| is_open(clause)) {
        solver.clause(&helpers_of(definition));
    }
    let mut selected = Vec::new();
    for (index, helpers) in left {
        let selector = solver.new_variable();
        let clause = [helpers, vec![!selector]].concat();
        solver.clause(&clause);
        selected.push((selector, index));
    }
    let mut clash = |clauses: &[(Lit, usize)]| -> Result<Option<Vec<Lit>>> {
        let selectors: Vec<_> = clauses.iter().map(|&(selector, _)| selector).collect();
        Ok((!solver.solve(&selectors)?).then(|| solver.failed_assumptions()))
    };
    let mut failed =
        clash(&selected)?.ok_or_else(|| Error::internal("a lost solution has a model"))?;
    failed.sort_unstable();
    let mut core = selected.clone();
    core.retain(|(selector, _)| failed.binary_search(selector).is_ok());
    let suspects = if clash(&core)?.is_some() { core } else { selected };
    let needed = minimise(suspects, |rest, _| Ok(clash(rest)?.is_some()))?;
    Ok((needed.into_iter().map(|(_, index)| subject.cnf.clause(index)).collect(), false))
}
