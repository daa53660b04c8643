//! Clauses in a solver, for what propagation leaves open.

use nq_sat_board::Stop;
use nq_sat_encode::{ClauseSink, Lit, Size};
use nq_sat_run::{Effort, Propagator, Result, Varisat};

pub(super) fn load<'a>(
    variables: usize,
    clauses: impl Iterator<Item = &'a [Lit]> + Clone,
    stop: &Stop,
    effort: Effort,
) -> Result<Varisat<'static>> {
    let size = Size { variables: variables as u64, clauses: clauses.clone().count() as u64 };
    let mut solver = Varisat::new(size, stop, effort)?;
    (0..variables).for_each(|_| _ = solver.new_variable());
    for (index, clause) in clauses.enumerate() {
        if index % 4_096 == 0 {
            stop.check()?;
        }
        solver.clause(clause);
    }
    Ok(solver)
}

/// Says whether some clauses have a model with given literals. It loads a solver only if it must.
pub(super) struct Oracle<'a, Clauses> {
    pub(super) propagator: Propagator,
    solver: Option<Varisat<'static>>,
    variables: usize,
    clauses: Clauses,
    stop: &'a Stop,
}

impl<'a, Clauses: Iterator<Item = &'a [Lit]> + Clone> Oracle<'a, Clauses> {
    pub(super) fn new(variables: usize, clauses: Clauses, stop: &'a Stop) -> Self {
        let propagator = Propagator::new(variables, clauses.clone());
        Self { propagator, solver: None, variables, clauses, stop }
    }

    pub(super) fn allows(&mut self, literals: &[Lit]) -> Result<bool> {
        self.stop.check()?;
        if !self.propagator.assume(literals) {
            return Ok(false);
        } else if self.propagator.completes() {
            return Ok(true);
        }
        let Self { solver, variables, clauses, stop, .. } = self;
        let solver = match solver {
            Some(solver) => solver,
            none => none.insert(load(*variables, clauses.clone(), stop, Effort::UntilStopped)?),
        };
        solver.solve(literals)
    }
}
