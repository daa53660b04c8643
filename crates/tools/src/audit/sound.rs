//! Looks for a model that is not a solution.
//!
//! A correct formula may leave out a rule that follows from the others by counting, and proving
//! that rule is the pigeonhole problem. So all rules are tried in turn, with a budget that grows,
//! until one is broken or those that are proved imply the rest.

use nq_sat_board::{Direction, Square, Stopped};
use nq_sat_encode::{ClauseSink, Lit};
use nq_sat_run::{Effort, Error};

use super::loaded::Loaded;
use super::{FalseBoard, Rule, Subject};
use crate::ask::{Result, puzzle_of};

const FIRST_BUDGET: u64 = 1 << 16;

use Direction::{Column, Falling, Rising, Row};
use Rule::{AtLeastOne, AtMostOne};

const RULES: [Rule; 6] = [
    AtMostOne(Row),
    AtMostOne(Column),
    AtMostOne(Falling),
    AtMostOne(Rising),
    AtLeastOne(Row),
    AtLeastOne(Column),
];

/// n queens or more in the rows and n or fewer in the columns are one in each, and the reverse.
const ENOUGH: [[Rule; 4]; 2] = [
    [AtMostOne(Falling), AtMostOne(Rising), AtLeastOne(Row), AtMostOne(Column)],
    [AtMostOne(Falling), AtMostOne(Rising), AtLeastOne(Column), AtMostOne(Row)],
];

/// Assumptions that have a model only if a rule can be broken on the line of that number.
type Question = (usize, Vec<Lit>);

/// The formula, and the questions for each rule. All variables exist before the first call.
fn load(subject: &Subject, budget: u64) -> Result<(Loaded, Vec<Vec<Question>>)> {
    let mut loaded =
        Loaded::new(subject.clauses(), &subject.settings.stop, Effort::Budget(budget))?;
    let mut questions = Vec::new();
    for rule in RULES {
        let (AtMostOne(direction) | AtLeastOne(direction)) = rule;
        let mut asked = Vec::new();
        for (number, line) in subject.numbering.lines(direction).enumerate() {
            subject.settings.stop.check()?;
            let line = loaded.literals(line);
            if rule == AtLeastOne(direction) {
                asked.push((number, line.iter().map(|&queen| !queen).collect()));
                continue;
            }
            // `earlier` can be true only if a square before this one has a queen.
            let mut earlier = line[0];
            for &queen in &line[1..] {
                asked.push((number, vec![queen, earlier]));
                let next = loaded.solver.new_variable();
                loaded.solver.clause(&[!next, queen, earlier]);
                earlier = next;
            }
        }
        questions.push(asked);
    }
    Ok((loaded, questions))
}

pub(super) fn false_board(subject: &Subject) -> Result<Option<FalseBoard>> {
    // A model is written to the proof too, which must not use up the budget.
    let mut budget = FIRST_BUDGET + 32 * (5 * subject.numbering.squares() + subject.helpers) as u64;
    let (mut loaded, mut questions) = load(subject, budget)?;
    let mut answered = [0; RULES.len()];
    let mut proved = Vec::new();
    loop {
        budget = budget.saturating_mul(4);
        for (i, rule) in RULES.into_iter().enumerate() {
            loop {
                let Some((line, assumptions)) = questions[i].get(answered[i]) else {
                    break proved.push(rule);
                };
                match loaded.solver.solve(assumptions) {
                    Ok(false) => answered[i] += 1,
                    Ok(true) => return Ok(Some(witness(subject, &loaded, rule, *line))),
                    Err(Error::Stopped(Stopped::GaveUp)) => {
                        drop(loaded);
                        break (loaded, questions) = load(subject, budget)?;
                    }
                    Err(error) => return Err(error),
                }
            }
            if ENOUGH.iter().any(|rules| rules.iter().all(|rule| proved.contains(rule))) {
                return Ok(None);
            }
        }
    }
}

fn witness(subject: &Subject, loaded: &Loaded, rule: Rule, line: usize) -> FalseBoard {
    let (n, holds) = (subject.empty.n(), loaded.model());
    let queens: Vec<_> = subject
        .squares()
        .filter(|(literal, _)| holds(loaded.variables[&literal.var()]))
        .map(|(_, square)| square)
        .collect();
    let on_line = |direction| move |square: &Square| square.line(direction, n) == line;
    let squares = match rule {
        AtMostOne(direction) => queens.iter().copied().filter(on_line(direction)).collect(),
        AtLeastOne(direction) => {
            subject.squares().map(|(_, square)| square).filter(on_line(direction)).collect()
        }
    };
    FalseBoard { board: puzzle_of(n, queens, Vec::new()), rule, squares }
}

/// Whether a short search refutes the whole formula.
pub(super) fn has_no_model(subject: &Subject) -> Result<bool> {
    let mut loaded =
        Loaded::new(subject.clauses(), &subject.settings.stop, Effort::Budget(16 * FIRST_BUDGET))?;
    match loaded.solver.solve(&[]) {
        Err(Error::Stopped(Stopped::GaveUp)) => Ok(false),
        answer => Ok(!answer?),
    }
}
