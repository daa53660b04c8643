//! Forward checking (Haralick and Elliott, 1980). Each queen strikes the squares that it attacks from
//! the rows below, so a row with none left shows a dead end before the search gets there.

use std::ops::ControlFlow::Continue;

use nq_sat_board::{Classic, Reduction, Row, Square};

use crate::textbook::BoardStep::{Place, Remove, Wipeout};
use crate::textbook::{BoardWatcher, Flow};

/// The squares that a row still has.
struct Domain {
    row: Row,
    squares: Vec<Square>,
}

impl Domain {
    fn beside(&self, queen: Square) -> Self {
        let safe = self.squares.iter().copied().filter(|square| !square.sees(queen));
        Self { row: self.row, squares: safe.collect() }
    }
}

/// Finds every solution, in lexicographic order. It recurses once for each row without a given.
pub fn forward(puzzle: Classic, watcher: &mut impl BoardWatcher) -> Flow {
    let start = Reduction::new(puzzle);
    if !start.is_consistent() {
        return Continue(());
    }
    let domain = |row| {
        let squares = start.cols().map(|col| Square { row, col });
        Domain { row, squares: squares.filter(|&square| start.is_open(square)).collect() }
    };
    let domains: Vec<Domain> = start.rows().map(domain).collect();
    fill(&domains, &mut Vec::new(), watcher)
}

fn fill(domains: &[Domain], queens: &mut Vec<Square>, watcher: &mut impl BoardWatcher) -> Flow {
    if let Some(empty) = domains.iter().find(|domain| domain.squares.is_empty()) {
        return watcher.step(Wipeout(empty.row));
    }
    let Some((next, below)) = domains.split_first() else {
        return watcher.solution(queens);
    };
    for &square in &next.squares {
        queens.push(square);
        watcher.step(Place(square))?;
        let left: Vec<Domain> = below.iter().map(|domain| domain.beside(square)).collect();
        fill(&left, queens, watcher)?;
        queens.pop();
        watcher.step(Remove(square))?;
    }
    Continue(())
}
