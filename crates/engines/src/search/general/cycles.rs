//! The cycles in which a symmetry moves the open squares. A set that it keeps has all of a cycle or none.

use std::collections::BTreeSet;

use nq_sat_board::{Constraint, Symmetry, System};

use super::tree::Numbers;
use super::walk::binomial;

pub(super) struct Cycles {
    pub(super) all: Vec<Vec<u32>>,
    /// The place of each open square's cycle.
    of_square: Vec<u32>,
}

impl Cycles {
    /// The symmetry must be one of the system.
    pub(super) fn of(symmetry: Symmetry, system: &System, numbers: &Numbers) -> Self {
        let (mut all, mut of_square) = (Vec::new(), vec![u32::MAX; system.open.len()]);
        for &first in &system.open {
            let (mut cycle, mut square) = (Vec::new(), first);
            while of_square[numbers.of(square) as usize] == u32::MAX {
                of_square[numbers.of(square) as usize] = all.len() as u32;
                cycle.push(numbers.of(square));
                square = system.shape.image(square, symmetry);
            }
            if !cycle.is_empty() {
                all.push(cycle);
            }
        }
        Self { all, of_square }
    }

    pub(super) fn lengths(&self) -> Lengths {
        let mut lengths = [0; 5];
        self.all.iter().for_each(|cycle| lengths[cycle.len()] += 1);
        lengths
    }

    /// For each of some covers the cycles of which one must have queens. The images of a square need the same.
    pub(super) fn needs<'a>(
        &self,
        covers: impl Iterator<Item = &'a Constraint>,
        numbers: &Numbers,
    ) -> Vec<Vec<u32>> {
        let need = |cover: &Constraint| {
            let cycles =
                numbers.of_all(&cover.squares).map(|square| self.of_square[square as usize]);
            Vec::from_iter(BTreeSet::from_iter(cycles))
        };
        Vec::from_iter(covers.map(need).collect::<BTreeSet<_>>())
    }
}

/// How many cycles have each length. A turn or a reflection has cycles of 1, 2 and 4.
pub(super) type Lengths = [usize; 5];

/// The ways to take some cycles with so many squares in all.
pub(super) fn ways_to_take([_, ones, twos, _, fours]: Lengths, squares: usize) -> u128 {
    let Some(others) = (ones + 2 * twos + 4 * fours).checked_sub(squares) else { return 0 };
    let (fewer, mut ways) = (squares.min(others), 0u128);
    for of_four in 0..=fours.min(fewer / 4) {
        for of_two in 0..=twos.min((fewer - 4 * of_four) / 2) {
            let of_one = fewer - 4 * of_four - 2 * of_two;
            if of_one <= ones {
                let longer = binomial(fours, of_four).saturating_mul(binomial(twos, of_two));
                ways = ways.saturating_add(longer.saturating_mul(binomial(ones, of_one)));
            }
        }
    }
    ways
}
