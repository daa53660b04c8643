//! What the four trees have in common.

use std::sync::Arc;

use nq_sat_board::{BitSet, Shape, Square, Stopped, System};

use crate::search::Work;
use crate::search::general::by_lines::Case;
use crate::search::general::walk::Errand;

pub(super) type Set<const W: usize> = BitSet<u32, W>;

/// A place in a tree. Squares go by their number among the open ones of the system.
#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    pub(super) queens: Vec<u32>,
    /// The first so many squares of each list, which a piece shares with its siblings.
    dropped: Vec<(Arc<[u32]>, usize)>,
}

impl Position {
    /// Squares that get no further queen here, whatever the constraints say.
    pub(super) fn dropped(&self) -> impl Iterator<Item = u32> {
        self.dropped.iter().flat_map(|(squares, count)| &squares[..*count]).copied()
    }

    pub(super) fn after(&self, queens: &[u32], dropped: &Arc<[u32]>, count: usize) -> Self {
        let mut next = self.clone();
        next.queens.extend(queens);
        next.dropped.push((dropped.clone(), count));
        next
    }
}

/// What each search over constraints provides.
pub(super) trait Tree: Sync {
    /// Squares of which every solution below has one, or `None` where there is too little left to
    /// cut in parts.
    fn choices(&self, position: &Position) -> Option<Vec<u32>>;

    /// Whether no constraint has too many of these queens.
    fn fits(&self, queens: &[u32]) -> bool;

    /// Visits every solution below.
    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped>;
}

/// The number of each open square of a system.
pub(super) struct Numbers {
    pub(super) shape: Shape,
    pub(super) of: Vec<u32>,
}

impl Numbers {
    pub(super) fn new(system: &System) -> Self {
        let (shape, mut of) = (system.shape, vec![0; system.shape.area()]);
        (0..).zip(&system.open).for_each(|(number, &square)| of[shape.index(square)] = number);
        Self { shape, of }
    }

    pub(super) fn of(&self, square: Square) -> u32 {
        self.of[self.shape.index(square)]
    }

    pub(super) fn of_all(&self, squares: &[Square]) -> impl Iterator<Item = u32> {
        squares.iter().map(|&square| self.of(square))
    }
}

/// The constraints that every tree on sets has: at most one queen on some squares.
pub(super) struct Squares<const W: usize> {
    pub(super) all: Set<W>,
    /// What a queen on each square closes, itself included.
    pub(super) closes: Vec<Set<W>>,
}

impl<const W: usize> Squares<W> {
    pub(super) fn new(system: &System, numbers: &Numbers) -> Self {
        let all = 0..system.open.len() as u32;
        let mut closes: Vec<_> = all.clone().map(|square| Set::from_iter([square])).collect();
        for constraint in system.constraints.iter().filter(|each| each.most == Some(1)) {
            let squares: Set<W> = numbers.of_all(&constraint.squares).collect();
            squares.iter().for_each(|square| closes[square as usize].add(&squares));
        }
        Self { all: all.collect(), closes }
    }

    pub(super) fn open_at(&self, position: &Position) -> Set<W> {
        let open = self.all - position.dropped().collect();
        position.queens.iter().fold(open, |open, &queen| open - self.closes[queen as usize])
    }

    pub(super) fn fit(&self, queens: &[u32]) -> bool {
        let all: Set<W> = queens.iter().copied().collect();
        queens.iter().all(|&queen| (all & self.closes[queen as usize]).len() == 1)
    }
}

/// A part of the search, which can go to a thread.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(super) position: Position,
    /// In the search by lines, the position is the root, and this is the part.
    pub(super) case: Option<Case>,
    /// In a count, a bit for each symmetry that keeps its queens of the first orbit. It stands for their
    /// other images too.
    pub(super) keeping: u8,
    /// Its fraction of all the work, out of 1.
    pub fraction: f64,
}

impl Piece {
    pub(super) fn scaled(&self, work: Work) -> Work {
        Work { fraction: work.fraction * self.fraction, ..work }
    }
}

/// What a count asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The solutions.
    Solutions,
    /// Their classes too.
    Classes,
    /// Their queens on each square too.
    Squares,
}
