//! Davis, Logemann and Loveland (1962): propagate, guess the first variable without a value, and after
//! a conflict reverse the latest guess that has not been reversed yet.

use std::ops::ControlFlow::Continue;

use nq_sat_encode::Lit;

use crate::textbook::{Flow, Solver, SolverWatcher};

/// The other side of a decision, and the level from which to try it.
struct Untried {
    literal: Lit,
    level: usize,
}

/// Finds every board that the formula allows, each once.
pub fn dpll(mut solver: Solver, watcher: &mut impl SolverWatcher) -> Flow {
    let mut untried: Vec<Untried> = Vec::new();
    loop {
        let conflict = solver.propagate(watcher)?;
        if conflict.is_none() {
            let next = solver.unassigned().next();
            if let Some(variable) = next {
                let literal = solver.first_guess(variable);
                untried.push(Untried { literal: !literal, level: solver.level });
                solver.decide(literal, watcher)?;
                continue;
            }
            watcher.solution(&solver.queens())?;
            // Other values of the helpers would only give the same board again.
            untried.retain(|other| solver.is_square(other.literal.var()));
        }
        let Some(Untried { literal, level }) = untried.pop() else {
            return Continue(());
        };
        solver.backjump(level, watcher)?;
        solver.decide(literal, watcher)?;
    }
}
