//! The loop of solving and blocking, under any rules.

use std::ops::ControlFlow;

use nq_sat_encode::{Formula, Numbering};
use nq_sat_rules::Plain;

use super::backend::Backend;
use super::find::{queens, tuned};
use super::proof::refute;
use super::varisat::{Pace, Varisat};
use crate::method::{Class, Completion, General, Task};
use crate::threads::Emit;
use crate::{Result, Settings};

pub(crate) const GENERAL: General =
    General { solve, classes: Some(classes), count: None, prove_no_other: Some(refute) };

pub(crate) fn solve(task: &Task, settings: &Settings) -> Result<Completion> {
    let mut found = None;
    classes(task, settings, &mut |class| {
        found = class.into_iter().next();
        ControlFlow::Break(())
    })?;
    Ok(found)
}

fn classes(task: &Task, settings: &Settings, emit: Emit<Class>) -> Result<()> {
    if task.system.open.is_empty() {
        // MapleSAT crashes on a formula without variables.
        let _ = task.system.constraints.is_empty().then(|| emit(vec![Vec::new()]));
        return Ok(());
    }
    let formula = Formula::of_system(&task.system, settings.amo, settings.card)?;
    let mut backend = tuned(&formula, settings, &settings.stop)?;
    solve_and_block(task, formula.numbering(), &mut *backend, settings, emit)
}

/// Like [`classes`], on a varisat that tells `pace` of its work.
pub(crate) fn paced(task: &Task, settings: &Settings, pace: Pace, emit: Emit<Class>) -> Result<()> {
    let formula = Formula::of_system(&task.system, None, None)?;
    let mut solver = Varisat::paced(&formula, &settings.stop, pace)?;
    solve_and_block(task, formula.numbering(), &mut solver, settings, emit)
}

/// A clause that names only the queens blocks just one board, since all have equally many.
fn solve_and_block(
    task: &Task,
    numbering: &Numbering,
    backend: &mut dyn Backend,
    settings: &Settings,
    emit: Emit<Class>,
) -> Result<()> {
    loop {
        settings.monitor.add("solver calls", 1);
        let Some(model) = backend.model()? else { return Ok(()) };
        let (queens, setup) = (queens(numbering, &model), task.variant.setup());
        if settings.solver.is_some()
            && let Err(breach) = task.variant.verify([&queens[..], &setup.givens].concat())
        {
            let breach = breach.describe(&Plain(setup.regions.as_ref()));
            return Err(backend.blame(format!("gave a model that is not a solution: {breach}")));
        }
        let class = task.images.class_of(&queens);
        let clauses: Vec<_> =
            class.iter().map(|image| numbering.blocking_clause(image.iter().copied())).collect();
        if emit(class).is_break() || queens.is_empty() {
            return Ok(());
        }
        clauses.iter().for_each(|clause| backend.clause(clause));
        settings.monitor.add("blocking clauses", clauses.len() as u64);
        backend.status()?;
    }
}
