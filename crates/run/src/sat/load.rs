//! Starts the solver of the settings, and gives it a formula.

use nq_sat_board::Stop;
use nq_sat_encode::Formula;

use crate::sat::backend::Backend;
use crate::sat::outside::Outside;
use crate::sat::shuffled::Shuffled;
use crate::{Effort, Result, Settings, Varisat};

/// The solver of the settings with the formula in it. varisat is tuned to find a board.
pub(super) fn loaded_solver(
    formula: &Formula,
    settings: &Settings,
    stop: &Stop,
) -> Result<Box<dyn Backend>> {
    // MapleSAT crashes on a formula without variables.
    if settings.solver.is_some() && formula.size().variables > 0 {
        return untuned(formula, settings, stop);
    }
    Ok(Box::new(Varisat::tuned(formula, stop, Effort::of(settings), settings.random())?))
}

/// The solver of the settings with the clauses in it and nothing else. A seed shuffles them.
pub(crate) fn untuned(
    formula: &Formula,
    settings: &Settings,
    stop: &Stop,
) -> Result<Box<dyn Backend>> {
    let mut solver: Box<dyn Backend> = match &settings.solver {
        Some(command) => Box::new(Outside::new(command, formula, stop, &settings.monitor)?),
        None => Box::new(Varisat::new(formula.size(), stop, Effort::of(settings))?),
    };
    if let Some(random) = settings.random() {
        return Ok(Box::new(Shuffled::load(formula, solver, random, stop)?));
    }
    formula.emit(&mut *solver)?;
    Ok(solver)
}
