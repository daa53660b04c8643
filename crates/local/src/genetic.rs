//! Holland's genetic algorithm (1975) on permutations: tournaments, the partially mapped crossover of
//! Goldberg and Lingle (1985), a swap for a mutation, and the best board kept.

use std::ops::ControlFlow::Continue;

use rand::Rng;

use crate::board::Board;
use crate::ground::{Ground, Random};
use crate::search::{Heuristic, RESTARTS};
use crate::setting::{Setting, Values};
use crate::walk::{Flow, Patience, Walk};

/// The settings of an evolution, whose defaults depend on what is done to its children.
pub(crate) struct Breeding {
    /// The boards of a generation.
    pub(crate) population: Setting,
    /// A parent is the best of so many random boards.
    pub(crate) tournament: Setting,
    /// The chance that a child has two parents, and the chance that it gets a random swap.
    pub(crate) crossover: Setting,
    pub(crate) mutation: Setting,
    /// The generations without a better board after which it starts again.
    pub(crate) patience: Setting,
}

impl Breeding {
    pub(crate) const fn new(
        [population, tournament, crossover, mutation, patience]: [f64; 5],
    ) -> Self {
        Self {
            population: Setting::bounded("population", [2, 100_000], population),
            tournament: Setting::bounded("tournament", [1, 1_000], tournament),
            crossover: Setting::chance("crossover", crossover),
            mutation: Setting::chance("mutation", mutation),
            patience: Setting::whole("patience", 1, patience),
        }
    }
}

const BREEDING: Breeding = Breeding::new([30.0, 5.0, 0.9, 0.8, 2_000.0]);

/// Selection, crossover and mutation, and nothing else.
pub const GENETIC: Heuristic = Heuristic {
    words: [
        "Genetic algorithm",
        "It keeps many boards, and breeds each generation from the better ones by crossover and random \
         swaps. The board shown is the best of its generation.",
    ],
    settings: &[
        BREEDING.population,
        BREEDING.tournament,
        BREEDING.crossover,
        BREEDING.mutation,
        BREEDING.patience,
        RESTARTS,
    ],
    max_open_rows: 10_000,
    boards: |values| 2 * values.count(&BREEDING.population),
    attempt: |ground, values, walk| evolve(ground, &BREEDING, values, walk, |_, _| Continue(())),
};

/// `raise` gets each child before it joins its generation.
pub(crate) fn evolve(
    ground: &Ground,
    breeding: &Breeding,
    values: &Values,
    walk: &mut Walk,
    raise: impl Fn(&mut Board, &mut Walk) -> Flow,
) -> Flow {
    let mut population = Vec::new();
    for _ in 0..values.count(&breeding.population) {
        population.push(Board::permuted(ground, &mut walk.random));
        walk.spend(ground.puzzle.n() as usize)?;
    }
    walk.start(fittest(&population))?;
    let mut patience = Patience::new(values.count(&breeding.patience));
    while patience.lasts(fittest(&population)) {
        let mut children = vec![fittest(&population).clone()];
        while children.len() < population.len()
            && children.last().is_some_and(|it| it.attacks() > 0)
        {
            let random = &mut walk.random;
            let parent = |random: &mut Random| {
                winner(&population, values.count(&breeding.tournament), random)
            };
            let mut child = parent(random).clone();
            if random.random_bool(values.of(&breeding.crossover)) {
                cross(&mut child, parent(random), random);
            }
            if random.random_bool(values.of(&breeding.mutation))
                && let Some(swap) = child.random_exchange(child.random_queen(random), random)
            {
                child.make(swap);
            }
            raise(&mut child, walk)?;
            walk.spend(ground.puzzle.n() as usize)?;
            children.push(child);
        }
        population = children;
        walk.generation(fittest(&population))?;
    }
    Continue(())
}

/// Of several, the youngest, so that the best board can drift where nothing is better.
fn fittest<'a, 'b>(population: &'a [Board<'b>]) -> &'a Board<'b> {
    population.iter().rev().min_by_key(|board| board.attacks()).expect("a population is not empty")
}

fn winner<'a, 'b>(
    population: &'a [Board<'b>],
    entrants: u64,
    random: &mut Random,
) -> &'a Board<'b> {
    let entrants = (0..entrants)
        .map(|_| &population[random.random_range(0..population.len() as u32) as usize]);
    entrants.min_by_key(|board| board.attacks()).expect("a tournament is not empty")
}

/// Gives a run of the child's rows the other parent's columns, each by a swap.
fn cross(child: &mut Board, other: &Board, random: &mut Random) {
    let ends = [child.random_queen(random), child.random_queen(random)];
    for queen in ends[0].min(ends[1])..=ends[0].max(ends[1]) {
        if let Some(swap) = child.exchange(queen, other.col(queen)) {
            child.make(swap);
        }
    }
}
