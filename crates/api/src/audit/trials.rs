//! Tries solutions on the formula: all of them on a small board, and a sample on a large one.

use std::ops::ControlFlow;

use nq_sat_board::{Solution, Square};
use nq_sat_encode::Lit;
use nq_sat_run::{Count, Engine, Propagator, Result, enumerate};

use super::loaded::Oracle;
use super::subject::Subject;
use crate::generate::random::Random;

/// The empty board of so many rows has 14,200 solutions, and one of two more rows 45,752 classes.
const ALL_UP_TO: u32 = 12;

/// Under other rules the size of a board says little about the number of its solutions.
pub(super) const MOST_TRIED: usize = 200_000;

/// The size of a sample, and how many boards are asked for a second model.
pub(super) const SAMPLE: usize = 100;

/// So many helpers that a board leaves open are tried both ways.
const MOST_FLIPS: usize = 4;

pub(super) struct Trials {
    pub(super) lost: Option<Solution>,
    pub(super) tried_all: bool,
    pub(super) has_spare_models: bool,
}

/// Whether listing the solutions is the first thing to try.
pub(super) fn is_small(subject: &Subject) -> bool {
    let rows = subject.puzzle.classic().map_or(subject.n(), |puzzle| puzzle.open_rows());
    rows <= ALL_UP_TO + 2 * u32::from(subject.is_fundamental)
}

/// At most so many solutions, and whether there are no others.
fn solutions(subject: &Subject, most: usize) -> Result<(Vec<Solution>, bool)> {
    let mut settings = subject.settings.clone();
    match subject.puzzle.classic() {
        Some(_) if is_small(subject) => {
            (settings.engine, settings.amo, settings.solver) = (Some(Engine::Search), None, None);
            settings.needs.clear();
        }
        Some(puzzle) if puzzle.is_empty() => {
            let mut random = Random::new(0);
            let sample = (0..most).map(|_| random.solution(puzzle.n(), &settings));
            return Ok((sample.collect::<Result<_>>()?, false));
        }
        _ => {}
    }
    let mut found = Vec::new();
    let count = enumerate(subject.puzzle, subject.is_fundamental, &settings, &mut |board| {
        found.push(board.clone());
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    if found.len() < most {
        count.exact()?;
    }
    found.sort_unstable();
    Ok((found, matches!(count, Count::Exact(_))))
}

/// The boards of which the formula must allow one, for the sake of this solution. Each is sorted.
fn stand_ins(subject: &Subject, solution: &Solution) -> Vec<Vec<Square>> {
    let queens: Vec<_> = solution.queens().collect();
    if !subject.is_fundamental {
        vec![queens]
    } else if subject.puzzle.is_classic() {
        subject.images().of_queens(&queens)
    } else {
        subject.images().class_of(&queens)
    }
}

/// The literals of the solution, or of a board that may stand for it, if the formula allows those.
pub(super) fn kept<'a>(
    subject: &Subject,
    oracle: &mut Oracle<'a, impl Iterator<Item = &'a [Lit]> + Clone>,
    solution: &Solution,
) -> Result<Option<Vec<Lit>>> {
    for queens in stand_ins(subject, solution) {
        let board = subject.queens().map(|(queen, it)| queen ^ queens.binary_search(&it).is_err());
        let mut board: Vec<_> = board.collect();
        // Queens first: they imply most of the rest.
        board.sort_by_key(|literal| literal.is_negative());
        let has_variables = board.partition_point(|it| it.is_positive()) == queens.len();
        if has_variables && oracle.allows(&board)? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

pub(super) fn try_solutions<'a>(
    subject: &Subject,
    oracle: &mut Oracle<'a, impl Iterator<Item = &'a [Lit]> + Clone>,
    most: usize,
) -> Result<Trials> {
    let (solutions, tried_all) = solutions(subject, most)?;
    let mut trials = Trials { lost: None, tried_all, has_spare_models: false };
    for (tried, solution) in solutions.into_iter().enumerate() {
        let Some(board) = kept(subject, oracle, &solution)? else {
            trials.lost = Some(solution);
            break;
        };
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
