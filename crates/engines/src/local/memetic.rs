//! Moscato's memetic algorithm (1989): a genetic algorithm in which each child first improves itself,
//! here by the swaps of Sosič and Gu (1991).

use std::ops::ControlFlow::Continue;

use crate::local::board::Board;
use crate::local::breed::{RECOMBINATION, SELECTION};
use crate::local::genetic::{Breeding, evolve};
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::Setting;
use crate::local::walk::{Flow, Walk};

const BREEDING: Breeding = Breeding::new([10.0, 3.0, 0.9, 0.5, 20.0]);

/// How many swaps a child tries, for each of its queens.
const TRIES: Setting = Setting::bounded("tries", [0, 1_000_000], 5.0);

/// A genetic algorithm with a short descent for every child.
pub const MEMETIC: Heuristic = Heuristic {
    words: [
        "Memetic algorithm",
        "It breeds boards as a genetic algorithm does, and each child first tries swaps of its attacked \
         queens. Each step shows the best new child of a generation. Fitness is the pairs of queens that do \
         not attack each other.",
    ],
    settings: &[
        BREEDING.population,
        BREEDING.tournament,
        BREEDING.crossover,
        BREEDING.mutation,
        TRIES,
        BREEDING.patience,
        RESTARTS,
        SELECTION,
        RECOMBINATION,
    ],
    max_open_rows: 100_000,
    boards: |values| 2 * values.count(&BREEDING.population),
    attempt: |ground, values, walk| {
        let tries = values.count(&TRIES) * ground.rows.len() as u64;
        evolve(ground, &BREEDING, values, walk, Some(&|child, walk| descend(child, tries, walk)))
    },
};

/// Tries random swaps of attacked queens, and makes those that do no harm.
fn descend(board: &mut Board, tries: u64, walk: &mut Walk) -> Flow {
    for _ in 0..tries {
        if board.attacks() == 0 {
            break;
        }
        let queen = board.random_attacked(&mut walk.random);
        let swap =
            board.random_exchange(queen, &mut walk.random).filter(|&it| board.change(it) <= 0);
        if let Some(swap) = swap {
            board.make(swap);
        }
        walk.spend(1)?;
    }
    Continue(())
}
