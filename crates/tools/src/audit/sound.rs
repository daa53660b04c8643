//! Looks for a model that is not a solution.
//!
//! Propagation proves most rules on most lines, and a solver gets the rest. A correct formula may
//! leave out a rule that follows from the others by counting, and proving that rule is the pigeonhole
//! problem. So all rules are tried in turn, with a budget that grows, until one is broken or those
//! that are proved imply the rest.

use nq_sat_board::{Direction, Puzzle, Square, Stopped};
use nq_sat_encode::{ClauseSink, Lit};
use nq_sat_rules::Shape;
use nq_sat_run::{Effort, Error, Varisat};

use super::loaded::load;
use super::propagator::Propagator;
use super::subject::Line;
use super::{FalseBoard, IgnoredClue, Rule, Subject};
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

/// For each of the rules, the lines on which it is not proved, with their numbers.
type Doubts = [Vec<(usize, Line)>; 6];

/// Assumptions that have a model only if a rule can be broken on the line of that number.
type Question = (usize, Vec<Lit>);

fn are_enough(is_proved: impl Fn(usize) -> bool) -> bool {
    let holds = |rule: &Rule| RULES.iter().position(|it| it == rule).is_some_and(&is_proved);
    ENOUGH.iter().any(|rules| rules.iter().all(holds))
}

fn doubts(subject: &Subject, propagator: &mut Propagator) -> Result<Doubts> {
    let lines = Direction::ALL.map(|direction| subject.lines(direction));
    let mut may_share = lines.each_ref().map(|lines| vec![false; lines.len()]);
    for (queen, square) in subject.queens() {
        subject.settings.stop.check()?;
        if propagator.assume(&[queen]) {
            for direction in Direction::ALL {
                let (way, number) = (direction as usize, square.line(direction, subject.n()));
                let is_closed = |&other: &Lit| other == queen || propagator.implies(!other);
                may_share[way][number] |= !lines[way][number].iter().all(is_closed);
            }
        }
    }
    Ok(RULES.map(|rule| {
        let (AtMostOne(direction) | AtLeastOne(direction)) = rule;
        let is_in_doubt = |(number, line): &(usize, &Line)| match rule {
            AtMostOne(_) => may_share[direction as usize][*number],
            AtLeastOne(_) => propagator.assume(&none_of(line)),
        };
        let lines = lines[direction as usize].iter().enumerate().filter(is_in_doubt);
        lines.map(|(number, line)| (number, line.clone())).collect()
    }))
}

fn none_of(line: &[Lit]) -> Vec<Lit> {
    line.iter().map(|&queen| !queen).collect()
}

/// The formula, and the questions for each rule. All variables exist before the first call.
fn ask(
    subject: &Subject,
    doubts: &Doubts,
    budget: u64,
) -> Result<(Varisat<'static>, Vec<Vec<Question>>)> {
    let stop = &subject.settings.stop;
    let mut solver = load(subject.variables, subject.clauses(), stop, Effort::Budget(budget))?;
    let mut questions = Vec::new();
    for (rule, lines) in RULES.into_iter().zip(doubts) {
        let mut asked = Vec::new();
        for (number, line) in lines {
            stop.check()?;
            if let AtLeastOne(_) = rule {
                asked.push((*number, none_of(line)));
                continue;
            }
            // `earlier` can be true only if a square before this one has a queen.
            let mut earlier = line[0];
            for &queen in &line[1..] {
                asked.push((*number, vec![queen, earlier]));
                let next = solver.new_variable();
                solver.clause(&[!next, queen, earlier]);
                earlier = next;
            }
        }
        questions.push(asked);
    }
    Ok((solver, questions))
}

pub(super) fn false_board(
    subject: &Subject,
    propagator: &mut Propagator,
) -> Result<Option<FalseBoard>> {
    let doubts = doubts(subject, propagator)?;
    if are_enough(|rule| doubts[rule].is_empty()) {
        return Ok(None);
    }
    // A model is written to the proof too, which must not use up the budget.
    let mut budget = FIRST_BUDGET + 32 * (4 * subject.squares.len() + subject.variables) as u64;
    let (mut solver, mut questions) = ask(subject, &doubts, budget)?;
    let mut answered = [0; RULES.len()];
    loop {
        budget = budget.saturating_mul(4);
        for (i, rule) in RULES.into_iter().enumerate() {
            while let Some((line, assumptions)) = questions[i].get(answered[i]) {
                match solver.solve(assumptions) {
                    Ok(false) => answered[i] += 1,
                    Ok(true) => return Ok(Some(witness(subject, &solver, rule, *line))),
                    Err(Error::Stopped(Stopped::GaveUp)) => {
                        drop(solver);
                        (solver, questions) = ask(subject, &doubts, budget)?;
                        break;
                    }
                    Err(error) => return Err(error),
                }
            }
            if are_enough(|rule| answered[rule] == questions[rule].len()) {
                return Ok(None);
            }
        }
    }
}

fn board_of(subject: &Subject, solver: &Varisat) -> Puzzle {
    let queens = solver.true_variables().into_iter().filter_map(|it| subject.square(it.positive()));
    puzzle_of(subject.n(), queens.collect(), Vec::new())
}

fn witness(subject: &Subject, solver: &Varisat, rule: Rule, line: usize) -> FalseBoard {
    let (n, board) = (subject.n(), board_of(subject, solver));
    let on_line = |direction| move |square: &Square| square.line(direction, n) == line;
    let squares = match rule {
        AtMostOne(direction) => board.givens().iter().copied().filter(on_line(direction)).collect(),
        AtLeastOne(direction) => Shape::from(n).squares().filter(on_line(direction)).collect(),
    };
    FalseBoard { board, rule, squares }
}

/// A model that lacks a given, or has a queen on a blocked square.
pub(super) fn ignored_clue(
    subject: &Subject,
    propagator: &mut Propagator,
) -> Result<Option<IgnoredClue>> {
    let (puzzle, stop) = (subject.puzzle, &subject.settings.stop);
    let givens = puzzle.givens().iter().map(|&square| (square, true));
    let mut solver = None;
    for (square, is_given) in givens.chain(puzzle.blocked().iter().map(|&square| (square, false))) {
        // A square without a variable is empty in every model.
        let against = subject.queen_on(square).map(|queen| queen ^ is_given);
        if (against.is_none() && !is_given) || !propagator.assume(against.as_slice()) {
            continue;
        }
        let solver = match &mut solver {
            Some(solver) => solver,
            none => {
                none.insert(load(subject.variables, subject.clauses(), stop, Effort::UntilStopped)?)
            }
        };
        if solver.solve(against.as_slice())? {
            return Ok(Some(IgnoredClue { board: board_of(subject, solver), square, is_given }));
        }
    }
    Ok(None)
}

/// Whether a short search refutes the whole formula.
pub(super) fn has_no_model(subject: &Subject) -> Result<bool> {
    let effort = Effort::Budget(16 * FIRST_BUDGET);
    match load(subject.variables, subject.clauses(), &subject.settings.stop, effort)?.solve(&[]) {
        Err(Error::Stopped(Stopped::GaveUp)) => Ok(false),
        answer => Ok(!answer?),
    }
}
