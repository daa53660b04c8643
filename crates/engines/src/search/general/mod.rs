//! Searches over constraints, for every rule set.
//!
//! An [`Explorer`] has the one of four trees that suits its system. `branch` cuts a tree into parts, a
//! `walk` goes down one, and `tally` counts it.

use std::ops::ControlFlow;

use nq_sat_board::{Group, Label, Shape, System};
use nq_sat_board::{Square, Stop, Stopped};

use crate::search::{Event, VectorPath};

mod branch;
mod cover;
mod exact;
mod loose;
mod repair;
mod set;
mod tally;
mod walk;
mod wide;

pub use branch::Branch;
use branch::Position;
pub use repair::Repair;
use set::Set;
pub use tally::{Counted, Tally};
use walk::{Detail, Errand, Find};
use wide::Wide;

/// The widest set has so many members.
const MAX_SQUARES: usize = 4_096;

/// Each queen takes a frame of the stack.
const MAX_QUEENS: u32 = 200;

/// A system is past the limit of the searches over constraints.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "beyond the classic rules the search engine has a limit of 4,096 undecided squares and \
     200 queens to place, unless the queens are at most 8 and need not dominate"
)]
pub struct TooWide;

/// A system with the tables of the search that suits it.
pub struct Explorer {
    tree: Box<dyn Tree>,
    open: Vec<Square>,
    queens: u32,
    images: Group,
    /// For each symmetry, the identity first, the image of each open square.
    images_of: Vec<Vec<u32>>,
}

/// What each search over constraints provides.
trait Tree: Sync {
    /// Squares of which every solution below has one, or `None` where there is too little left to
    /// cut in parts.
    fn choices(&self, position: &Position) -> Option<Vec<u32>>;

    /// Whether no constraint has too many of these queens.
    fn fits(&self, queens: &[u32]) -> bool;

    /// Visits every solution below.
    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped>;
}

/// The number of each open square of a system.
struct Numbers {
    shape: Shape,
    of: Vec<u32>,
}

impl Numbers {
    fn new(system: &System) -> Self {
        let (shape, mut of) = (system.shape, vec![0; system.shape.area()]);
        (0..).zip(&system.open).for_each(|(number, &square)| of[shape.index(square)] = number);
        Self { shape, of }
    }

    fn of(&self, square: Square) -> u32 {
        self.of[self.shape.index(square)]
    }

    fn of_all(&self, squares: &[Square]) -> impl Iterator<Item = u32> {
        squares.iter().map(|&square| self.of(square))
    }
}

/// The constraints that every tree on sets has: at most one queen on some squares.
struct Squares<const W: usize> {
    all: Set<W>,
    /// What a queen on each square closes, itself included.
    closes: Vec<Set<W>>,
}

impl<const W: usize> Squares<W> {
    fn new(system: &System, numbers: &Numbers) -> Self {
        let all = 0..system.open.len() as u32;
        let mut closes: Vec<_> = all.clone().map(|square| Set::from_iter([square])).collect();
        for constraint in system.constraints.iter().filter(|each| each.most == Some(1)) {
            let squares: Set<W> = numbers.of_all(&constraint.squares).collect();
            squares.members().for_each(|square| closes[square as usize].add(&squares));
        }
        Self { all: all.collect(), closes }
    }

    fn open_at(&self, position: &Position) -> Set<W> {
        let open = self.all - position.dropped().collect();
        position.queens.iter().fold(open, |open, &queen| open - self.closes[queen as usize])
    }

    fn fit(&self, queens: &[u32]) -> bool {
        let all: Set<W> = queens.iter().copied().collect();
        queens.iter().all(|&queen| (all & self.closes[queen as usize]).len() == 1)
    }
}

/// How many members a set must take: open squares, or squares to dominate.
fn width(system: &System) -> usize {
    system.open.len().max(system.constraints.iter().filter(|each| each.most.is_none()).count())
}

fn fits_sets(system: &System, queens: u32) -> bool {
    width(system) <= MAX_SQUARES && queens <= MAX_QUEENS
}

fn on_sets<const W: usize>(system: &System, numbers: &Numbers, queens: u32) -> Box<dyn Tree> {
    let mut needy = system.constraints.iter().filter(|each| each.least > 0);
    if needy.clone().any(|each| each.most.is_none()) {
        Box::new(cover::Cover::<W>::new(system, numbers, queens))
    } else if needy.all(|each| each.label == Label::Total) {
        Box::new(loose::Loose::<W>::new(system, numbers, queens))
    } else {
        Box::new(exact::Exact::<W>::new(system, numbers, queens))
    }
}

impl Explorer {
    /// Whether a system is within the limits.
    pub fn takes(system: &System) -> bool {
        system.queens.is_some_and(|queens| fits_sets(system, queens) || Wide::takes(system, queens))
    }

    /// The search of a system that has these symmetries, and says how many queens it takes.
    ///
    /// # Errors
    /// If the system is past the limit of every tree.
    pub fn new(system: &System, images: Group) -> Result<Self, TooWide> {
        let queens = system.queens.filter(|_| Self::takes(system)).ok_or(TooWide)?;
        let numbers = &Numbers::new(system);
        let tree = match width(system) {
            _ if !fits_sets(system, queens) => Box::new(Wide::new(system, numbers, queens)),
            ..=128 => on_sets::<2>(system, numbers, queens),
            129..=256 => on_sets::<4>(system, numbers, queens),
            257..=448 => on_sets::<7>(system, numbers, queens),
            449..=1_024 => on_sets::<16>(system, numbers, queens),
            _ => on_sets::<{ MAX_SQUARES / 64 }>(system, numbers, queens),
        };
        Ok(Self::on(tree, system, numbers, queens, images))
    }

    fn on(
        tree: Box<dyn Tree>,
        system: &System,
        numbers: &Numbers,
        queens: u32,
        images: Group,
    ) -> Self {
        let mut images_of = vec![Vec::new(); images.of_square(Square::new(0, 0)).count()];
        for &square in &system.open {
            for (of, image) in images_of.iter_mut().zip(images.of_square(square)) {
                of.push(numbers.of(image));
            }
        }
        Self { tree, open: system.open.clone(), queens, images, images_of }
    }

    /// Tells of solutions, sorted and the givens aside. In the whole search there is one of every
    /// class at least.
    ///
    /// # Errors
    /// After a stop.
    pub fn find(
        &self,
        branch: &Branch,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Event<Vec<Square>>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let listener = &mut |event: Event<Find>| match event {
            Event::Worked(work) => listener(Event::Worked(branch.scaled(work))),
            Event::Found(Find::Queens(numbers)) => {
                let mut queens: Vec<_> = numbers.iter().map(|&i| self.open[i as usize]).collect();
                queens.sort_unstable();
                listener(Event::Found(queens))
            }
            Event::Found(Find::Number(_)) => ControlFlow::Continue(()),
        };
        self.tree.walk(&branch.position, Errand { path, stop, detail: Detail::Queens, listener })
    }

    /// The class of a find, the least member first, for just one of its members that are found.
    pub fn class_led_by(&self, branch: &Branch, found: &[Square]) -> Option<Vec<Vec<Square>>> {
        let first = branch.position.queens.first().map(|&first| self.open[first as usize]);
        let class = self.images.class_of(found);
        let leader =
            class.iter().find(|member| first.is_none_or(|first| member.contains(&first)))?;
        (leader == found).then_some(class)
    }
}
