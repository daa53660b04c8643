//! Puts the squares of a board in order, given its rows and which squares attack each other.
//!
//! Two rows at distance d have n + 2(n − d) attacking pairs, so each row has most with its neighbours. Two squares
//! side by side attack the same two squares of the next row, and others at most one. That orders the rows, and the
//! squares of one of them. Every other square goes where it attacks most of those that are placed. Several starts
//! are tried, so that a few wrong or missing clauses do no harm.

use std::cmp::Reverse;
use std::collections::HashSet;

const MOST_STEPS: usize = 200_000;
const MOST_PARTITIONS: usize = 16;

/// Which of the squares, numbered from 0, are kept apart.
pub(super) struct Graph {
    count: usize,
    is_joined: Vec<bool>,
}

impl Graph {
    pub(super) fn new(count: usize) -> Self {
        Self { count, is_joined: vec![false; count * count] }
    }

    pub(super) fn join_all(&mut self, squares: &[usize]) {
        for &a in squares {
            for &b in squares.iter().filter(|&&b| b != a) {
                self.is_joined[a * self.count + b] = true;
            }
        }
    }

    pub(super) fn joins(&self, a: usize, b: usize) -> bool {
        self.is_joined[a * self.count + b]
    }

    pub(super) fn pairs(&self) -> usize {
        self.is_joined.iter().filter(|&&is| is).count() / 2
    }

    pub(super) fn pairs_among(&self, squares: &[usize]) -> usize {
        squares
            .iter()
            .map(|&a| squares.iter().filter(|&&b| b < a && self.joins(a, b)).count())
            .sum()
    }

    /// Some ways to part the squares into sets of n that all attack each other. On a board of 6 or more rows those
    /// are its rows and its columns.
    pub(super) fn partitions(&self, n: usize) -> Vec<Vec<Vec<usize>>> {
        let mut search =
            Partitions { graph: self, n, taken: Vec::new(), found: Vec::new(), steps: 0 };
        search.extend(&[]);
        search.found
    }
}

struct Partitions<'a> {
    graph: &'a Graph,
    n: usize,
    /// Each n of these are a set, and the last set may be unfinished.
    taken: Vec<usize>,
    found: Vec<Vec<Vec<usize>>>,
    steps: usize,
}

impl Partitions<'_> {
    /// `candidates` attack all of the unfinished set.
    fn extend(&mut self, candidates: &[usize]) {
        let (graph, n) = (self.graph, self.n);
        let lacking = n - self.taken.len() % n;
        if self.taken.len() == graph.count {
            return self.found.push(self.taken.chunks(n).map(<[usize]>::to_vec).collect());
        }
        let mut free = Vec::new();
        let (candidates, choices) = if lacking == n {
            // The first square that is left must be in some set.
            let taken: HashSet<_> = self.taken.iter().collect();
            free.extend((0..graph.count).filter(|it| !taken.contains(it)));
            (&free[..], 1)
        } else {
            (candidates, (candidates.len() + 1).saturating_sub(lacking))
        };
        for (place, &square) in candidates.iter().enumerate().take(choices) {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.found.len() == MOST_PARTITIONS {
                return;
            }
            let rest: Vec<_> = candidates[place + 1..]
                .iter()
                .copied()
                .filter(|&it| graph.joins(square, it))
                .collect();
            self.taken.push(square);
            self.extend(&rest);
            self.taken.pop();
        }
    }
}

/// The squares row by row, in the order that puts most attacking pairs on lines, and how many those are.
pub(super) fn arranged(graph: &Graph, rows: &[Vec<usize>]) -> (usize, Vec<usize>) {
    let n = rows.len();
    let pairs = |a: usize, b: usize| -> usize {
        rows[a]
            .iter()
            .map(|&one| rows[b].iter().filter(|&&other| graph.joins(one, other)).count())
            .sum()
    };
    let mut best = (0, rows.concat());
    for order in chains(n, pairs) {
        let rows: Vec<_> = order.iter().map(|&row| &rows[row][..]).collect();
        for (seed, next) in [(0, 1), (n - 1, n - 2), (n / 2, n / 2 - 1)] {
            let shared = |a: usize, b: usize| {
                let sees_both = |&&it: &&usize| {
                    graph.joins(rows[seed][a], it) && graph.joins(rows[seed][b], it)
                };
                rows[next].iter().filter(sees_both).count()
            };
            for columns in chains(n, shared).into_iter().flat_map(with_interleavings) {
                let first: Vec<_> = columns.iter().map(|&at| rows[seed][at]).collect();
                let placed = place_around(graph, &rows, seed, first);
                if placed.0 > best.0 {
                    best = placed;
                }
            }
        }
    }
    best
}

/// Orders in which each of n things is as near to the next as can be, from the two that are likeliest to be ends.
fn chains(n: usize, nearness: impl Fn(usize, usize) -> usize) -> Vec<Vec<usize>> {
    let near: Vec<Vec<_>> =
        (0..n).map(|a| (0..n).map(|b| if a == b { 0 } else { nearness(a, b) }).collect()).collect();
    let mut ends: Vec<_> = (0..n).collect();
    ends.sort_by_key(|&it| near[it].iter().sum::<usize>());
    let mut chains = Vec::new();
    for &end in &ends[..2] {
        let (mut chain, mut last) = (vec![end], end);
        let closeness = |chain: &[usize], last: usize, it: usize| {
            (near[last][it], near[chain[chain.len().saturating_sub(2)]][it])
        };
        // Of equals the first is taken, which where a chain breaks off is the end of another.
        while let Some(&next) = ends
            .iter()
            .filter(|it| !chain.contains(it))
            .min_by_key(|&&it| Reverse(closeness(&chain, last, it)))
        {
            chain.push(next);
            last = next;
        }
        chains.push(chain);
    }
    chains
}

/// Without the rule on columns, a chain runs through every second square, and then through the others.
fn with_interleavings(chain: Vec<usize>) -> [Vec<usize>; 3] {
    let (n, half) = (chain.len(), chain.len().div_ceil(2));
    let onwards = (0..n).map(|col| chain[col / 2 + col % 2 * half]).collect();
    let back =
        (0..n).map(|col| chain[if col % 2 == 0 { col / 2 } else { n - 1 - col / 2 }]).collect();
    [chain, onwards, back]
}

/// Places the other rows, the nearest first.
fn place_around(
    graph: &Graph,
    rows: &[&[usize]],
    seed: usize,
    first: Vec<usize>,
) -> (usize, Vec<usize>) {
    let n = rows.len();
    let mut board = vec![Vec::new(); n];
    board[seed] = first;
    let mut others: Vec<_> = (0..n).filter(|&row| row != seed).collect();
    others.sort_by_key(|row| row.abs_diff(seed));
    let mut on_lines = 0;
    for row in others {
        let mut offers = Vec::new();
        for col in 0..n {
            let mut seen = Vec::new();
            for (other, placed) in board.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
                let far = other.abs_diff(row);
                seen.extend(
                    [col.wrapping_sub(far), col, col + far]
                        .into_iter()
                        .filter_map(|col| placed.get(col).copied()),
                );
            }
            for &square in rows[row] {
                let attacked = seen.iter().filter(|&&it: &&usize| graph.joins(square, it)).count();
                offers.push((Reverse(attacked), seen.len(), col, square));
            }
        }
        offers.sort_unstable();
        let mut placed = vec![None; n];
        for (Reverse(attacked), _, col, square) in offers {
            if placed[col].is_none() && !placed.contains(&Some(square)) {
                placed[col] = Some(square);
                on_lines += attacked;
            }
        }
        board[row] = placed.into_iter().flatten().collect();
    }
    (on_lines, board.concat())
}
