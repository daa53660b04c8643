//! The search where some houses need their queens: rows, columns, regions, the diagonals of a torus.
//! It branches on the house with the fewest squares to spare.

use nq_sat_board::{Stopped, System};

use super::tree::{Numbers, Position, Set, Squares, Tree};
use super::walk::{Errand, Walk};

pub(super) struct Exact<const W: usize> {
    squares: Squares<W>,
    houses: Vec<Set<W>>,
    needs: Vec<Need>,
    queens: u32,
    /// Whether a house takes several queens, and so is closed only by its last.
    has_stars: bool,
}

/// A house, and how many queens it still needs.
#[derive(Clone, Copy, Default)]
struct Need {
    house: u16,
    queens: u16,
}

/// The open squares of the tightest house, and how many of them stay empty.
struct Tightest<const W: usize> {
    squares: Set<W>,
    spare: u32,
}

impl<const W: usize> Exact<W> {
    pub(super) fn new(system: &System, numbers: &Numbers, queens: u32) -> Self {
        let houses = system.constraints.iter().filter(|each| each.least > 0);
        let needs = (0..)
            .zip(houses.clone())
            .map(|(house, each)| Need { house, queens: each.least as u16 });
        Self {
            squares: Squares::new(system, numbers),
            has_stars: houses.clone().any(|house| house.least > 1),
            needs: needs.collect(),
            houses: houses.map(|house| numbers.of_all(&house.squares).collect()).collect(),
            queens,
        }
    }

    /// Puts a queen down: writes the needs that are left to `after`, and returns their number.
    #[inline(always)]
    fn place(&self, queen: u32, open: &mut Set<W>, needs: &[Need], after: &mut [Need]) -> usize {
        *open = *open - self.squares.closes[queen as usize];
        let mut kept = 0;
        for &Need { house, queens } in needs {
            let squares = &self.houses[usize::from(house)];
            let queens = queens - u16::from(squares.contains(queen));
            after[kept] = Need { house, queens };
            kept += usize::from(queens > 0);
            if self.has_stars && queens == 0 {
                *open = *open - *squares;
            }
        }
        kept
    }

    /// `None` if some house has too few squares.
    #[inline(always)]
    fn tightest(&self, open: Set<W>, needs: &[Need]) -> Option<Tightest<W>> {
        let mut least = i32::MAX;
        for need in needs {
            let room = (open & self.houses[usize::from(need.house)]).len() as i32;
            least = least.min((room - i32::from(need.queens)) << 16 | i32::from(need.house));
        }
        let squares = open & *self.houses.get(usize::from(least as u16))?;
        Some(Tightest { squares, spare: u32::try_from(least >> 16).ok()? })
    }

    fn at(&self, position: &Position) -> (Set<W>, Vec<Need>) {
        let (mut open, mut needs) = (self.squares.open_at(position), self.needs.clone());
        for &queen in &position.queens {
            let before = needs.clone();
            let kept = self.place(queen, &mut open, &before, &mut needs);
            needs.truncate(kept);
        }
        (open, needs)
    }

    fn descend(
        &self,
        mut open: Set<W>,
        needs: &[Need],
        room: &mut [Need],
        fraction: f64,
        walk: &mut Walk,
    ) {
        walk.path.with(
            #[inline(always)]
            || {
                let start = walk.done;
                let Some(Tightest { squares, spare }) = self.tightest(open, needs) else { return };
                if walk.queens.len() as u32 + 1 == self.queens {
                    let house = |need: &Need| self.houses[usize::from(need.house)];
                    let last = needs.iter().fold(open, |last, need| last & house(need));
                    return walk.found_with_one_of(last);
                }
                let (after, room) = room.split_at_mut(needs.len());
                let fraction = fraction / f64::from(spare + 1);
                for (tried, queen) in (1..=spare + 1).zip(squares.iter()) {
                    let mut rest = open;
                    let kept = self.place(queen, &mut rest, needs, after);
                    walk.queens.push(queen);
                    self.descend(rest, &after[..kept], room, fraction, walk);
                    walk.queens.pop();
                    open.remove(queen);
                    walk.done = start + fraction * f64::from(tried);
                    walk.work(30 + needs.len() * (2 + W));
                    if walk.ended.is_some() {
                        return;
                    }
                }
            },
        );
    }
}

impl<const W: usize> Tree for Exact<W> {
    fn choices(&self, position: &Position) -> Option<Vec<u32>> {
        if position.queens.len() as u32 + 1 >= self.queens {
            return None;
        }
        let (open, needs) = self.at(position);
        let Some(house) = self.tightest(open, &needs) else { return Some(Vec::new()) };
        Some(house.squares.iter().take(house.spare as usize + 1).collect())
    }

    fn fits(&self, queens: &[u32]) -> bool {
        let all: Set<W> = queens.iter().copied().collect();
        let has_room = |need: &Need| {
            (all & self.houses[usize::from(need.house)]).len() <= u32::from(need.queens)
        };
        self.squares.fit(queens) && self.needs.iter().all(has_room)
    }

    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped> {
        let ((open, needs), mut walk) = (self.at(position), Walk::new(&position.queens, errand));
        let mut room = vec![Need::default(); needs.len() * self.queens as usize];
        if needs.is_empty() && position.queens.len() as u32 == self.queens {
            walk.found();
        } else {
            self.descend(open, &needs, &mut room, 1.0, &mut walk);
        }
        walk.finish()
    }
}
