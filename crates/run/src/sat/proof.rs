//! DRAT proofs by varisat.

use nq_sat_board::{Puzzle, Solution};
use nq_sat_encode::{Formula, Lit};

use super::{Varisat, queens};
use crate::method::{Completion, ProofFiles};
use crate::proof_formula::formula;
use crate::{Result, Settings};

pub(crate) fn prove_no_other(
    puzzle: &Puzzle,
    known: &[Solution],
    settings: &Settings,
    files: ProofFiles,
) -> Result<Completion> {
    let formula = formula(puzzle, settings.amo)?;
    let blocking: Vec<_> = known
        .iter()
        .map(|solution| formula.numbering().blocking_clause(solution.queens()))
        .collect();
    let model = refute(&formula, &blocking, settings, files)?;
    Ok(model.map(|queens| queens.into_iter().filter(|&queen| !puzzle.is_given(queen)).collect()))
}

/// Proves that the formula has no model with these clauses, or gives the queens of one.
pub(super) fn refute(
    formula: &Formula,
    blocking: &[Vec<Lit>],
    settings: &Settings,
    ProofFiles { cnf, drat }: ProofFiles,
) -> Result<Completion> {
    settings.monitor.restart();
    settings.monitor.add("solver calls", 1);
    // varisat cannot take a clause once it has solved with DRAT on, so this is a fresh solver.
    let mut solver = Varisat::proving(formula.size(), &settings.stop, drat)?;
    formula.emit_with(blocking, &mut solver)?;
    if solver.solve(&[])? {
        return Ok(Some(queens(formula.numbering(), &solver.true_variables())));
    }
    solver.close_proof()?;
    // varisat writes nothing if loading alone finds the conflict. A second empty clause is harmless.
    drat.write_all(b"0\n")?;
    formula.write_dimacs_with(blocking, cnf)?;
    Ok(None)
}
