//! One solution.

use std::path::PathBuf;
use std::sync::Arc;

use nq_sat_api::front::check_solve;
use nq_sat_api::proof::solve_with_proof_in;
use nq_sat_api::{Instance, Settings, SolveOptions, solve};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::board::Board;
use crate::error::Result;
use crate::formula::Formula;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::values::{Int, given};
use crate::{read, work};

#[pymethods]
impl Puzzle {
    /// A verified solution, or None if there is none.
    ///
    /// `engine` is one of ENGINES, and `amo` one of ENCODINGS. `solver` is the command of an outside SAT
    /// solver. `seed` varies the solution, and `first` asks for the lexicographically first. `steps` is
    /// the budget of a local search, `set` tunes it, as in {"restarts": 0}, and `start` is its first board:
    /// the column of each row, a Board, a Puzzle with those queens, or a file. If there is no solution,
    /// the directory `proof` gets formula.cnf and proof.drat, or with proof_format="lrat" proof.lrat. They replace
    /// an earlier proof there, and no other file.
    ///
    /// After `timeout` seconds it raises Stopped, a TimeoutError. So does a budget that runs out.
    #[pyo3(signature = (*, engine=None, seed=None, timeout=None, first=false, proof=None, proof_format=None, amo=None, card=None, solver=None, steps=None, start=None, set=None, threads=None))]
    fn solve(
        this: &Bound<Self>,
        engine: Option<&str>,
        seed: Option<Int>,
        timeout: Option<f64>,
        first: bool,
        proof: Option<PathBuf>,
        proof_format: Option<&str>,
        amo: Option<&str>,
        card: Option<&str>,
        solver: Option<&str>,
        steps: Option<Int>,
        start: Option<&Bound<PyAny>>,
        set: Option<&Bound<PyMapping>>,
        threads: Option<Int>,
    ) -> Result<Option<Board>> {
        let mut settings =
            Method { engine, proof_format, amo, card, solver, seed, steps, set, threads, timeout }
                .settings()?;
        settings.start = given(start, |start| read::start(start, &this.get().inner))?;
        solved(this, this.get().inner.clone(), first, proof, settings)
    }
}

#[pymethods]
impl Formula {
    /// The verified board of a model of the clauses as they are now, or None if they have no model.
    ///
    /// A model that is not a solution raises ValueError. `engine` is "sat", "dpll" or "cdcl", and the other
    /// keywords are those of Puzzle.solve.
    #[pyo3(signature = (*, engine=None, seed=None, timeout=None, proof=None, proof_format=None, solver=None, threads=None))]
    fn solve(
        &self,
        py: Python,
        engine: Option<&str>,
        seed: Option<Int>,
        timeout: Option<f64>,
        proof: Option<PathBuf>,
        proof_format: Option<&str>,
        solver: Option<&str>,
        threads: Option<Int>,
    ) -> Result<Option<Board>> {
        let method =
            Method { engine, proof_format, solver, seed, threads, timeout, ..Method::default() };
        let settings = method.settings()?;
        let own = Arc::new(self.to_solve(py, settings.clone())?);
        solved(self.puzzle.bind(py), own, false, proof, settings)
    }
}

fn solved(
    puzzle: &Bound<Puzzle>,
    instance: Arc<dyn Instance>,
    first: bool,
    proof: Option<PathBuf>,
    settings: Settings,
) -> Result<Option<Board>> {
    let monitor = Some(settings.monitor.clone());
    let options = SolveOptions { first };
    check_solve(options, proof.is_some(), &settings)?;
    let files = puzzle.get().files()?;
    let board = work::run(puzzle.py(), settings, move |settings| match proof {
        None => Ok(solve(&*instance, options, settings)?),
        Some(directory) => {
            Ok(solve_with_proof_in(&directory, &files, &*instance, options, settings)?)
        }
    })?;
    Ok(board.map(|board| Board { monitor, ..Board::of(puzzle, board) }))
}
