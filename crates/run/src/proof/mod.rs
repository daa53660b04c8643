//! Formulas and proofs that an outside checker can verify.

use std::io::Write;

use nq_sat_board::Puzzle;
use nq_sat_encode::{Amo, Formula, Lit, Options};
use nq_sat_rules::{Board, Problem};
use nq_sat_search::{Lemma, Search, open_squares, refute};

use crate::sat::{self, Source};
use crate::task::Task;
use crate::{Engine, Error, Result, Settings, Varisat, search, turns};

mod kind;
mod lemmas;
mod lrat;

pub use kind::PROOF_NAMES;
pub(crate) use kind::ProofKind;
pub use lemmas::ProofFormat;
use lemmas::{FromDrat, Lemmas};

/// A proof about the compact formula does not cover the reduction, so that is only for classic boards
/// whose plain formula would be tens of megabytes.
const PLAIN_UP_TO: u32 = 100;

pub(crate) struct ProofFiles<'a> {
    pub(crate) cnf: &'a mut dyn Write,
    pub(crate) proof: &'a mut dyn Write,
}

/// A board in place of a proof, if there is one.
type Found = Result<Option<Board<'static>>>;

fn classic_formula(puzzle: &Puzzle, amo: Option<Amo>) -> Result<Formula> {
    let mut options = Options::with_amo(amo);
    options.compact = puzzle.n() > PLAIN_UP_TO;
    Ok(Formula::new(puzzle, options)?)
}

/// Proves that the formula has no model but those of the known boards.
pub(crate) fn by_solver(
    problem: &Problem,
    known: &[Board],
    settings: &Settings,
    ProofFiles { cnf, proof }: ProofFiles,
) -> Found {
    let formula = match (&settings.formula, problem) {
        (Some(own), _) => own.formula().clone(),
        (None, Problem::Classic(puzzle)) => classic_formula(puzzle, settings.amo)?,
        (None, Problem::Variant(_)) => Formula::of(problem, settings.encoding())?,
    };
    let blocking: Vec<_> =
        known.iter().map(|board| formula.blocking_clause(board.queens())).collect();
    settings.monitor.restart();
    let task = Task::without_symmetry(problem);
    let source = Source::new(formula, &task, &[]);
    let found = match (&settings.solver, settings.proof_format.unwrap_or_default()) {
        (Some(command), _) if command.writes_proof() => {
            sat::prove_outside(&source, &blocking, command, settings, proof)?
        }
        (_, ProofFormat::Drat) => by_varisat(&source, &blocking, settings, proof)?,
        (_, ProofFormat::Lrat) => {
            let lrat = lemmas::lrat(&source.formula, &blocking, proof, &settings.stop)?;
            let mut drat = FromDrat { lrat, text: Vec::new() };
            let found = by_varisat(&source, &blocking, settings, &mut drat)?;
            if found.is_none() {
                drat.lrat.finish()?;
            }
            found
        }
    };
    if found.is_none() {
        source.formula.write_dimacs_with(&blocking, cnf)?;
    }
    Ok(found)
}

fn by_varisat(
    source: &Source,
    more: &[Vec<Lit>],
    settings: &Settings,
    drat: &mut dyn Write,
) -> Found {
    // varisat cannot take a clause once it has solved with DRAT on, so this is a fresh solver.
    let mut solver = Varisat::proving(source.formula.size(), &settings.stop, drat)?;
    source.formula.emit_with(more, &mut solver)?;
    if let Some(board) = source.next_board(&mut solver, &settings.monitor)? {
        return Ok(Some(board));
    }
    solver.close_proof()?;
    // varisat writes nothing if loading alone finds the conflict. A second empty clause is harmless.
    drat.write_all(b"0\n")?;
    Ok(None)
}

/// The search that logs is far slower, so it starts only once a proof is known to exist.
pub(crate) fn by_search(
    task: &Task,
    puzzle: &Puzzle,
    settings: &Settings,
    files: ProofFiles,
) -> Found {
    match search::solve(task, settings)? {
        None => log_search(puzzle, settings, files),
        found => Ok(found),
    }
}

/// The engine that found that there is no solution proves it.
pub(crate) fn by_turns(task: &Task, settings: &Settings, files: ProofFiles) -> Found {
    match (turns::first_find(task, settings)?, task.problem) {
        ((None, Engine::Search), Problem::Classic(puzzle)) => log_search(puzzle, settings, files),
        ((None, _), problem) => by_solver(problem, &[], settings, files),
        ((Some(board), _), _) => task.verify(&board).map(Some),
    }
}

/// Writes a lemma for each branch that fails, in a puzzle that is known to have no solution.
fn log_search(
    puzzle: &Puzzle,
    settings: &Settings,
    ProofFiles { cnf, proof }: ProofFiles,
) -> Found {
    let search = Search::new(&open_squares(puzzle)?)?;
    settings.monitor.restart();
    let formula = classic_formula(puzzle, Some(Amo::PAIRWISE))?;
    let mut lemmas = Lemmas::new(&formula, proof, settings)?;
    let refuted = refute(&search, &mut |lemma| {
        let (Lemma::Add(queens) | Lemma::Delete(queens)) = lemma;
        let clause = formula.numbering().blocking_clause(queens.iter().copied());
        lemmas.take(&clause, matches!(lemma, Lemma::Delete(_)))
    })?;
    if !refuted {
        return Err(Error::Internal("two searches disagree on whether there is a solution".into()));
    }
    lemmas.finish()?;
    formula.write_dimacs(cnf)?;
    Ok(None)
}
