//! Steepest descent, as in Russell and Norvig's "Artificial Intelligence: A Modern Approach", chapter 4.

use std::ops::ControlFlow::Continue;

use crate::local::board::Move;
use crate::local::ground::Ground;
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Flow, Least, Walk};

/// The most moves in a row that gain nothing.
const SIDEWAYS: Setting = Setting::whole("sideways", 0, 100.0);

/// Steepest descent with sideways moves and random restarts.
pub const HILL_CLIMB: Heuristic = Heuristic {
    words: [
        "Hill climbing",
        "From a random queen in each row, it makes the move along a row that leaves the fewest attacks. \
         Where none helps, it starts again.",
    ],
    settings: &[SIDEWAYS, RESTARTS],
    max_open_rows: 5_000,
    boards: |_| 1,
    attempt,
};

fn attempt(ground: &Ground, values: &Values, walk: &mut Walk) -> Flow {
    let mut board = walk.start_scattered(ground)?;
    let mut sideways = 0;
    loop {
        let mut best = Least::new();
        for queen in 0..board.size() {
            let (own, now) = (board.col(queen), board.attackers(queen));
            for col in ground.open_cols(queen).filter(|&col| col != own) {
                best.offer((queen, col), board.load(queen, col) - now);
            }
            walk.spend(board.size())?;
        }
        sideways = if best.cost == 0 { sideways + 1 } else { 0 };
        match best.choose(&mut walk.random) {
            Some((queen, to)) if best.cost <= 0 && sideways <= values.count(&SIDEWAYS) => {
                walk.make(&mut board, Move { queen, to, partner: None })?
            }
            _ => return Continue(()),
        }
    }
}
