//! Formulas and proofs that an outside checker can verify.

use std::io::Write;

use nq_sat_board::{Classic, Puzzle, Solution};
use nq_sat_encode::{Amo, EncodeOptions, Formula, Lit};
use nq_sat_engines::search::{Lemma, Search, open_squares, refute};

use crate::allowed::allowed;
use crate::job::Job;
use crate::plan::{Plan, plan};
use crate::sat::Source;
use crate::solve::{check_solver, solve};
use crate::task::Task;
use crate::{
    Engine, Error, Instance, Need, Result, Settings, SolveOptions, Varisat, sat, search, turns,
};

mod kind;
mod lemmas;
mod lrat;

pub(crate) use kind::ProofKind;
pub use kind::{PROOF_NAMES, ProofFormat};

use lemmas::{FromDrat, Lemmas};

/// A proof about the compact formula does not cover the reduction, so that is only for classic boards
/// whose plain formula would be tens of megabytes.
const PLAIN_UP_TO: u32 = 100;

struct ProofFiles<'a> {
    cnf: &'a mut dyn Write,
    proof: &'a mut dyn Write,
}

/// A board in place of a proof, if there is one.
type Found = Result<Option<Solution>>;

/// A solution, if there is one. If there is none, `cnf` gets the formula as DIMACS and `proof` a proof that
/// it has no model, in the format of the settings. Otherwise, discard what they got.
///
/// # Errors
/// If a write fails, without a number of queens or an engine that proves, and wherever [`solve`] fails.
pub fn solve_with_proof(
    instance: &dyn Instance,
    options: SolveOptions,
    settings: &Settings,
    cnf: &mut dyn Write,
    proof: &mut dyn Write,
) -> Result<Option<Solution>> {
    let settings = &mut settings.clone();
    // The engine that can find the first solution also writes the proof.
    settings.needs.extend(options.first.then_some(Need::First));
    allowed(instance, Job::Prove, settings)?;
    let (task, files) = (&Task::new(instance, Job::Prove), ProofFiles { cnf, proof });
    // Under other rules only varisat proves. It may be far slower, so it waits until a proof exists.
    let is_free = settings.engine.is_none() && task.formula.is_none() && settings.solver.is_none();
    let should_wait = is_free && !task.puzzle.is_classic() && task.puzzle.queens().is_some();
    if (options.first || should_wait)
        && let Some(solution) = solve(instance, options, settings)?
    {
        return Ok(Some(solution));
    }
    let found = match plan(task, Job::Prove, settings)? {
        Plan::Turns => by_turns(task, settings, files),
        Plan::Search => by_search(task, settings, files),
        Plan::Sat => by_solver(instance, &[], settings, files),
        other => Err(other.misfit()),
    }?;
    check_solver(instance, found.as_ref(), settings)?;
    Ok(found)
}

/// A solution that is not among the known ones, if there is one. If there is none, `cnf` gets the formula
/// followed by one blocking clause for each of them, in order, and `proof` a proof that this has no model.
///
/// # Errors
/// If the settings rule out the sat engine, and wherever [`solve_with_proof`] fails.
pub fn prove_no_other(
    instance: &dyn Instance,
    known: &[Solution],
    settings: &Settings,
    cnf: &mut dyn Write,
    proof: &mut dyn Write,
) -> Result<Option<Solution>> {
    match plan(&Task::without_symmetry(instance), Job::ProveCount, settings)? {
        Plan::Sat => by_solver(instance, known, settings, ProofFiles { cnf, proof }),
        other => Err(other.misfit()),
    }
}

fn formula_to_prove(puzzle: &Puzzle, options: EncodeOptions) -> Result<Formula> {
    let compact = puzzle.classic().is_some_and(|puzzle| puzzle.n() > PLAIN_UP_TO);
    Ok(Formula::of(puzzle, EncodeOptions { compact, ..options })?)
}

/// Proves that the formula has no model but those of the known boards.
fn by_solver(
    instance: &dyn Instance,
    known: &[Solution],
    settings: &Settings,
    ProofFiles { cnf, proof }: ProofFiles,
) -> Found {
    let formula = match instance.own_formula() {
        Some(own) if known.is_empty() => own.formula().clone(),
        Some(own) => own.formula().with_squares()?,
        None => formula_to_prove(instance.puzzle(), settings.encoding())?,
    };
    let blocking: Vec<_> =
        known.iter().map(|board| formula.blocking_clause(board.queens())).collect();
    settings.monitor.restart();
    let task = Task::without_symmetry(instance);
    let source = Source::new(&formula, &task, &[]);
    let found = match (&settings.solver, settings.proof_format.unwrap_or_default()) {
        (Some(command), _) if command.writes_proof() => {
            sat::prove_outside(&source, &blocking, command, settings, proof)?
        }
        (_, ProofFormat::Drat) => by_varisat(&source, &blocking, settings, proof)?,
        (_, ProofFormat::Lrat) => {
            let lrat = lemmas::lrat(source.formula, &blocking, proof, &settings.stop)?;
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
fn by_search(task: &Task, settings: &Settings, files: ProofFiles) -> Found {
    match search::solve(task, settings)? {
        None => log_search(task.classic()?, settings, files),
        found => Ok(found),
    }
}

/// The engine that found that there is no solution proves it.
fn by_turns(task: &Task, settings: &Settings, files: ProofFiles) -> Found {
    match (turns::first_find(task, settings)?, task.puzzle.classic()) {
        ((None, Engine::Search), Some(puzzle)) => log_search(puzzle, settings, files),
        ((None, _), _) => by_solver(task.instance(), &[], settings, files),
        ((Some(board), _), _) => task.verify(&board).map(Some),
    }
}

/// Writes a lemma for each branch that fails, in a puzzle that is known to have no solution.
fn log_search(
    puzzle: Classic,
    settings: &Settings,
    ProofFiles { cnf, proof }: ProofFiles,
) -> Found {
    let search = Search::new(&open_squares(puzzle)?)?;
    settings.monitor.restart();
    let formula = formula_to_prove(
        &puzzle,
        EncodeOptions { amo: Some(Amo::PAIRWISE), ..EncodeOptions::default() },
    )?;
    let mut lemmas = Lemmas::new(&formula, proof, settings)?;
    let refuted = refute(&search, &mut |lemma| {
        let (Lemma::Add(queens) | Lemma::Delete(queens)) = lemma;
        let clause = formula.numbering().blocking_clause(queens.iter().copied());
        lemmas.take(&clause, matches!(lemma, Lemma::Delete(_)))
    })?;
    if !refuted {
        return Err(Error::internal("two searches disagree on whether there is a solution"));
    }
    lemmas.finish()?;
    formula.write_dimacs(cnf)?;
    Ok(None)
}
