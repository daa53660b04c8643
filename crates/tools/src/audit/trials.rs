//! Tries solutions on the formula: all of them on a small board, and a sample on a large one.

use std::ops::ControlFlow;

use nq_sat_board::Solution;
use nq_sat_encode::{ClauseSink, Lit};
use nq_sat_run::{Effort, Engine, enumerate};

use super::Subject;
use super::loaded::Loaded;
use crate::ask::Result;
use crate::random::Random;

/// The 14,200 solutions of this board take about a second.
const ALL_UP_TO: u32 = 12;

/// The size of a sample, and how many boards are asked for a second model.
const SAMPLE: usize = 100;

pub(super) struct Trials {
    pub(super) lost: Option<Solution>,
    pub(super) tried_all: bool,
    pub(super) has_spare_models: bool,
}

fn solutions(subject: &Subject) -> Result<Vec<Solution>> {
    let mut settings = subject.settings.clone();
    if subject.empty.n() > ALL_UP_TO {
        let mut random = Random::new(0);
        return (0..SAMPLE).map(|_| random.solution(subject.empty, &settings)).collect();
    }
    (settings.engine, settings.amo, settings.solver) = (Some(Engine::Search), None, None);
    settings.needs.clear();
    let mut all = Vec::new();
    let count = enumerate(subject.empty, false, &settings, &mut |solution| {
        all.push(solution.clone());
        ControlFlow::Continue(())
    })?;
    count.exact()?;
    all.sort_unstable();
    Ok(all)
}

pub(super) fn try_solutions(subject: &Subject) -> Result<Trials> {
    let mut loaded = Loaded::new(subject.clauses(), &subject.settings.stop, Effort::UntilStopped)?;
    let squares = loaded.literals(subject.squares().map(|(literal, _)| literal));
    let mut everything: Vec<Lit> = loaded.variables.values().copied().collect();
    everything.sort_unstable();
    let has_unused_variables = subject.cnf.variables() > everything.len();
    let mut trials =
        Trials { lost: None, tried_all: subject.empty.n() <= ALL_UP_TO, has_spare_models: false };
    let mut asked = Vec::new();
    for solution in solutions(subject)? {
        if asked.contains(&solution) {
            continue;
        }
        // Queens first: they imply most of the rest.
        let mut board: Vec<_> = squares
            .iter()
            .zip(subject.squares())
            .map(|(&literal, (_, square))| literal ^ !solution.contains(square))
            .collect();
        board.sort_by_key(|literal| literal.is_negative());
        if !loaded.solver.solve(&board)? {
            trials.lost = Some(solution);
            break;
        }
        trials.has_spare_models |= has_unused_variables;
        if !trials.has_spare_models && subject.helpers > 0 && asked.len() < SAMPLE {
            let holds = loaded.model();
            loaded.solver.clause(
                &everything.iter().map(|&literal| literal ^ holds(literal)).collect::<Vec<_>>(),
            );
            trials.has_spare_models = loaded.solver.solve(&board)?;
            asked.push(solution);
        }
    }
    Ok(trials)
}
