//! What each search over constraints provides.

use nq_sat_board::{Square, Stopped};
use nq_sat_rules::System;

use super::set::Set;
use super::walk::{Errand, Tallies};

/// A place in a tree. Squares go by their number among the open ones of the system.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub(super) queens: Vec<u16>,
    /// Squares that get no queen here, whatever the constraints say.
    pub(super) dropped: Vec<u16>,
}

pub(super) trait Tree: Sync {
    /// Squares of which every solution below has one, or `None` where there is too little left to
    /// cut in parts.
    fn choices(&self, position: &Position) -> Option<Vec<u16>>;

    /// Visits every solution below.
    fn walk(&self, position: &Position, errand: Errand) -> Result<Tallies, Stopped>;
}

/// The constraints that every tree has: at most one queen on some squares.
pub(super) struct Squares<const W: usize> {
    pub(super) all: Set<W>,
    /// What a queen on each square closes, itself included.
    pub(super) closes: Vec<Set<W>>,
}

impl<const W: usize> Squares<W> {
    pub(super) fn new(system: &System) -> Self {
        let numbers = 0..system.open.len() as u16;
        let mut closes: Vec<Set<W>> =
            numbers.clone().map(|square| [square].into_iter().collect()).collect();
        for constraint in system.constraints.iter().filter(|each| each.most == Some(1)) {
            let squares = set_of(system, &constraint.squares);
            squares.members().for_each(|square| closes[usize::from(square)].add(&squares));
        }
        Self { all: numbers.collect(), closes }
    }

    pub(super) fn open_at(&self, position: &Position) -> Set<W> {
        let open = self.all - position.dropped.iter().copied().collect();
        position.queens.iter().fold(open, |open, &queen| open - self.closes[usize::from(queen)])
    }
}

pub(super) fn set_of<const W: usize>(system: &System, squares: &[Square]) -> Set<W> {
    let numbers = squares.iter().filter_map(|square| system.open.binary_search(square).ok());
    numbers.map(|number| number as u16).collect()
}
