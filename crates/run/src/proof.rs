//! Formulas and DRAT proofs that an outside checker can verify.

use std::io::Write;

use nq_sat_board::{Puzzle, Solution};

use crate::choice::choose;
use crate::method::ProofFiles;
use crate::{Need, Outcome, Result, Settings};

/// Like [`crate::solve`]. If there is no solution, `cnf` gets the puzzle's formula as DIMACS and
/// `drat` a proof that it is unsatisfiable. On any other outcome, discard what they got.
pub fn prove(
    puzzle: &Puzzle,
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Outcome> {
    let prove = choose(&[Need::Proof], puzzle, settings, |method| method.prove)?;
    Outcome::of(puzzle, prove(puzzle, settings, ProofFiles { cnf, drat }))
}

/// Like [`prove`], for the puzzle's formula followed by one blocking clause for each known
/// solution, in order. `Unsat` then means that there is no other. The proof is always varisat's.
pub fn prove_no_other(
    puzzle: &Puzzle,
    known: &[Solution],
    settings: &Settings,
    cnf: &mut dyn Write,
    drat: &mut dyn Write,
) -> Result<Outcome> {
    let prove = choose(&[Need::CountProof], puzzle, settings, |method| method.prove_no_other)?;
    Outcome::of(puzzle, prove(puzzle, known, settings, ProofFiles { cnf, drat }))
}
