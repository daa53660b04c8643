//! What every format calls a solver and a verdict.

use nq_sat_api::{Outcome, Trial};

use crate::message::inert;

pub(super) fn solver_name(trial: &Trial) -> String {
    trial.solver.map_or("varisat".into(), |solver| inert(&solver.to_string()))
}

pub(super) fn verdict(trial: &Trial) -> &'static str {
    match trial.timing.outcome {
        Outcome::Sat(_) => "sat",
        Outcome::Unsat => "unsat",
        Outcome::Unknown(_) => "unknown",
    }
}
