//! Where each clause of a trace comes from.

use std::collections::HashMap;
use std::io;

use nq_sat_board::Square;
use nq_sat_board::{Constraint, Puzzle};
use nq_sat_encode::{ClauseList, ClauseSink, Formula, Lit, Quota, Remark, Subject};
use nq_sat_engines::textbook::Clause;

use super::names::Names;

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Rule(Subject, Quota),
    /// It stands on this line of someone's own formula, and is none of the usual rules.
    Line(usize),
    /// The so-manyth that was learned.
    Learned(usize),
    /// It forbids the so-manyth solution.
    Blocking(usize),
}

#[derive(Default)]
pub(super) struct Origins<'a> {
    /// The origin of each run of clauses, with the number of its first.
    runs: Vec<(usize, Origin)>,
    pub(super) own: Option<Own<'a>>,
    pub(super) variables: usize,
    pub(super) clauses: usize,
}

/// Someone's own clauses do not say which rules they state, but the usual ones can be recognised.
pub(super) struct Own<'a> {
    clauses: &'a ClauseList,
    rules: Vec<Constraint>,
    rules_of: HashMap<Square, Vec<usize>>,
}

impl<'a> Origins<'a> {
    pub(super) fn new(formula: &'a Formula, puzzle: &Puzzle) -> io::Result<Self> {
        let own = formula.list().map(|clauses| Own::new(clauses, puzzle));
        let mut origins = Self { own, ..Self::default() };
        formula.emit(&mut origins)?;
        Ok(origins)
    }

    pub(super) fn add_one(&mut self, origin: Origin) {
        self.runs.push((self.clauses, origin));
        self.clauses += 1;
    }

    pub(super) fn of(&self, clause: Clause, names: &Names) -> Origin {
        match &self.own {
            Some(own) if clause.number < own.clauses.len() => {
                let line = Origin::Line(own.clauses.line(clause.number));
                own.recognised(clause.literals, names).unwrap_or(line)
            }
            _ => self.runs[self.runs.partition_point(|&(first, _)| first <= clause.number) - 1].1,
        }
    }
}

impl<'a> Own<'a> {
    fn new(clauses: &'a ClauseList, puzzle: &Puzzle) -> Self {
        // A classic board may be past the limit of constraints.
        let is_small = puzzle.rules().check_size(puzzle.shape()).is_ok();
        let rules = if is_small { Constraint::of(puzzle) } else { Vec::new() };
        let mut rules_of = HashMap::<_, Vec<_>>::new();
        for (place, rule) in rules.iter().enumerate() {
            rule.squares.iter().for_each(|&square| rules_of.entry(square).or_default().push(place));
        }
        Self { clauses, rules, rules_of }
    }

    fn recognised(&self, clause: &[Lit], names: &Names) -> Option<Origin> {
        let is_positive = clause.first()?.is_positive();
        let square = |it: &Lit| names.square_of(*it).filter(|_| it.is_positive() == is_positive);
        let squares = clause.iter().map(square).collect::<Option<Vec<_>>>()?;
        let places = self.rules_of.get(&squares[0]).into_iter().flatten();
        let mut rules = (places.map(|&place| &self.rules[place]))
            .filter(|rule| squares.iter().all(|square| rule.squares.contains(square)));
        let puzzle = names.puzzle;
        let (subject, quota) = match (&squares[..], is_positive) {
            ([only], true) if puzzle.givens().contains(only) => (Subject::Givens, Quota::Each),
            ([only], false) if puzzle.blocked().contains(only) => {
                (Subject::Blocked, Quota::AtMost(0))
            }
            ([only], false) if puzzle.pawns().contains(only) => (Subject::Pawns, Quota::AtMost(0)),
            ([_, _], false) => {
                (Subject::Rule(rules.find(|rule| rule.most == Some(1))?.label), Quota::AtMost(1))
            }
            (_, true) => {
                let is_whole = |rule: &&Constraint| {
                    let numbered = rule.squares.iter().filter_map(|&it| names.queen_on(it));
                    rule.least == 1 && numbered.count() == squares.len()
                };
                (Subject::Rule(rules.find(is_whole)?.label), Quota::AtLeast(1))
            }
            _ => return None,
        };
        Some(Origin::Rule(subject, quota))
    }
}

impl ClauseSink for Origins<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, _: &[Lit]) {
        self.clauses += 1;
    }

    fn status(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn rule(&mut self, rule: Remark) {
        self.runs.push((self.clauses, Origin::Rule(rule.subject, rule.quota)));
    }
}
