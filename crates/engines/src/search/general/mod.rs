//! Searches over constraints, for every rule set.
//!
//! An [`Explorer`] has the one of four trees that suits its system. `pieces` cuts a tree up, a
//! `walk` goes down one, and `tally` counts it. A domination with few queens may go `by_lines` instead.

use std::ops::ControlFlow;

use nq_sat_board::{Group, Label, Puzzle, Square, Stop, Stopped, System};

use crate::search::{Event, VectorPath};

mod by_lines;
mod cover;
mod cycles;
mod dense;
mod exact;
mod kept;
mod kept_covers;
mod loose;
mod pieces;
mod repair;

mod tally;
mod tree;
mod walk;
mod wide;

use by_lines::ByLines;
pub use kept::{dense_counts, symmetric_count};
pub use repair::Repair;
pub use tally::Tally;
pub use tree::{Counted, Piece};
use tree::{Numbers, Tree};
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
    /// If there is one, it does the work in place of the tree.
    by_lines: Option<ByLines>,
    open: Vec<Square>,
    queens: u32,
    images: Group,
    /// For each symmetry, the identity first, the image of each open square.
    images_of: Vec<Vec<u32>>,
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
        Self { tree, by_lines: None, open: system.open.clone(), queens, images, images_of }
    }

    /// Turns to the search by lines, if that takes the puzzle. The system must be the puzzle's own.
    #[must_use]
    pub fn by_lines(self, puzzle: &Puzzle, system: &System) -> Self {
        Self { by_lines: ByLines::new(puzzle, system), ..self }
    }

    /// The same, but only if the tree is estimated to take longer. Every machine chooses alike.
    ///
    /// # Errors
    /// After a stop.
    pub fn by_lines_if_faster(
        self,
        puzzle: &Puzzle,
        system: &System,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        match by_lines::as_many_places(puzzle) {
            Some(places) if self.estimate_places(places, stop)? >= places => {
                Ok(self.by_lines(puzzle, system))
            }
            _ => Ok(self),
        }
    }

    /// Whether it has turned to the search by lines.
    pub fn is_by_lines(&self) -> bool {
        self.by_lines.is_some()
    }

    fn walk(&self, piece: &Piece, errand: Errand) -> Result<(), Stopped> {
        match self.by_lines.as_ref().zip(piece.case.as_ref()) {
            Some((by_lines, case)) => by_lines.walk(case, errand),
            None => self.tree.walk(&piece.position, errand),
        }
    }

    /// Tells of solutions, sorted and the givens aside. In the whole search there is one of every
    /// class at least.
    ///
    /// # Errors
    /// After a stop.
    pub fn find(
        &self,
        piece: &Piece,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Event<Vec<Square>>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let listener = &mut |event: Event<Find>| match event {
            Event::Worked(work) => listener(Event::Worked(piece.scaled(work))),
            Event::Found(Find::Queens(numbers)) => {
                let mut queens: Vec<_> = numbers.iter().map(|&i| self.open[i as usize]).collect();
                queens.sort_unstable();
                listener(Event::Found(queens))
            }
            Event::Found(Find::Number(_)) => ControlFlow::Continue(()),
        };
        self.walk(piece, Errand { path, stop, detail: Detail::Queens, listener })
    }

    /// The class of a find, the least member first, for just one of its members that are found.
    pub fn class_led_by(&self, piece: &Piece, found: &[Square]) -> Option<Vec<Vec<Square>>> {
        let first = piece.position.queens.first().map(|&first| self.open[first as usize]);
        let class = self.images.class_of(found);
        let leader =
            class.iter().find(|member| first.is_none_or(|first| member.contains(&first)))?;
        (leader == found).then_some(class)
    }
}
