//! Decides completeness on boards with too many solutions to try each.
//!
//! Clauses that share no helper variable are independent once the board is known. A *part* is the
//! clauses that helpers connect. If it reads only the squares of one line, a solution shows it one
//! queen or none, which are few enough cases. A clause without helpers forbids one pattern. In
//! both cases an engine says whether any solution has a forbidden pattern.

use std::collections::{BTreeMap, HashMap};

use nq_sat_board::{Direction, Solution, Square};
use nq_sat_encode::{Lit, Var};
use nq_sat_run::Effort;

use super::Subject;
use super::loaded::Loaded;
use crate::ask::{Result, solution_with};

pub(super) enum Verdict {
    Complete,
    Loses(Solution),
    /// Some helpers connect squares of several lines.
    Undecided,
}

pub(super) fn check(subject: &Subject) -> Result<Verdict> {
    let is_helper = |literal: &&Lit| subject.square(**literal).is_none();
    let mut links = Links::default();
    for clause in subject.clauses() {
        let helpers = clause.iter().filter(is_helper);
        helpers.clone().zip(helpers.skip(1)).for_each(|(a, b)| links.join(a.var(), b.var()));
    }
    let mut parts = BTreeMap::<Var, Vec<&[Lit]>>::new();
    for clause in subject.clauses() {
        if let Some(helper) = clause.iter().find(is_helper) {
            parts.entry(links.root(helper.var())).or_default().push(clause);
        } else if let Some(solution) = solution_against(subject, clause)? {
            return Ok(Verdict::Loses(solution));
        }
    }
    let mut verdict = Verdict::Complete;
    for part in parts.values() {
        match check_part(subject, part)? {
            Verdict::Complete => {}
            Verdict::Undecided => verdict = Verdict::Undecided,
            loses => return Ok(loses),
        }
    }
    Ok(verdict)
}

/// A solution that makes every literal of a clause over squares false.
fn solution_against(subject: &Subject, clause: &[Lit]) -> Result<Option<Solution>> {
    let squares = |sign: bool| -> Vec<Square> {
        clause
            .iter()
            .filter(|literal| literal.is_positive() == sign)
            .filter_map(|&literal| subject.square(literal))
            .collect()
    };
    let queens = squares(false);
    // Most clauses are these, and need no engine.
    if matches!(queens[..], [a, b] if a != b && a.sees(b)) {
        return Ok(None);
    }
    solution_with(subject.empty.n(), queens, squares(true), subject.settings)
}

fn check_part(subject: &Subject, part: &[&[Lit]]) -> Result<Verdict> {
    let read = part
        .iter()
        .copied()
        .flatten()
        .filter_map(|&literal| Some((subject.square(literal)?, literal.var().positive())));
    let squares: BTreeMap<_, _> = read.collect();
    let is_one_line = |direction| {
        let mut lines = squares.keys().map(|square| square.line(direction, subject.empty.n()));
        lines.next().is_none_or(|first| lines.all(|line| line == first))
    };
    if !Direction::ALL.into_iter().any(is_one_line) {
        return Ok(Verdict::Undecided);
    }
    let mut loaded =
        Loaded::new(part.iter().copied(), &subject.settings.stop, Effort::UntilStopped)?;
    for queen in squares.values().map(Some).chain([None]) {
        let pattern: Vec<_> =
            squares.values().map(|literal| *literal ^ (Some(literal) != queen)).collect();
        let assumptions = loaded.literals(pattern.iter().copied());
        if !loaded.solver.solve(&assumptions)? {
            let forbids: Vec<_> = pattern.into_iter().map(|literal| !literal).collect();
            if let Some(solution) = solution_against(subject, &forbids)? {
                return Ok(Verdict::Loses(solution));
            }
        }
    }
    Ok(Verdict::Complete)
}

/// Union-find over helper variables.
#[derive(Default)]
struct Links(HashMap<Var, Var>);

impl Links {
    fn root(&mut self, mut variable: Var) -> Var {
        while let Some(&parent) = self.0.get(&variable) {
            let above = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(variable, above);
            variable = above;
        }
        variable
    }

    fn join(&mut self, a: Var, b: Var) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
    }
}
