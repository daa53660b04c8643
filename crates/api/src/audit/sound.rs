//! Looks for models that are not solutions.
//!
//! Propagation proves most rules on most lines, and a solver gets the rest. A correct formula may
//! leave out a rule that follows from the others by counting, and proving that rule is the pigeonhole
//! puzzle. So all rules are tried in turn, with a budget that grows, until each is broken, proved, or
//! implied by those that are proved.

use nq_sat_board::{Square, Stopped};
use nq_sat_encode::{Card, ClauseSink, Lit, Size};
use nq_sat_run::{Effort, Error, Propagator, Result, Varisat};

use super::doubts::{Doubt, none_of, with_implied};
use super::findings::{BrokenRule, Findings, IgnoredClue};
use super::groups::Group;
use super::loaded::load;
use super::subject::Subject;

const FIRST_BUDGET: u64 = 1 << 16;

/// One broken rule settles the verdict, so the others get only so many more rounds.
const ROUNDS_AFTER_A_FAULT: u32 = 2;

/// Assumptions that have a model only if a rule can be broken on that group.
type Question<'a> = (&'a Group, Vec<Lit>);

/// The formula, and the questions for each rule. All variables exist before the first call.
fn ask<'a>(
    subject: &Subject,
    doubts: &[Doubt<'a>],
    budget: u64,
) -> Result<(Varisat<'static>, Vec<Vec<Question<'a>>>)> {
    let stop = &subject.settings.stop;
    let mut solver = load(subject.variables, subject.clauses(), stop, Effort::Budget(budget))?;
    let mut questions = Vec::new();
    for doubt in doubts {
        let mut asked = Vec::new();
        for &(_, group) in &doubt.groups {
            stop.check()?;
            let ways = ways_to_break(group, doubt.is_upper, &mut solver)?;
            asked.extend(ways.into_iter().map(|assumptions| (group, assumptions)));
        }
        questions.push(asked);
    }
    Ok((solver, questions))
}

fn ways_to_break(group: &Group, is_upper: bool, solver: &mut Varisat) -> Result<Vec<Vec<Lit>>> {
    let queens = &group.queens;
    let mut at_least = |count: u32| -> Result<Option<Lit>> {
        let helpers = queens.len() as u64 * u64::from(count).min(queens.len() as u64);
        Varisat::check_memory(Size { variables: helpers, clauses: 4 * helpers })?;
        let counts = Card::SEQUENTIAL.count(queens, count as usize, solver);
        Ok(counts.get(count as usize - 1).copied())
    };
    Ok(match (group.most.filter(|_| is_upper), group.least) {
        (Some(1), _) => {
            // `earlier` can be true only if a square before this one has a queen.
            let (mut ways, mut earlier) = (Vec::new(), queens[0]);
            for &queen in &queens[1..] {
                ways.push(vec![queen, earlier]);
                let next = solver.new_variable();
                solver.clause(&[!next, queen, earlier]);
                earlier = next;
            }
            ways
        }
        (Some(most), _) => at_least(most + 1)?.map(|too_many| vec![too_many]).into_iter().collect(),
        (None, 1) => vec![none_of(queens)],
        (None, least) => vec![none_of(at_least(least)?.as_slice())],
    })
}

/// Gives the audit a board for each rule that the formula lets a model break.
pub(super) fn break_rules(subject: &Subject, doubts: &[Doubt], audit: &mut Findings) -> Result<()> {
    let mut is_proved: Vec<_> = doubts.iter().map(|doubt| doubt.groups.is_empty()).collect();
    if !with_implied(doubts, &is_proved).contains(&false) {
        return Ok(());
    }
    // A model is written to the proof too, which must not use up the budget.
    let mut budget = FIRST_BUDGET + 32 * (4 * subject.squares.len() + subject.variables) as u64;
    let (mut solver, mut questions) = ask(subject, doubts, budget)?;
    let (mut answered, mut is_broken) = (vec![0; doubts.len()], vec![false; doubts.len()]);
    let mut rounds_left = ROUNDS_AFTER_A_FAULT;
    while rounds_left > 0 {
        budget = budget.saturating_mul(4);
        for (i, doubt) in doubts.iter().enumerate() {
            let has_fault = is_broken.contains(&true);
            if is_broken[i] || (has_fault && with_implied(doubts, &is_proved)[i]) {
                continue;
            }
            while let Some((group, assumptions)) = questions[i].get(answered[i]) {
                match solver.solve(assumptions) {
                    Ok(false) => answered[i] += 1,
                    Ok(true) => {
                        audit.add(witness(subject, &solver, group, doubt.is_upper));
                        is_broken[i] = true;
                        break;
                    }
                    Err(Error::Stopped(Stopped::GaveUp)) => {
                        drop(solver);
                        (solver, questions) = ask(subject, doubts, budget)?;
                        break;
                    }
                    Err(error) => return Err(error),
                }
            }
            is_proved[i] = answered[i] == questions[i].len();
            let holds = with_implied(doubts, &is_proved);
            if holds.iter().zip(&is_broken).all(|(holds, is_broken)| *holds || *is_broken) {
                audit.may_lack_more = false;
                return Ok(());
            }
        }
        rounds_left -= u32::from(is_broken.contains(&true));
    }
    Ok(())
}

fn board_of(subject: &Subject, solver: &Varisat) -> Vec<Square> {
    let queens = solver.true_variables().into_iter().filter_map(|it| subject.square(it.positive()));
    let mut queens = Vec::from_iter(queens);
    queens.sort_unstable();
    queens
}

fn witness(subject: &Subject, solver: &Varisat, group: &Group, is_upper: bool) -> BrokenRule {
    let board = board_of(subject, solver);
    let squares = group.queens.iter().map(|queen| subject.squares[queen.index()]);
    let mut queens: Vec<_> =
        squares.filter(|&square| board.binary_search(&square).is_ok()).collect();
    queens.sort_unstable();
    let bound = group.most.filter(|_| is_upper).unwrap_or(group.least);
    BrokenRule { board, label: group.label, is_upper, bound, queens }
}

/// A model that lacks a given, or has a queen on a blocked square or a pawn.
pub(super) fn ignored_clue(
    subject: &Subject,
    propagator: &mut Propagator,
) -> Result<Option<IgnoredClue>> {
    let (puzzle, stop) = (subject.puzzle, &subject.settings.stop);
    let givens = puzzle.givens().iter().map(|&square| (square, true));
    let closed = puzzle.blocked().iter().chain(puzzle.pawns()).map(|&square| (square, false));
    let mut solver = None;
    for (square, is_given) in givens.chain(closed) {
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
