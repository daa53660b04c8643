//! How a child comes about: selection, crossover and mutation.

use std::ops::Range;

use nq_sat_board::Square;
use rand::Rng;

use crate::local::board::{Board, Move};
use crate::local::ground::Random;
use crate::local::setting::{Setting, Values};

/// A parent is the best of a few random boards, or is drawn with a chance in proportion to its fitness.
pub(crate) const SELECTION: Setting = Setting::named("selection", &["tournament", "roulette"]);

/// The partially mapped crossover of Goldberg and Lingle (1985) keeps a permutation one, and so does a swap.
/// Russell and Norvig cut at one point, and move one queen, on boards whose columns may repeat.
pub(crate) const RECOMBINATION: Setting = Setting::named("recombination", &["pmx", "one-point"]);

pub(crate) struct Breeder {
    /// `None` is the roulette wheel.
    entrants: Option<u64>,
    pub(crate) is_one_point: bool,
    crossover: f64,
    mutation: f64,
}

/// How one child came about. Parents are places in the generation before.
#[derive(Clone, Debug)]
pub struct Birth {
    /// The board that it began as.
    pub parent: usize,
    /// The other parent, and which queens took its columns, counting only those that can move.
    pub crossed: Option<(usize, Range<usize>)>,
    /// From where to where a queen then moved, and where another went that took its column.
    pub mutated: Option<(Square, Square, Option<Square>)>,
}

impl Breeder {
    pub(crate) fn new(values: &Values, [entrants, crossover, mutation]: [&Setting; 3]) -> Self {
        Self {
            entrants: (values.name(&SELECTION) == "tournament").then(|| values.count(entrants)),
            is_one_point: values.name(&RECOMBINATION) == "one-point",
            crossover: values.of(crossover),
            mutation: values.of(mutation),
        }
    }

    /// The running sum of a generation's fitness, if the wheel needs it.
    pub(crate) fn wheel(&self, population: &[Board]) -> Vec<u64> {
        let (mut wheel, mut sum) = (Vec::new(), 0);
        if self.entrants.is_none() {
            for board in population {
                sum += board.fitness();
                wheel.push(sum);
            }
        }
        wheel
    }

    pub(crate) fn child<'a>(
        &self,
        population: &[Board<'a>],
        wheel: &[u64],
        random: &mut Random,
    ) -> (Board<'a>, Birth) {
        let parent = self.parent(population, wheel, random);
        let (mut child, mut birth) =
            (population[parent].clone(), Birth { parent, crossed: None, mutated: None });
        if random.random_bool(self.crossover) {
            let other = self.parent(population, wheel, random);
            birth.crossed = Some((other, self.cross(&mut child, &population[other], random)));
        }
        if random.random_bool(self.mutation)
            && let Some(it) = self.mutation(&child, random)
        {
            let from = child.square(it.queen);
            child.make(it);
            birth.mutated =
                Some((from, child.square(it.queen), it.partner.map(|it| child.square(it))));
        }
        (child, birth)
    }

    fn parent(&self, population: &[Board], wheel: &[u64], random: &mut Random) -> usize {
        let any = |random: &mut Random| random.random_range(0..population.len() as u32) as usize;
        match (self.entrants, wheel.last()) {
            (Some(entrants), _) => {
                let entrants = (0..entrants).map(|_| any(random));
                entrants
                    .min_by_key(|&it| population[it].attacks())
                    .expect("a tournament is not empty")
            }
            (None, Some(&whole @ 1..)) => {
                let ball = random.random_range(0..whole);
                wheel.partition_point(|&sum| sum <= ball)
            }
            (None, _) => any(random),
        }
    }

    /// Gives a run of the child's queens the other parent's columns.
    fn cross(&self, child: &mut Board, other: &Board, random: &mut Random) -> Range<usize> {
        if self.is_one_point {
            let cut = random.random_range(1..child.size().max(2) as u32) as usize;
            (cut..child.size()).for_each(|queen| child.shift(queen, other.col(queen)));
            return cut..child.size();
        }
        let ends = [child.random_queen(random), child.random_queen(random)];
        let run = ends[0].min(ends[1])..ends[0].max(ends[1]) + 1;
        for queen in run.clone() {
            if let Some(swap) = child.exchange(queen, other.col(queen)) {
                child.make(swap);
            }
        }
        run
    }

    fn mutation(&self, child: &Board, random: &mut Random) -> Option<Move> {
        let it = child.random_exchange(child.random_queen(random), random)?;
        Some(if self.is_one_point { Move { partner: None, ..it } } else { it })
    }
}

/// What a new generation came from, and what it is.
#[derive(Debug)]
pub struct Generation<'a> {
    /// The generation before.
    pub parents: &'a [Board<'a>],
    /// The new one. The first is the best of the parents.
    pub children: &'a [Board<'a>],
    /// The best of the others.
    pub best_child: Option<(&'a Board<'a>, &'a Birth)>,
    /// Whether a crossover also moves the queens that had the columns it gives.
    pub crosses_by_swaps: bool,
    /// Whether children improve themselves after their birth.
    pub raises_children: bool,
}
