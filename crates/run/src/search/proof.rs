//! DRAT proofs by a search that logs each branch that failed.

use std::io::Write;

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, ClauseSink, DimacsWriter};
use nq_sat_search::{Lemma, Search, open_squares, refute};

use super::find::completion;
use crate::method::{Completion, ProofFiles};
use crate::proof_formula::formula;
use crate::{Error, Result, Settings};

pub(super) fn prove(puzzle: &Puzzle, settings: &Settings, files: ProofFiles) -> Result<Completion> {
    // The search that logs is far slower, so it starts only once a proof is known to exist.
    match completion(open_squares(puzzle)?, settings)? {
        None => refutation(puzzle, settings, files),
        found => Ok(found),
    }
}

/// For a puzzle that is known to have no solution.
pub(crate) fn refutation(
    puzzle: &Puzzle,
    settings: &Settings,
    ProofFiles { cnf, drat }: ProofFiles,
) -> Result<Completion> {
    let search = Search::new(&open_squares(puzzle)?)?;
    settings.monitor.restart();
    let formula = formula(puzzle, Some(Amo::PAIRWISE))?;
    let mut writer = DimacsWriter::new(drat);
    let refuted = refute(&search, &mut |lemma| -> Result<()> {
        settings.stop.check()?;
        let (Lemma::Add(queens) | Lemma::Delete(queens)) = lemma;
        if matches!(lemma, Lemma::Delete(_)) {
            writer.write_all(b"d ")?;
        }
        writer.clause(&formula.numbering().blocking_clause(queens.iter().copied()));
        Ok(writer.status()?)
    })?;
    if !refuted {
        return Err(Error::Internal("two searches disagree on whether there is a solution".into()));
    }
    writer.flush()?;
    formula.write_dimacs(cnf)?;
    Ok(None)
}
