//! A puzzle under way: its queens, and the squares that are still open.

use crate::hint::logic::grid::{Grid, MAX_SIDE, Set};
use crate::hint::logic::step::{House, Reason, Step};

/// A search for room ends after so many branches, as if there were room. That only loses a hint.
const MOST_BRANCHES: u32 = 2_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) open: Set,
    pub(crate) queens: Set,
    /// How many more queens each house needs.
    needs: [u8; 3 * MAX_SIDE as usize],
}

impl<'a> Position<'a> {
    /// The marks as they are: what a queen attacks may still be open. No house may have too many.
    pub(crate) fn new(grid: &'a Grid, queens: Set, closed: Set) -> Self {
        let mut needs = [0; _];
        for house in grid.all_houses() {
            needs[house] = (grid.stars - (queens & grid.squares[house]).sparse_len()) as u8;
        }
        Self { grid, open: grid.whole - queens - closed, queens, needs }
    }

    /// The start of a puzzle, with all closed that its givens attack.
    pub(crate) fn start(grid: &'a Grid, givens: Set, blocked: Set) -> Self {
        let mut this = Self::new(grid, Set::EMPTY, blocked);
        givens.iter().for_each(|queen| this.place(queen));
        this
    }

    pub(crate) fn needs(&self, house: usize) -> u32 {
        self.needs[house].into()
    }

    #[inline]
    pub(crate) fn open_in(&self, house: usize) -> Set {
        self.open & self.grid.squares[house]
    }

    /// The houses that still need a queen.
    pub(crate) fn hungry(&self) -> impl Iterator<Item = usize> + use<> {
        let needs = self.needs;
        self.grid.all_houses().filter(move |&house| needs[house] > 0)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.hungry().next().is_none()
    }

    /// What a queen on this square closes, or would close, and the square itself. Between open squares
    /// this is mutual.
    #[inline]
    pub(crate) fn reach(&self, square: usize) -> Set {
        let last = u32::from(!self.queens.contains(square));
        let mut reach = self.grid.near[square];
        for &house in self.grid.houses_of(square) {
            if self.needs(house) == last {
                reach.add(&self.grid.squares[house]);
            }
        }
        reach
    }

    /// The square must be open.
    pub(crate) fn place(&mut self, queen: usize) {
        self.open = self.open - self.reach(queen);
        self.queens.insert(queen);
        self.grid.houses_of(queen).iter().for_each(|&house| self.needs[house] -= 1);
    }

    pub(crate) fn with_queen(mut self, queen: usize) -> Self {
        self.place(queen);
        self
    }

    pub(crate) fn close(&mut self, squares: Set) {
        self.open = self.open - squares;
    }

    /// Squares for so many queens, of which no two are near each other.
    pub(crate) fn room(&self, among: Set, queens: u32) -> Option<Set> {
        self.room_within(among, queens, &mut { MOST_BRANCHES })
    }

    fn room_within(&self, among: Set, queens: u32, branches: &mut u32) -> Option<Set> {
        if queens == 0 {
            return Some(Set::EMPTY);
        }
        let first = among.first()?;
        if queens == 1 {
            return Some(Set::of(first));
        } else if *branches == 0 {
            return Some(among);
        }
        *branches -= 1;
        // If no queen were near the first square, one could move there.
        (among & self.grid.near[first]).iter().find_map(|queen| {
            let mut room = self.room_within(among - self.grid.near[queen], queens - 1, branches)?;
            room.insert(queen);
            Some(room)
        })
    }

    pub(crate) fn is_starved(&self, house: usize) -> bool {
        self.room(self.open_in(house), self.needs(house)).is_none()
    }

    /// A house that has no room for its queens.
    pub(crate) fn starved(&self) -> Option<usize> {
        self.hungry().find(|&house| self.is_starved(house))
    }

    pub(crate) fn house(&self, house: usize) -> House {
        House {
            label: self.grid.labels[house],
            open: self.grid.list(self.open_in(house)),
            needs: self.needs(house),
            has: self.grid.stars - self.needs(house),
        }
    }

    /// The step from here to a later position.
    pub(crate) fn step_to(&self, after: &Self, reason: Reason) -> Step {
        let queens = self.grid.list(after.queens - self.queens);
        Step { queens, closed: self.grid.list(self.open - after.open - after.queens), reason }
    }

    pub(crate) fn closing(&self, squares: Set, reason: Reason) -> Step {
        Step { queens: Vec::new(), closed: self.grid.list(squares), reason }
    }
}
