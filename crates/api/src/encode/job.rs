//! A puzzle for a solver.

use std::io::{self, Write};

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, CannotEncode, EncodeOptions, Formula, Projection, Theory};
use nq_sat_run::{Cause, Error, Result};

/// What a solver reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// Clauses, for SAT solvers.
    #[default]
    Dimacs,
    /// Sums, for pseudo-Boolean solvers.
    Opb,
    /// A script for SMT solvers.
    Smt2,
}

impl Language {
    /// Each language with its name.
    pub const NAMED: &[(&str, Self)] =
        &[("dimacs", Self::Dimacs), ("opb", Self::Opb), ("smt2", Self::Smt2)];
}

/// A puzzle that is ready to be written.
#[derive(Clone, Debug)]
pub struct Encoded(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Dimacs(Box<Formula>),
    Opb(Theory),
    Smt2(Theory),
}

/// Makes a puzzle ready to be written, and writes nothing yet.
///
/// # Errors
/// Past a limit, without a number of queens in any language but OPB, or for an option that the language lacks.
pub fn encode(puzzle: &Puzzle, language: Language, options: EncodeOptions) -> Result<Encoded> {
    let EncodeOptions { amo, card, projection, break_symmetry, .. } = options;
    Ok(Encoded(match language {
        Language::Dimacs => Kind::Dimacs(Formula::of(puzzle, options)?.into()),
        _ if amo.is_some() || card.is_some() || projection.is_some() || break_symmetry => {
            let message = "OPB and SMT-LIB have no clauses, so they take no encoding, projection or symmetry breaking";
            return Err(Error::Refused(Cause::NoClauses, message.into()));
        }
        Language::Opb => Kind::Opb(Theory::new(puzzle, options)?),
        Language::Smt2 if puzzle.queens().is_none() => return Err(CannotEncode::NeedsQueens.into()),
        Language::Smt2 => Kind::Smt2(Theory::new(puzzle, options)?),
    }))
}

/// Where a formula that was made with these options is not what they ask for.
pub fn formula_notes(formula: &Formula, options: EncodeOptions) -> Vec<String> {
    let mut notes = Vec::new();
    if formula.contradicts_itself() {
        notes.push(
            "a rule needs more queens than it has room for, so it is written as a unit clause and its \
             negation; a solver refutes that at once, so it is not a hard pigeonhole formula"
                .into(),
        );
    }
    if let Some(amo) = options.amo.filter(|&amo| amo != Amo::PAIRWISE && formula.is_pairwise()) {
        notes.push(format!(
            "no line is long enough for {amo} to differ, so the clauses are those of pairwise"
        ));
    }
    notes
}

/// Which model counters cannot read a formula, if it needs a projection and none was chosen.
pub fn projection_note(formula: &Formula, options: EncodeOptions) -> Option<String> {
    if options.projection.is_some() || formula.has_one_model_a_board() {
        return None;
    }
    let lines = match formula.projection() {
        Projection::Both => {
            "both `c ind` and `c p show`, which CryptoMiniSat from 5.11.22 and Ganak refuse"
        }
        _ => "`c p show`, which CryptoMiniSat before 5.11.11 does not read",
    };
    Some(format!("under {} a board has several models, so the formula has {lines}", formula.amo()))
}

impl Encoded {
    /// The formula, if the language is DIMACS.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.0 {
            Kind::Dimacs(formula) => Some(formula),
            _ => None,
        }
    }

    /// Writes it, with a header from which [`decode()`](crate::decode()) knows the puzzle.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        match &self.0 {
            Kind::Dimacs(formula) => formula.write_dimacs(out),
            Kind::Opb(theory) => theory.write_opb(out),
            Kind::Smt2(theory) => theory.write_smt2(out),
        }
    }
}
