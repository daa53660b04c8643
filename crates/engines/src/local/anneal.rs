//! Kirkpatrick, Gelatt and Vecchi, "Optimization by simulated annealing" (1983), with geometric cooling
//! and swaps of two queens' columns.

use std::ops::ControlFlow::Continue;

use rand::Rng;

use crate::local::ground::Ground;
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Flow, Walk};

/// The temperature at the start, and that at which it starts again.
const HOT: Setting = Setting::positive("hot", 0.5);
const COLD: Setting = Setting::positive("cold", 0.01);

/// What is left of the temperature after as many tries as there are queens.
const COOLING: Setting = Setting::factor("cooling", 0.99);

/// Random swaps, of which ever fewer bad ones are kept.
pub const ANNEAL: Heuristic = Heuristic {
    words: [
        "Simulated annealing",
        "It tries random swaps of two queens' columns. It makes each one that does no harm, and a worse \
         one with a chance that falls as it cools.",
    ],
    settings: &[HOT, COLD, COOLING, RESTARTS],
    max_open_rows: 1_000_000,
    boards: |_| 1,
    attempt,
};

fn attempt(ground: &Ground, values: &Values, walk: &mut Walk) -> Flow {
    let mut board = walk.start_permuted(ground)?;
    let mut temperature = values.of(&HOT);
    loop {
        walk.temperature = Some(temperature);
        let chance = exp_of_minus(1.0 / temperature);
        for _ in 0..board.size() {
            walk.spend(1)?;
            let queen = board.random_queen(&mut walk.random);
            let Some(swap) = board.random_exchange(queen, &mut walk.random) else { continue };
            // Each added attack must be let through, which makes e^(−change / temperature).
            if (0..board.change(swap)).all(|_| walk.random.random_bool(chance)) {
                walk.make(&mut board, swap)?;
            }
        }
        temperature *= values.of(&COOLING);
        if temperature < values.of(&COLD) || !walk.takes_turn() {
            return Continue(());
        }
    }
}

/// e^(−x) as (1 + x / 2²⁰)^(−2²⁰). The last bit of the library's `exp` differs between systems, and a
/// seed must give the same walk on all.
fn exp_of_minus(x: f64) -> f64 {
    (0..20).fold(1.0 / (1.0 + x / f64::from(1 << 20)), |root, _| root * root)
}
