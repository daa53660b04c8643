//! Level 3: where some houses lie within others that need as many queens, the rest of those closes.
//!
//! Hall's theorem finds such houses from a matching of the two families, and any solution is one. The
//! houses that it finds are the same for every solution.

use std::cmp::Reverse;

use crate::hint::logic::grid::{Family, MAX_SIDE, Set};
use crate::hint::logic::position::Position;
use crate::hint::logic::step::{Reason, Step};

/// Houses of one family, a bit each.
type Houses = u32;

/// For each house of one family, some of another.
type Links = [Houses; MAX_SIDE as usize];

pub(crate) struct Confinement {
    inner: Vec<usize>,
    outer: Vec<usize>,
    pub(crate) closed: Set,
}

pub(crate) fn step(position: &Position, solution: Set) -> Option<Step> {
    let Confinement { inner, outer, closed } = all(position, solution)
        .min_by_key(|it| (it.inner.len() + it.outer.len(), Reverse(it.closed.sparse_len())))?;
    let reason = Reason::Confined {
        inner: inner.into_iter().map(|house| position.house(house)).collect(),
        outer: outer.into_iter().map(|house| position.grid.labels[house]).collect(),
    };
    Some(position.closing(closed, reason))
}

/// The least confinement around each house, if it closes a square. Regions come first, as players look
/// at them first.
pub(crate) fn all(position: &Position, solution: Set) -> impl Iterator<Item = Confinement> {
    let families = &position.grid.families;
    let pairs =
        families.iter().rev().flat_map(|&inner| families.iter().map(move |&to| [inner, to]));
    pairs.filter(|[inner, outer]| inner != outer).flat_map(move |pair| {
        let crossing = Crossing::new(position, solution, pair);
        (0..position.grid.shape.height).filter_map(move |first| crossing.around(position, first))
    })
}

/// How the open squares of an inner family lie in the houses of an outer one.
struct Crossing {
    families: [Family; 2],
    uses: Links,
    used_by: Links,
    /// The inner houses of an outer one's queens in the solution.
    matched: Links,
}

fn members(mut houses: Houses) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (houses != 0).then(|| houses.trailing_zeros() as usize);
        houses &= houses.wrapping_sub(1);
        first
    })
}

fn linked(houses: Houses, links: &Links) -> Houses {
    members(houses).fold(0, |all, house| all | links[house])
}

impl Crossing {
    fn new(position: &Position, solution: Set, families: [Family; 2]) -> Self {
        let (grid, none) = (position.grid, Links::default());
        let mut this = Self { families, uses: none, used_by: none, matched: none };
        for square in position.open.iter() {
            let [inner, outer] =
                families.map(|it| grid.house_of(square, it) - grid.houses_in(it).start);
            this.uses[inner] |= 1 << outer;
            this.used_by[outer] |= 1 << inner;
            this.matched[outer] |= Houses::from(solution.contains(square)) << inner;
        }
        this
    }

    fn around(&self, position: &Position, first: u32) -> Option<Confinement> {
        let (mut inner, mut outer, mut new) = (0, 0, 1 << first);
        while new != 0 {
            let more = linked(new, &self.uses) & !outer;
            (inner, outer) = (inner | new, outer | more);
            new = linked(more, &self.matched) & !inner;
        }
        if linked(outer, &self.used_by) & !inner == 0 {
            return None;
        }
        let [inner, outer] =
            [(inner, self.families[0]), (outer, self.families[1])].map(|(houses, family)| {
                Vec::from_iter(
                    members(houses).map(|house| position.grid.houses_in(family).start + house),
                )
            });
        let open = |houses: &[usize]| {
            houses.iter().fold(Set::EMPTY, |all, &it| all | position.open_in(it))
        };
        Some(Confinement { closed: open(&outer) - open(&inner), inner, outer })
    }
}
