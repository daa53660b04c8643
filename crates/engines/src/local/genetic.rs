//! Holland's genetic algorithm (1975), with the best board kept. `breed` makes the children.

use std::ops::ControlFlow::Continue;

use super::breed::Generation;
use crate::local::board::Board;
use crate::local::breed::{Breeder, RECOMBINATION, SELECTION};
use crate::local::ground::Ground;
use crate::local::search::{Heuristic, RESTARTS};
use crate::local::setting::{Setting, Values};
use crate::local::walk::{Flow, Patience, Walk};

/// The settings of an evolution, whose defaults depend on what is done to its children.
pub(crate) struct Breeding {
    /// The boards of a generation.
    pub(crate) population: Setting,
    /// A parent is the best of so many random boards.
    pub(crate) tournament: Setting,
    /// The chance that a child has two parents, and the chance that it mutates.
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
        "It keeps many boards, and breeds each generation from the better ones by crossover and \
         mutation. Each step shows the best new child of a generation. Fitness is the pairs of queens that do \
         not attack each other.",
    ],
    settings: &[
        BREEDING.population,
        BREEDING.tournament,
        BREEDING.crossover,
        BREEDING.mutation,
        BREEDING.patience,
        RESTARTS,
        SELECTION,
        RECOMBINATION,
    ],
    max_open_rows: 10_000,
    boards: |values| 2 * values.count(&BREEDING.population),
    attempt: |ground, values, walk| evolve(ground, &BREEDING, values, walk, None),
};

/// Gets each child before it joins its generation.
type Raise<'a> = &'a dyn Fn(&mut Board, &mut Walk) -> Flow;

pub(crate) fn evolve(
    ground: &Ground,
    breeding: &Breeding,
    values: &Values,
    walk: &mut Walk,
    raise: Option<Raise>,
) -> Flow {
    let breeder =
        Breeder::new(values, [&breeding.tournament, &breeding.crossover, &breeding.mutation]);
    let mut population = Vec::from_iter(walk.start_as_given(ground)?);
    let has_started = !population.is_empty();
    let random_board = if breeder.is_one_point { Board::scattered } else { Board::permuted };
    while (population.len() as u64) < values.count(&breeding.population) {
        population.push(random_board(ground, &mut walk.random));
        walk.spend(ground.puzzle.n() as usize)?;
    }
    if !has_started {
        walk.start(fittest(&population))?;
    }
    let mut patience = Patience::new(values.count(&breeding.patience));
    while patience.lasts(fittest(&population)) {
        let (mut children, mut births) = (vec![fittest(&population).clone()], Vec::new());
        let wheel = breeder.wheel(&population);
        while children.len() < population.len()
            && children.last().is_some_and(|it| it.attacks() > 0)
        {
            let (mut child, birth) = breeder.child(&population, &wheel, &mut walk.random);
            if let Some(raise) = raise {
                raise(&mut child, walk)?;
            }
            walk.spend(ground.puzzle.n() as usize)?;
            children.push(child);
            births.push(birth);
        }
        let generation = Generation {
            parents: &population,
            children: &children,
            best_child: children[1..].iter().zip(&births).rev().min_by_key(|(it, _)| it.attacks()),
            crosses_by_swaps: !breeder.is_one_point,
            raises_children: raise.is_some(),
        };
        walk.generation(fittest(&children), &generation)?;
        population = children;
    }
    Continue(())
}

/// Of several, the youngest, so that the best board can drift where nothing is better.
fn fittest<'a, 'b>(population: &'a [Board<'b>]) -> &'a Board<'b> {
    population.iter().rev().min_by_key(|board| board.attacks()).expect("a population is not empty")
}
