//! The puzzle's symmetries, acting on colourings. Only the least colouring of an orbit is counted.
//!
//! Each set of an image comes from one set of the original. So most colourings are known to lead,
//! or not to, from two of their sets, and whole lists are dropped before any pair is tested.

use std::cmp::Ordering;

use nq_sat_board::{Group, Symmetry};

use super::set::Set;

/// The black even rows, even columns, odd rows and odd columns, compared in that order.
pub(super) type Colouring = [Set; 4];

/// Symmetries other than the identity, one bit each.
pub(super) type Mask = u8;

#[derive(Debug)]
pub(super) struct Orbits {
    n: u32,
    others: Vec<Action>,
    lines: [usize; 4],
}

#[derive(Debug)]
struct Action {
    symmetry: Symmetry,
    /// For each set of the image, the set that it comes from and whether that is reversed.
    sources: [(usize, bool); 4],
    swaps_colours: bool,
}

impl Orbits {
    pub(super) fn new(group: &Group, n: u32, lines: [usize; 4]) -> Self {
        let even_board = n.is_multiple_of(2);
        let action = |&symmetry: &Symmetry| {
            let Symmetry { transpose, reverse_rows, reverse_cols } = symmetry;
            let sources = [0, 1, 2, 3].map(|set| {
                let reversed = if set % 2 == 0 { reverse_rows } else { reverse_cols };
                (set ^ usize::from(transpose) ^ (2 * usize::from(reversed && even_board)), reversed)
            });
            Action { symmetry, sources, swaps_colours: even_board && reverse_rows != reverse_cols }
        };
        Self { n, others: group.members()[1..].iter().map(action).collect(), lines }
    }

    pub(super) fn n(&self) -> u32 {
        self.n
    }

    pub(super) fn order(&self) -> u32 {
        self.others.len() as u32 + 1
    }

    /// How the image compares with the colouring, if the known sets tell.
    fn compare(&self, action: &Action, known: [Option<Set>; 4]) -> Option<Ordering> {
        for (set, (source, reversed)) in action.sources.into_iter().enumerate() {
            let spare = Set::BITS - self.lines[set] as u32;
            let image = known[source]?
                ^ if action.swaps_colours { Set::MAX.unbounded_shr(spare) } else { 0 };
            let image = if reversed { image.reverse_bits().unbounded_shr(spare) } else { image };
            if image != known[set]? {
                return Some(image.cmp(&known[set]?));
            }
        }
        Some(Ordering::Equal)
    }

    /// `None` if an image is less whatever the unknown sets are. Otherwise the symmetries whose
    /// image is not yet known to be greater: with all sets known, those that change nothing.
    pub(super) fn undecided(&self, known: [Option<Set>; 4]) -> Option<Mask> {
        self.others.iter().enumerate().try_fold(0, |mask, (bit, action)| {
            match self.compare(action, known) {
                Some(Ordering::Less) => None,
                Some(Ordering::Greater) => Some(mask),
                _ => Some(mask | 1 << bit),
            }
        })
    }

    pub(super) fn symmetries(&self, mask: Mask) -> impl Iterator<Item = Symmetry> {
        self.others
            .iter()
            .enumerate()
            .filter(move |(bit, _)| mask >> bit & 1 == 1)
            .map(|(_, action)| action.symmetry)
    }
}
