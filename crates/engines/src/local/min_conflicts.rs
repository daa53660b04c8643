//! Minton, Johnston, Philips and Laird, "Minimizing conflicts: a heuristic repair method for constraint
//! satisfaction and scheduling puzzles" (1992).

use std::ops::ControlFlow::Continue;

use nq_sat_board::{Col, MAX_N};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::local::board::{Board, Move};
use crate::local::ground::Ground;
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Flow, Least, Patience, Walk};

/// The repairs without a better board after which it starts again.
const PATIENCE: Setting = Setting::whole("patience", 1, 50.0);

/// A greedy start, and then repairs.
pub const MIN_CONFLICTS: Heuristic = Heuristic {
    words: [
        "Min-conflicts",
        "It starts from a greedy board. Then it takes a random queen that is attacked, and moves it to \
         the square of its row that has the fewest attackers.",
    ],
    settings: &[PATIENCE, RESTARTS],
    max_open_rows: MAX_N,
    boards: |_| 1,
    attempt,
};

/// So many random squares are tried for one with a single attacker. On an empty board a quarter have.
const BLIND_TRIES: usize = 64;

/// A board with its columns that have no queen. Only those can have a square without an attacker.
struct Repair<'a> {
    board: Board<'a>,
    empty: Vec<Col>,
}

fn attempt(ground: &Ground, values: &Values, walk: &mut Walk) -> Flow {
    let mut repair = match walk.start_as_given(ground)? {
        Some(board) => Repair { empty: board.empty_cols(), board },
        None => greedy(ground, walk)?,
    };
    let mut patience = Patience::new(values.count(&PATIENCE));
    while patience.lasts(&repair.board) && walk.takes_turn() {
        let queen = repair.board.random_attacked(&mut walk.random);
        let from = repair.board.col(queen);
        let to = repair.cheapest(queen, Some(from), walk)?;
        if to != from {
            walk.make(&mut repair.board, Move { queen, to, partner: None })?;
            repair.empty.retain(|&col| col != to);
            if repair.board.is_empty(from) {
                repair.empty.push(from);
            }
        }
    }
    Continue(())
}

/// Row by row, a random square that nothing attacks. The few rows that have none come last, and take
/// one with the fewest attackers.
fn greedy<'a>(ground: &'a Ground, walk: &mut Walk) -> Flow<Repair<'a>> {
    let (mut peaceful, mut empty) = (ground.start.clone(), ground.cols.clone());
    // Going round a shuffled list is as random as drawing each time, and kind to the cache.
    empty.shuffle(&mut walk.random);
    let (mut next, mut found) = (0, Vec::with_capacity(empty.len()));
    for queen in 0..ground.rows.len() {
        let mut round = (next..empty.len()).chain(0..next);
        let place = round.find(|&place| peaceful.place(ground.square(queen, empty[place])));
        walk.spend(if place.is_some() { 1 } else { empty.len() })?;
        found.push(place.map(|place| empty.swap_remove(place)));
        next = place.unwrap_or(next);
    }
    let mut repair = Repair { board: Board::empty(ground), empty };
    for (queen, col) in found.iter().enumerate() {
        col.iter().for_each(|&col| repair.board.put_in_peace(queen, col));
        walk.spend(1)?;
    }
    for queen in (0..found.len()).filter(|&queen| found[queen].is_none()) {
        let col = repair.cheapest(queen, None, walk)?;
        repair.board.put(queen, col);
        repair.empty.retain(|&other| other != col);
    }
    walk.start(&repair.board)?;
    Continue(repair)
}

impl Repair<'_> {
    /// A random column of those in which the queen would have the fewest attackers. That is nearly
    /// always none or one, and then the row need not be gone through.
    fn cheapest(&self, queen: usize, own: Option<Col>, walk: &mut Walk) -> Flow<Col> {
        let (board, ground) = (&self.board, self.board.ground);
        let cost =
            |col| if Some(col) == own { board.attackers(queen) } else { board.load(queen, col) };
        let least_of = |cols: &[Col], walk: &mut Walk| {
            let mut least = Least::new();
            cols.iter()
                .filter(|&&col| ground.is_open(queen, col))
                .for_each(|&col| least.offer(col, cost(col)));
            walk.spend(1 + cols.len())?;
            Continue(least.choose(&mut walk.random))
        };
        if let Some(safe) = least_of(&self.empty, walk)?.filter(|&col| cost(col) == 0) {
            return Continue(safe);
        }
        let mut blind =
            (0..BLIND_TRIES).filter_map(|_| ground.cols.choose(&mut walk.random).copied());
        match blind.find(|&col| ground.is_open(queen, col) && cost(col) == 1) {
            Some(col) => Continue(col),
            None => Continue(least_of(&ground.cols, walk)?.expect("every row has an open square")),
        }
    }
}
