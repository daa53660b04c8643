//! Mistakes that many make, and how each is known.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use nq_sat_board::{Direction, Shape, Square};
use nq_sat_encode::{Layout, Lit};

use super::cnf::Cnf;
use super::findings::{Findings, Mistake};
use super::map::{Map, Source};
use super::options::AuditOptions;

/// A slip of notation, which shows before any clause is understood.
pub(super) fn slip(cnf: &Cnf, options: &AuditOptions) -> Option<Mistake> {
    let has_zero = options.grid.as_ref().is_some_and(|grid| grid.has_zero());
    match cnf.line_with_zero() {
        Some(line) => Some(Mistake::Zero(Some(line))),
        None if has_zero => Some(Mistake::Zero(None)),
        None => cnf.is_one_clause().then_some(Mistake::OneClause),
    }
}

/// A usual slip in the arithmetic of a numbering, if the formula has the at-least-one clause of each of its rows.
pub(super) fn shared_variable(cnf: &Cnf, shape: Shape) -> Option<(Map, Mistake)> {
    let n = u64::from(shape.side().filter(|&n| n > 3)?);
    let mut rows: HashSet<Vec<u64>> = HashSet::new();
    for clause in
        cnf.clauses().filter(|it| it.len() as u64 == n && it.iter().all(|it| it.is_positive()))
    {
        let mut numbers: Vec<_> = clause.iter().map(|it| it.to_dimacs() as u64).collect();
        numbers.sort_unstable();
        rows.insert(numbers);
    }
    let lowest = rows.iter().map(|row| row[0]).min()?;
    let found = |words: String, number: &dyn Fn(u64, u64) -> u64| {
        let row_of = |row| {
            let mut row: Vec<_> = (0..n).map(|col| number(row, col)).collect();
            row.sort_unstable();
            row
        };
        if !(0..n).all(|row| rows.contains(&row_of(row))) {
            return None;
        }
        let numbers: Vec<_> = (0..n * n).map(|at| number(at / n, at % n)).collect();
        if has_mixed_signs(cnf, &numbers) {
            return None;
        }
        with_twins(shape, words, numbers)
    };
    let joined = |row: u64, col: u64| row * 10u64.pow(col.checked_ilog10().unwrap_or(0) + 1) + col;
    (1..n)
        .find_map(|step| {
            found(format!("rows that start {step} apart"), &|row, col| lowest + step * row + col)
        })
        .or_else(|| found("row * column".into(), &|row, col| (row + 1) * (col + 1)))
        .or_else(|| found("row * column + 1, with both from 0".into(), &|row, col| row * col + 1))
        .or_else(|| {
            found("the digits of the row and then of the column".into(), &|row, col| {
                joined(row + 1, col + 1)
            })
        })
}

/// Whether many clauses over these variables have both signs. The bits of two rows make long positive clauses
/// that overlap too, but among many of every other sign.
fn has_mixed_signs(cnf: &Cnf, numbers: &[u64]) -> bool {
    let numbers: HashSet<_> = numbers.iter().collect();
    let is_among =
        |clause: &&[Lit]| clause.iter().all(|it| numbers.contains(&(it.index() as u64 + 1)));
    let is_mixed =
        |clause: &&[Lit]| clause.iter().any(|it| it.is_positive() != clause[0].is_positive());
    let clauses = cnf.clauses().filter(is_among);
    4 * clauses.clone().filter(is_mixed).count() > clauses.count()
}

/// The map with these numbers, row by row, if one of them comes twice.
fn with_twins(shape: Shape, words: String, numbers: Vec<u64>) -> Option<(Map, Mistake)> {
    let queens: Vec<_> = numbers.into_iter().map(|it| Lit::from_dimacs(it as isize)).collect();
    let mut first_with = HashMap::new();
    let mistake = shape.squares().zip(&queens).find_map(|(square, queen)| {
        Some(Mistake::SharedVariable([first_with.insert(queen, square)?, square], queen.var()))
    })?;
    let terms = queens.iter().map(|&queen| vec![vec![queen]]).collect();
    let layout = Layout::new("direct", words, shape, terms, Vec::new());
    Some((Map::laid_out(Arc::new(layout), Source::Clauses), mistake))
}

/// The cause of the faults that an audit has found, if it is a classic one.
pub(super) fn cause(cnf: &Cnf, map: &Map, audit: &Findings) -> Option<Mistake> {
    if map.kind() == "log" {
        // No row can have two queens, so a row without one is all that a spare number makes.
        let has_empty_row = audit.broken_rules.iter().any(|it| {
            !it.is_upper
                && it.label.direction() <= Some(Direction::Column)
                && it.board.len() < map.n() as usize
        });
        // Under a code that is only like the author's, rows are empty and solutions are lost.
        return (has_empty_row && audit.lost_board.is_none()).then_some(Mistake::UnusedPatterns);
    }
    audit.lost_board.as_ref().and_then(|_| helper_on_square(cnf, map))
}

/// An at-most-one encoding has queens imply its helpers, and no rule has a queen imply another. A wrong sign
/// does that too, but only along a line, and to any square.
fn helper_on_square(cnf: &Cnf, map: &Map) -> Option<Mistake> {
    let squares = map.squares();
    let last = map.queens.iter().map(|&(_, queen)| queen).max()?;
    let mut implied: Vec<(Square, Square, Lit, usize)> = Vec::new();
    let mut implies_a_helper = false;
    for (index, clause) in cnf.clauses().enumerate() {
        let &[a, b] = clause else { continue };
        for (from, to) in [(!a, b), (!b, a)] {
            if let (Some(&queen), Some(&other)) = (squares.get(&from), squares.get(&to)) {
                implied.push((queen, other, to, index));
            }
            implies_a_helper |= from == last && to.index() == last.index() + 1 && to.is_positive();
        }
    }
    let mut strangers = implied.iter().filter(|(queen, other, ..)| !queen.sees(*other));
    let is_off_by_one = implies_a_helper && implied.iter().all(|it| it.2 == last);
    let &(_, square, queen, index) = match (strangers.next(), strangers.next()) {
        (Some(first), Some(_)) => first,
        _ => implied.first().filter(|_| is_off_by_one)?,
    };
    Some(Mistake::HelperOnSquare(square, queen.var(), cnf.list.line(index)))
}
