//! Searches over constraints, for every rule set.
//!
//! They use symmetry at the root. Once a square has had its turn, all its images are dropped: a
//! solution with a queen on one of them is an image of a solution that has been found.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop, Stopped};
use nq_sat_rules::{Images, Label, System};

use crate::{Event, VectorPath, Work};

mod cover;
mod exact;
mod loose;
mod set;
mod walk;

use set::Set;
use walk::{Errand, Tallies};

/// The widest set has so many members.
const MAX_SQUARES: usize = 4_096;

/// Each queen takes a frame of the stack.
const MAX_QUEENS: u32 = 200;

/// Enough to keep threads busy and a progress bar moving.
const BRANCHES: f64 = 1_024.0;

/// A system is past the limit of the searches over constraints.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "beyond the classic rules the search engine has a limit of 4,096 undecided squares and \
     200 queens to place"
)]
pub struct TooWide;

/// A system with the tables of the search that suits it.
pub struct Explorer {
    tree: Box<dyn Tree>,
    open: Vec<Square>,
    images: Images,
}

/// A part of the search, which can go to a thread.
#[derive(Clone, Debug)]
pub struct Branch {
    position: Position,
    /// The images of its first queen, where that stands for all of them.
    orbit: Vec<u16>,
    /// Its share of all the work, out of 1.
    pub share: f64,
}

/// A part of a count. Each of the members of a class that are found brings a fraction of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally(u128);

impl Tally {
    /// Every number of queens that an orbit can hold divides this.
    const WHOLE: u128 = 840;

    /// So many whole solutions.
    pub fn of(solutions: usize) -> Self {
        Self(solutions as u128 * Self::WHOLE)
    }

    /// Adds another part.
    pub fn add(&mut self, other: Self) {
        self.0 += other.0;
    }

    /// The count once all parts are in, and a lower bound before.
    pub fn solutions(self) -> u128 {
        self.0 / Self::WHOLE
    }
}

/// A place in a tree. Squares go by their number among the open ones of the system.
#[derive(Clone, Debug)]
struct Position {
    queens: Vec<u16>,
    /// Squares that get no queen here, whatever the constraints say.
    dropped: Vec<u16>,
}

/// What each search over constraints provides.
trait Tree: Sync {
    /// Squares of which every solution below has one, or `None` where there is too little left to
    /// cut in parts.
    fn choices(&self, position: &Position) -> Option<Vec<u16>>;

    /// Visits every solution below.
    fn walk(&self, position: &Position, errand: Errand) -> Result<Tallies, Stopped>;
}

/// The constraints that every tree has: at most one queen on some squares.
struct Squares<const W: usize> {
    all: Set<W>,
    /// What a queen on each square closes, itself included.
    closes: Vec<Set<W>>,
}

impl<const W: usize> Squares<W> {
    fn new(system: &System) -> Self {
        let numbers = 0..system.open.len() as u16;
        let mut closes: Vec<Set<W>> =
            numbers.clone().map(|square| [square].into_iter().collect()).collect();
        for constraint in system.constraints.iter().filter(|each| each.most == Some(1)) {
            let squares = set_of(system, &constraint.squares);
            squares.members().for_each(|square| closes[usize::from(square)].add(&squares));
        }
        Self { all: numbers.collect(), closes }
    }

    fn open_at(&self, position: &Position) -> Set<W> {
        let open = self.all - position.dropped.iter().copied().collect();
        position.queens.iter().fold(open, |open, &queen| open - self.closes[usize::from(queen)])
    }
}

fn set_of<const W: usize>(system: &System, squares: &[Square]) -> Set<W> {
    let numbers = squares.iter().filter_map(|square| system.open.binary_search(square).ok());
    numbers.map(|number| number as u16).collect()
}

/// How many members a set must take: open squares, or squares to dominate.
fn width(system: &System) -> usize {
    system.open.len().max(system.constraints.iter().filter(|each| each.most.is_none()).count())
}

fn tree<const W: usize>(system: &System, queens: u32) -> Box<dyn Tree> {
    let mut needy = system.constraints.iter().filter(|each| each.least > 0);
    if needy.clone().any(|each| each.most.is_none()) {
        Box::new(cover::Cover::<W>::new(system, queens))
    } else if needy.all(|each| each.label == Label::Total) {
        Box::new(loose::Loose::<W>::new(system, queens))
    } else {
        Box::new(exact::Exact::<W>::new(system, queens))
    }
}

#[doc(hidden)]
impl Explorer {
    /// Whether a system is within the limits.
    pub fn takes(system: &System) -> bool {
        width(system) <= MAX_SQUARES && system.queens.is_some_and(|queens| queens <= MAX_QUEENS)
    }

    /// The search of a system that has these symmetries, and says how many queens it takes.
    pub fn new(system: &System, images: Images) -> Result<Self, TooWide> {
        if !Self::takes(system) {
            return Err(TooWide);
        }
        let queens = system.queens.ok_or(TooWide)?;
        let tree = match width(system) {
            ..=128 => tree::<2>(system, queens),
            129..=256 => tree::<4>(system, queens),
            257..=448 => tree::<7>(system, queens),
            449..=1_024 => tree::<16>(system, queens),
            _ => tree::<{ MAX_SQUARES / 64 }>(system, queens),
        };
        Ok(Self { tree, open: system.open.clone(), images })
    }

    /// The whole search in parts, in order.
    pub fn branches(&self) -> impl Iterator<Item = Branch> + Send {
        let position = Position { queens: Vec::new(), dropped: Vec::new() };
        let mut todo = vec![Branch { position, orbit: Vec::new(), share: 1.0 }];
        std::iter::from_fn(move || {
            loop {
                let branch = todo.pop()?;
                if branch.share * BRANCHES > 1.0
                    && let Some(choices) = self.tree.choices(&branch.position)
                    && !choices.is_empty()
                {
                    todo.extend(self.children(&branch, &choices).into_iter().rev());
                } else {
                    return Some(branch);
                }
            }
        })
    }

    fn children(&self, parent: &Branch, choices: &[u16]) -> Vec<Branch> {
        let (mut children, mut rest) = (Vec::new(), parent.clone());
        for &queen in choices {
            if rest.position.dropped.contains(&queen) {
                continue;
            }
            let mut child = rest.clone();
            child.position.queens.push(queen);
            if parent.position.queens.is_empty() {
                child.orbit = self.orbit(queen);
                rest.position.dropped.extend(&child.orbit);
            } else {
                rest.position.dropped.push(queen);
            }
            children.push(child);
        }
        let share = parent.share / children.len() as f64;
        children.iter_mut().for_each(|child| child.share = share);
        children
    }

    fn orbit(&self, square: u16) -> Vec<u16> {
        let images = self.images.of_square(self.open[usize::from(square)]);
        let numbers = images.filter_map(|image| self.open.binary_search(&image).ok());
        let mut orbit: Vec<_> = numbers.map(|number| number as u16).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// Tells of solutions, sorted and the givens aside. In the whole search there is one of every
    /// class at least.
    pub fn find(
        &self,
        branch: &Branch,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Event<Vec<Square>>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let listener = &mut |event: Event<&[u16]>| match event {
            Event::Worked(work) => listener(Event::Worked(branch.scaled(work))),
            Event::Found(numbers) => {
                let mut queens: Vec<_> =
                    numbers.iter().map(|&i| self.open[usize::from(i)]).collect();
                queens.sort_unstable();
                listener(Event::Found(queens))
            }
        };
        self.tree.walk(&branch.position, Errand { path, stop, listener, tally_by: None }).map(drop)
    }

    /// The class of a find, the least member first, for just one of its members that are found.
    pub fn class_led_by(&self, branch: &Branch, found: &[Square]) -> Option<Vec<Vec<Square>>> {
        let first = branch.position.queens.first().map(|&first| self.open[usize::from(first)]);
        let class = self.images.class_of(found);
        let leader =
            class.iter().find(|member| first.is_none_or(|first| member.contains(&first)))?;
        (leader == found).then_some(class)
    }

    /// Counts the solutions of a branch, and of the images that it stands for.
    pub fn count(
        &self,
        branch: &Branch,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Work) -> ControlFlow<()>,
    ) -> Result<Tally, Stopped> {
        let listener = &mut |event: Event<&[u16]>| match event {
            Event::Worked(work) => listener(branch.scaled(work)),
            Event::Found(_) => ControlFlow::Continue(()),
        };
        let errand = Errand { path, stop, listener, tally_by: Some(&branch.orbit) };
        let tallies = self.tree.walk(&branch.position, errand)?;
        // A solution with m queens on the orbit would be found from m of its squares.
        let orbit = branch.orbit.len().max(1) as u128;
        let parts =
            (0..).zip(tallies).map(|(m, found)| found * orbit * Tally::WHOLE / u128::max(m, 1));
        Ok(Tally(parts.sum()))
    }
}

impl Branch {
    fn scaled(&self, work: Work) -> Work {
        Work { share: work.share * self.share, ..work }
    }
}
