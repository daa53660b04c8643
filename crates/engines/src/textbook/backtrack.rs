//! Backtracking, as Golomb and Baumert describe it (1965): rows from the top, columns from the left,
//! and each square tested against the queens on the board.

use std::ops::ControlFlow::Continue;

use nq_sat_board::{Classic, Reduction, Row, Square};

use crate::textbook::BoardStep::{Place, Reject, Remove};
use crate::textbook::{BoardWatcher, Flow};

/// Finds every solution, in lexicographic order. It recurses once for each row without a given.
pub fn backtrack(puzzle: Classic, watcher: &mut impl BoardWatcher) -> Flow {
    let start = Reduction::new(puzzle);
    if !start.is_consistent() {
        return Continue(());
    }
    let rows: Vec<Row> = start.rows().collect();
    fill(puzzle, &rows, &mut puzzle.givens().to_vec(), watcher)
}

fn fill(
    puzzle: Classic,
    rows: &[Row],
    queens: &mut Vec<Square>,
    watcher: &mut impl BoardWatcher,
) -> Flow {
    let Some((row, below)) = rows.split_first() else {
        return watcher.solution(&queens[puzzle.givens().len()..]);
    };
    for col in 0..puzzle.n() {
        let square = Square::new(row.0, col);
        if puzzle.is_blocked(square) {
            continue;
        }
        if let Some(&by) = queens.iter().find(|queen| queen.sees(square)) {
            watcher.step(Reject { square, by })?;
            continue;
        }
        queens.push(square);
        watcher.step(Place(square))?;
        fill(puzzle, below, queens, watcher)?;
        queens.pop();
        watcher.step(Remove(square))?;
    }
    Continue(())
}
