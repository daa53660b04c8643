//! Conflict-driven clause learning (Marques-Silva and Sakallah, 1996), with Chaff's first-UIP clauses
//! and its choice of variables (Moskewicz and others, 2001). It restarts, but forgets no clause.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use nq_sat_encode::{Lit, Var};

use crate::textbook::SolverStep::Learn;
use crate::textbook::{Flow, Solver, SolverWatcher};

/// What is left of a variable's activity after each conflict.
const DECAY: f64 = 0.95;

/// So many conflicts come before the first restart, and half as many again before each next one.
const FIRST_RUN: u64 = 50;

/// Finds every board that the formula allows. After each it adds the watcher's clause against it.
pub fn cdcl(mut solver: Solver, watcher: &mut impl SolverWatcher) -> Flow {
    let mut activity = vec![0.0; solver.variables()];
    let (mut conflicts, mut run) = (0, FIRST_RUN);
    loop {
        if let Some(conflict) = solver.propagate(watcher)? {
            let Some((learned, level)) = analyse(&solver, conflict) else {
                return Continue(());
            };
            activity.iter_mut().for_each(|score| *score *= DECAY);
            learned.iter().for_each(|literal| activity[literal.index()] += 1.0);
            let number = solver.add(learned);
            watcher.step(Learn(solver.numbered(number)))?;
            solver.backjump(level, watcher)?;
            conflicts += 1;
        } else if conflicts >= run && solver.level > 0 {
            // The first guesses were made before anything had been learned.
            solver.backjump(0, watcher)?;
            (conflicts, run) = (0, run + run / 2);
        } else if let Some(variable) = most_active(&solver, &activity) {
            solver.decide(solver.first_guess(variable), watcher)?;
        } else {
            let queens = solver.queens();
            watcher.solution(&queens)?;
            solver.add(watcher.blocking_clause(&queens));
        }
    }
}

/// The variable without a value that recent conflicts had most, and of several the first.
fn most_active(solver: &Solver, activity: &[f64]) -> Option<Var> {
    solver.unassigned().min_by(|a, b| activity[b.index()].total_cmp(&activity[a.index()]))
}

/// The clause to learn, and the level at which it will force its first literal. `None` means that
/// the conflict rests on no decision.
///
/// It starts from the false clause, and puts in place of the newest literal the others of the clause
/// that forced it. That is a step of resolution. It ends when one literal of the highest level is
/// left: the first unique implication point.
fn analyse(solver: &Solver, conflict: usize) -> Option<(Vec<Lit>, usize)> {
    let level = |literal: &Lit| solver.assignment(literal.var()).map_or(0, |made| made.level);
    // What is false at level 0 is false for good, and can be left out.
    let literals = |number| solver.numbered(number).literals.iter().filter(|each| level(each) > 0);

    let mut clause: BTreeSet<Lit> = literals(conflict).copied().collect();
    let highest = clause.iter().map(level).max()?;
    for &newest in solver.trail.iter().rev() {
        if !clause.remove(&!newest) {
            continue;
        }
        let back = clause.iter().map(level).max().unwrap_or(0);
        if back < highest {
            return Some(([!newest].into_iter().chain(clause).collect(), back));
        }
        let reason = solver.assignment(newest.var()).and_then(|made| made.reason);
        let reason = reason.expect("a decision is the oldest literal of its level");
        clause.extend(literals(reason).filter(|&&other| other != newest));
    }
    unreachable!("the negation of every literal of the clause is on the trail")
}
