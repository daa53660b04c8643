//! Tries solutions on the formula: all of them on a small board, and a sample on a large one.

use std::ops::ControlFlow;

use nq_sat_board::Solution;
use nq_sat_encode::Lit;
use nq_sat_run::problem::enumerate;
use nq_sat_run::{Count, Engine};

use super::Subject;
use super::loaded::Oracle;
use super::propagator::Propagator;
use crate::ask::Result;
use crate::random::Random;

/// The empty board of so many rows has 14,200 solutions.
pub(super) const ALL_UP_TO: u32 = 12;

/// The size of a sample, and how many boards are asked for a second model.
pub(super) const SAMPLE: usize = 100;

/// So many helpers that a board leaves open are tried both ways.
const MOST_FLIPS: usize = 4;

pub(super) struct Trials {
    pub(super) lost: Option<Solution>,
    pub(super) tried_all: bool,
    pub(super) has_spare_models: bool,
}

/// At most so many solutions, and whether there are no others.
fn solutions(subject: &Subject, most: usize) -> Result<(Vec<Solution>, bool)> {
    let (puzzle, mut settings) = (subject.puzzle, subject.settings.clone());
    if puzzle.open_rows() <= ALL_UP_TO {
        (settings.engine, settings.amo, settings.solver) = (Some(Engine::Search), None, None);
        settings.needs.clear();
    } else if puzzle.givens().is_empty() && puzzle.blocked().is_empty() {
        let mut random = Random::new(0);
        let sample = (0..most).map(|_| random.solution(puzzle, &settings));
        return Ok((sample.collect::<Result<_>>()?, false));
    }
    let mut found = Vec::new();
    let count = enumerate(&puzzle.clone().into(), false, &settings, &mut |board| {
        found.extend(board.classic().cloned());
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    if found.len() < most {
        count.exact()?;
    }
    found.sort_unstable();
    Ok((found, matches!(count, Count::Exact(_))))
}

/// Every queen of these solutions must have a variable.
pub(super) fn try_solutions<'a>(
    subject: &Subject,
    oracle: &mut Oracle<'a, impl Iterator<Item = &'a [Lit]> + Clone>,
    most: usize,
) -> Result<Trials> {
    let (solutions, tried_all) = solutions(subject, most)?;
    let mut trials = Trials { lost: None, tried_all, has_spare_models: false };
    for (tried, solution) in solutions.into_iter().enumerate() {
        let board = subject.queens().map(|(queen, square)| queen ^ !solution.contains(square));
        let mut board: Vec<_> = board.collect();
        // Queens first: they imply most of the rest.
        board.sort_by_key(|literal| literal.is_negative());
        if !oracle.allows(&board)? {
            trials.lost = Some(solution);
            break;
        }
        trials.has_spare_models = trials.has_spare_models
            || subject.has_idle_variables
            || (tried < SAMPLE && has_two_models(&mut oracle.propagator, &board));
    }
    Ok(trials)
}

fn has_two_models(propagator: &mut Propagator, board: &[Lit]) -> bool {
    propagator.assume(board);
    let open: Vec<_> = propagator.open_variables().take(MOST_FLIPS).collect();
    let mut has_model =
        |helper| propagator.assume(&[board, &[helper]].concat()) && propagator.completes();
    open.into_iter().any(|helper| has_model(helper.positive()) && has_model(helper.negative()))
}
