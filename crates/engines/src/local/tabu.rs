//! Glover, "Tabu search, part I" (1989), with a candidate list, aspiration, and swaps of two queens'
//! columns.

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;

use crate::local::ground::Ground;
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Flow, Least, Patience, Walk};

/// For so many turns no queen may return to a square that it has left.
const TENURE: Setting = Setting::bounded("tenure", [0, 100_000], 3.0);

/// How many attacked queens have all their swaps weighed in a turn.
const CANDIDATES: Setting = Setting::bounded("candidates", [1, 1_000], 2.0);

/// The turns without a better board after which it starts again.
const PATIENCE: Setting = Setting::whole("patience", 1, 500.0);

/// The best swap that does not undo a recent one.
pub const TABU: Heuristic = Heuristic {
    words: [
        "Tabu search",
        "It makes the best swap of columns for a few attacked queens, even a harmful one, but lets no \
         queen soon return to a square.",
    ],
    settings: &[TENURE, CANDIDATES, PATIENCE, RESTARTS],
    max_open_rows: 1_000_000,
    boards: |_| 1,
    attempt,
};

fn attempt(ground: &Ground, values: &Values, walk: &mut Walk) -> Flow {
    let mut board = walk.start_permuted(ground)?;
    let (tenure, mut patience) = (values.count(&TENURE), Patience::new(values.count(&PATIENCE)));
    let (mut turn, mut tabu_until) = (0, HashMap::new());
    while patience.lasts(&board) && walk.takes_turn() {
        turn += 1;
        let mut best = Least::new();
        for _ in 0..values.count(&CANDIDATES) {
            let queen = board.random_attacked(&mut walk.random);
            for swap in ground.cols.iter().filter_map(|&to| board.exchange(queen, to)) {
                let change = board.change(swap);
                let is_record = board.attacks().saturating_add_signed(change) < patience.best;
                let is_tabu = |shift| tabu_until.get(&shift).is_some_and(|&until| turn <= until);
                if change <= best.cost && (is_record || !board.shifts(swap).any(is_tabu)) {
                    best.offer(swap, change);
                }
            }
            walk.spend(board.size())?;
        }
        if let Some(swap) = best.choose(&mut walk.random) {
            tabu_until.extend(
                board.shifts(swap).map(|(queen, _)| ((queen, board.col(queen)), turn + tenure)),
            );
            walk.make(&mut board, swap)?;
        }
        if tabu_until.len() as u64 > 4 * tenure {
            tabu_until.retain(|_, until| *until > turn);
        }
    }
    Continue(())
}
