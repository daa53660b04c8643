//! The sizes and the numberings that a formula might have.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use std::hash::Hash;

use nq_sat_board::Shape;
use nq_sat_encode::{Lit, Var};

use super::cnf::Cnf;
use super::map::{Map, Source};
use super::used::Used;

/// Rows, columns, and before them perhaps the long diagonals.
const MOST_FAMILIES: usize = 4;

/// `sign` is that of a queen.
fn at_least_ones(cnf: &Cnf, sign: bool) -> impl Iterator<Item = &[Lit]> {
    let pairs = |sign| cnf.clauses().filter(|it| it.len() == 2 && has_sign(it, sign)).count();
    // Most layouts have long negative clauses. They are rows only where true means empty, and pairs are positive.
    let may_be_rows = sign || pairs(true) > pairs(false);
    cnf.clauses().filter(move |clause| may_be_rows && has_sign(clause, sign))
}

fn has_sign(clause: &[Lit], sign: bool) -> bool {
    clause.iter().all(|literal| literal.is_positive() == sign)
}

/// Sizes that the clauses suggest, the likeliest first.
pub(super) fn sizes(cnf: &Cnf, used: &Used) -> Vec<u32> {
    let mut by_length = BTreeMap::<usize, HashSet<Lit>>::new();

    for clause in at_least_ones(cnf, true).chain(at_least_ones(cnf, false)) {
        by_length.entry(clause.len()).or_default().extend(clause);
    }
    // A 0 spoils the clause of its row.
    let zeros = usize::from(cnf.line_with_zero().is_some());
    let fills_a_board =
        |(n, squares): &(usize, HashSet<_>)| *n > 1 && squares.len() >= n * (n - zeros);
    let lengths = by_length.into_iter().rev().filter(fills_a_board);
    let squares = used.variables.len() + zeros;
    let side = Some(squares.isqrt()).filter(|side| *side > 0 && side * side == squares);
    let sizes = lengths.map(|(n, _)| n).take(2).chain(side);
    let has_squares = |&n: &u32| u64::from(n).pow(2) <= 2 * squares as u64;
    sizes.map(|n| n as u32).chain(last_in_a_row(cnf).filter(has_squares)).collect()
}

/// The size at which the first square shares clauses with the rest of its row, in the plain numbering.
/// That shows it where one count of all the queens stands for the at-least-one clauses.
fn last_in_a_row(cnf: &Cnf) -> Option<u32> {
    let first = Var::from_index(0).negative();
    let pairs = cnf.clauses().filter(|clause| clause.len() == 2 && clause.contains(&first));
    let attacked: HashSet<_> =
        pairs.flatten().filter(|it| it.is_negative()).map(|it| it.index()).collect();
    // The run goes on over the first two squares of the second row.
    let run = (0..).take_while(|index| attacked.contains(index)).count() as u32;
    run.checked_sub(2).filter(|&n| n > 3)
}

/// Each n for which n at-least-one clauses have n literals each.
pub(super) fn lengths_of_rows(cnf: &Cnf) -> Vec<u32> {
    let mut counts = BTreeMap::<u32, u32>::new();
    for clause in at_least_ones(cnf, true) {
        *counts.entry(clause.len() as u32).or_default() += 1;
    }
    counts.into_iter().filter(|(length, count)| count >= length).map(|(length, _)| length).collect()
}

/// The variables of the at-least-one clauses that have n literals, in order.
pub(super) fn in_clauses_of(cnf: &Cnf, n: usize) -> Vec<Var> {
    let literals = at_least_ones(cnf, true).filter(|clause| clause.len() == n).flatten();
    BTreeSet::from_iter(literals.map(|literal| literal.var())).into_iter().collect()
}

/// Whether n at-least-one clauses could be the rows of a board.
pub(super) fn has_rows(cnf: &Cnf, n: u32) -> bool {
    !families(cnf, n.into(), true).is_empty()
}

/// Numberings of a board of this size, other than the plain one, the likeliest first.
pub(super) fn maps(cnf: &Cnf, used: &Used, shape: Shape) -> Vec<Map> {
    let (all, squares) = (&used.variables, shape.area());
    let grid = |variables: &[Var], source| {
        Map::grid(shape, variables.iter().map(|it| it.to_dimacs() as u64), source)
    };
    // Helpers come after the squares, or before them.
    let ends = [all.get(..squares), all.len().checked_sub(squares).map(|first| &all[first..])];
    let mut maps: Vec<_> =
        ends.into_iter().flatten().filter_map(|end| grid(end, Source::Numbers)).collect();

    let families: Vec<Vec<Vec<Var>>> =
        (families(cnf, shape, true).into_iter().chain(families(cnf, shape, false)))
            .map(|rows| rows.iter().map(|row| row.iter().map(|it| it.var()).collect()).collect())
            .collect();
    for rows in &families {
        maps.extend(grid(&rows.concat(), Source::Clauses));
    }
    if let [rows, columns, ..] = &families[..] {
        let mut column_of = HashMap::new();
        for (col, line) in columns.iter().enumerate() {
            column_of.extend(line.iter().map(|&variable| (variable, col)));
        }
        let mut rows = rows.clone();
        rows.iter_mut().for_each(|row| row.sort_by_key(|variable| column_of.get(variable)));
        maps.extend(grid(&rows.concat(), Source::Clauses));
    }
    // A program that keeps its clauses in a set writes them in any order.
    for mut rows in families {
        rows.iter_mut().for_each(|row| row.sort_unstable());
        rows.sort_unstable();
        maps.extend(grid(&rows.concat(), Source::Numbers));
    }
    // These still fit where some squares are in no clause.
    for per_row in [shape.width.into(), 10, 100] {
        let numbers =
            shape.squares().map(|it| per_row * u64::from(it.row.0 + 1) + u64::from(it.col.0 + 1));
        maps.extend(Map::grid(shape, numbers, Source::Numbers));
    }
    maps
}

/// Sets of at-least-one clauses that could be the rows, where a queen has this sign.
pub(super) fn families(cnf: &Cnf, shape: Shape, sign: bool) -> Vec<Vec<Vec<Lit>>> {
    let lines = at_least_ones(cnf, sign).filter(|clause| clause.len() == shape.width as usize);
    rows_among(lines.map(<[Lit]>::to_vec), shape.height as usize)
}

/// Sets of so many lines that have nothing in common, in the order of the lines.
pub(super) fn rows_among<T: Copy + Ord + Hash>(
    lines: impl IntoIterator<Item = Vec<T>>,
    rows: usize,
) -> Vec<Vec<Vec<T>>> {
    let mut families: Vec<(Vec<Vec<T>>, HashSet<T>)> = Vec::new();
    let mut seen = HashSet::new();
    for line in lines {
        let mut sorted = line.clone();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) || !seen.insert(sorted) {
            continue;
        }
        let place = families.iter().position(|(_, has)| line.iter().all(|it| !has.contains(it)));
        if place.is_none() && families.len() == MOST_FAMILIES {
            continue;
        }
        let place = place.unwrap_or_else(|| {
            families.push(Default::default());
            families.len() - 1
        });
        families[place].1.extend(&line);
        families[place].0.push(line);
    }
    families.into_iter().map(|(lines, _)| lines).filter(|lines| lines.len() == rows).collect()
}
