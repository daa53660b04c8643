//! Turns what an engine finds into the boards that the caller asked for.

use std::ops::{ControlFlow, RangeInclusive};

use nq_sat_board::{Group, Placement, Puzzle, Solution, Square, Stopped};

use crate::outcome::{completed, verified};
use crate::{Count, Monitor, Result, Settings};

/// The open rows for which a listing is cut into cubes, and finds one board of each class. Below,
/// the textbook loop is fast enough. Above, no listing ever ends, so the first boards must come at
/// once, and deep cubes are hard to complete.
pub(crate) const ROWS_WITH_CUBES: RangeInclusive<u32> = 9..=24;

pub(crate) struct Listing<'a> {
    puzzle: &'a Puzzle,
    group: Group,
    fundamental: bool,
    visit: &'a mut dyn FnMut(&Solution) -> ControlFlow<()>,
    monitor: &'a Monitor,
    count: u128,
    cut_short: Result<()>,
}

impl<'a> Listing<'a> {
    pub(crate) fn run(
        puzzle: &'a Puzzle,
        fundamental: bool,
        settings: &'a Settings,
        visit: &'a mut dyn FnMut(&Solution) -> ControlFlow<()>,
        engine: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Count> {
        let by_classes = fundamental || ROWS_WITH_CUBES.contains(&puzzle.open_rows());
        let group = if by_classes { Group::of(puzzle) } else { Group::trivial(puzzle.n()) };
        let monitor = &settings.monitor;
        let mut listing =
            Self { puzzle, group, fundamental, visit, monitor, count: 0, cut_short: Ok(()) };
        let ended = engine(&mut listing);
        Count::of(listing.count, listing.cut_short.and(ended))
    }

    /// The symmetries whose images the listing adds, so that an engine need not find them.
    pub(crate) fn group(&self) -> Group {
        self.group.clone()
    }

    /// For an engine that finds one member of each class.
    pub(crate) fn add_class(&mut self, queens: Vec<Square>) -> ControlFlow<()> {
        self.add(queens, Group::class_of)
    }

    /// For an engine that finds the leader of each class, and maybe other members too.
    pub(crate) fn add_if_leader(&mut self, queens: Vec<Square>) -> ControlFlow<()> {
        self.add(queens, |group, found| group.class_led_by(found).unwrap_or_default())
    }

    /// For an engine that finds every solution, and whose order is kept.
    pub(crate) fn add_each(&mut self, queens: Vec<Square>) -> ControlFlow<()> {
        if !self.fundamental {
            self.group = Group::trivial(self.puzzle.n());
        }
        self.add(queens, |group, found| {
            let class = group.class_of(found);
            if found.queens().eq(class[0].queens().iter().copied()) { class } else { Vec::new() }
        })
    }

    fn add(
        &mut self,
        queens: Vec<Square>,
        class: fn(&Group, &Solution) -> Vec<Placement>,
    ) -> ControlFlow<()> {
        self.cut_short = completed(self.puzzle, queens).and_then(|found| {
            if self.group.is_trivial() {
                return self.show(&found);
            }
            let class = class(&self.group, &found);
            let mut wanted = class.iter().take(if self.fundamental { 1 } else { class.len() });
            wanted.try_for_each(|image| self.show(&verified(self.puzzle, image)?))
        });
        self.monitor.set_found(self.count);
        if self.cut_short.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn show(&mut self, solution: &Solution) -> Result<()> {
        self.count += 1;
        (self.visit)(solution).continue_value().ok_or(Stopped::Interrupted.into())
    }
}
