//! A direct encoding whose variables are in no order, as modelling tools write it: which are its squares, which of
//! those are its rows, and which attack each other.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use nq_sat_board::{Puzzle, Shape};
use nq_sat_encode::{ClauseList, Lit};
use nq_sat_run::{Propagator, Result, Settings};

use super::arrange::{Graph, arranged};
use super::cnf::Cnf;
use super::guesses::{families, rows_among};
use super::links::parts;
use super::map::{Map, Source};
use super::subject::Subject;
use super::used::Used;

/// To arrange a board takes n⁴ steps.
const UP_TO: u32 = 48;

/// The numbering of the classic board under which most pairs that the clauses keep apart lie on a line.
pub(super) fn map(cnf: &Cnf, puzzle: &Puzzle, settings: &Settings) -> Result<Option<Map>> {
    let shape = puzzle.shape();
    let n = shape.height as usize;
    if !(4..=UP_TO).contains(&shape.height) {
        return Ok(None);
    }
    let mut best: Option<(usize, Vec<Lit>)> = None;
    // z3 hangs each constraint on a helper, and states that helper to be true.
    for cnf in [cnf].into_iter().chain(&without_units(cnf)) {
        let used = Used::of(cnf);
        let by_clauses = [true, false]
            .into_iter()
            .flat_map(|sign| families(cnf, shape, sign))
            .map(|rows| rows.concat());
        let mut tried = HashSet::new();
        for mut queens in by_clauses.chain([causes(cnf, &used), most_denied(cnf)]) {
            queens.truncate(n * n);
            queens.sort_unstable();
            let variables: HashSet<_> = queens.iter().map(|it| it.var()).collect();
            if variables.len() < n * n || !tried.insert(queens.clone()) {
                continue;
            }
            let anyhow = Map::direct(shape, queens.iter().copied(), Source::Structure);
            let (graph, lines) = graph(&Subject::new(cnf, &used, &anyhow, puzzle, settings)?);
            let mut partitions = rows_among(lines, n);
            if partitions.is_empty() {
                partitions = graph.partitions(n);
            }
            for rows in partitions {
                let (on_lines, order) = arranged(&graph, &rows);
                // Any variables can be put in some order. These must have a rule's worth of pairs, and few others.
                let between_rows =
                    graph.pairs() - rows.iter().map(|row| graph.pairs_among(row)).sum::<usize>();
                let is_a_board =
                    4 * on_lines >= n * n * (n - 1) && 10 * on_lines >= 9 * between_rows;
                if is_a_board && best.as_ref().is_none_or(|(most, _)| on_lines > *most) {
                    best = Some((on_lines, order.into_iter().map(|at| queens[at]).collect()));
                }
            }
        }
    }
    Ok(best.map(|(_, queens)| Map::direct(shape, queens.into_iter(), Source::Structure)))
}

/// The numbering in which the variables that are likeliest to be queens are the squares in order. A tool that
/// makes one-hot variables for integers puts the helpers of each row among them.
pub(super) fn among_helpers(cnf: &Cnf, shape: Shape) -> Option<Map> {
    if shape.longer_side() > UP_TO {
        return None;
    }
    let mut queens = most_denied(cnf);
    queens.retain(|it| it.is_positive());
    queens.truncate(shape.area());
    queens.sort_unstable();
    Some(Map::direct(shape, queens.get(..shape.area())?.iter().copied(), Source::Numbers))
}

/// The sizes that the formula may be of, if no at-least-one clause shows that.
pub(super) fn sizes(cnf: &Cnf) -> Vec<u32> {
    let simple = without_units(cnf);
    let cnf = simple.as_ref().unwrap_or(cnf);
    // Some helpers pass for squares too.
    let most = causes(cnf, &Used::of(cnf)).len().isqrt() as u32;
    (4.max(most / 2)..=most.min(UP_TO)).collect()
}

/// What is left of the clauses once the unit clauses are followed, if there are any.
fn without_units(cnf: &Cnf) -> Option<Cnf> {
    cnf.clauses().find(|clause| clause.len() == 1)?;
    let used = Used::of(cnf);
    let renamed = used.renamed_clauses(cnf.clauses());
    let propagator = Propagator::new(used.variables.len(), renamed.iter());
    let is_true = |literal: Lit| used.renamed(literal).is_some_and(|it| propagator.implies(it));
    let mut left = ClauseList::default();
    for clause in cnf.clauses().filter(|clause| !clause.iter().any(|&it| is_true(it))) {
        left.push(clause.iter().copied().filter(|&it| !is_true(!it)), 0);
    }
    Some(Cnf::of_clauses("", left, None))
}

/// The literals that imply others through clauses of two literals, and that none implies. Queens are such, and
/// come first, since they imply most.
fn causes(cnf: &Cnf, used: &Used) -> Vec<Lit> {
    let pairs = used.renamed_clauses(cnf.clauses().filter(|clause| clause.len() == 2));
    let arrows: HashSet<_> =
        pairs.iter().flat_map(|it| [(!it[0], it[1]), (!it[1], it[0])]).collect();
    let mut degree = vec![0usize; 2 * used.variables.len()];
    for (from, _) in &arrows {
        degree[from.code()] += 1;
    }
    let mut is_cause: Vec<_> = degree.iter().map(|&degree| degree > 0).collect();
    for &(from, to) in &arrows {
        // A helper that stands for one square alone is its twin, and has fewer clauses.
        let is_twin =
            arrows.contains(&(to, from)) && (degree[from.code()], to) < (degree[to.code()], from);
        is_cause[to.code()] &= is_twin;
    }
    let mut propagator = Propagator::new(used.variables.len(), pairs.iter());
    let mut causes = Vec::new();
    for literal in (0..degree.len()).filter(|&code| is_cause[code]).map(Lit::from_code) {
        propagator.assume(&[literal]);
        let own = used.variables[literal.index()].lit(literal.is_positive());
        causes.push((Reverse(propagator.true_literals().len()), own));
    }
    causes.sort_unstable();
    causes.into_iter().map(|(_, literal)| literal).collect()
}

/// The literals that clauses of two literals deny, the commonest first. Under the pairwise encoding those are
/// the queens, whatever helpers imply them.
fn most_denied(cnf: &Cnf) -> Vec<Lit> {
    let mut counts = HashMap::<Lit, usize>::new();
    for &literal in cnf.clauses().filter(|clause| clause.len() == 2).flatten() {
        *counts.entry(!literal).or_default() += 1;
    }
    let mut literals: Vec<_> = counts.keys().copied().collect();
    literals.sort_unstable_by_key(|it| (Reverse(counts[it]), *it));
    literals
}

/// Joins the squares that one clause or one part reads, and gives those groups that are as long as a row.
fn graph(subject: &Subject) -> (Graph, Vec<Vec<usize>>) {
    let n = subject.n() as usize;
    let (mut graph, mut lines) = (Graph::new(n * n), Vec::new());
    let parts = parts(subject);
    let plain =
        subject.clauses().filter(|clause| clause.iter().all(|&it| subject.square(it).is_some()));
    for group in plain.chain(parts.iter().map(|part| &part.squares[..])).filter(|it| it.len() <= n)
    {
        let squares: Vec<_> = group.iter().map(|literal| literal.index()).collect();
        graph.join_all(&squares);
        if squares.len() == n {
            lines.push(squares);
        }
    }
    (graph, lines)
}
