//! The puzzle's symmetries, acting on colourings. Only the least colouring of an orbit is counted.
//!
//! Each part of an image comes from one part of the original. So most colourings are known to lead,
//! or not to, from two of their parts, and whole lists are dropped before any pair is tested.

use std::cmp::Ordering;

use nq_sat_board::{Group, Symmetry};

use super::colouring::{Colouring, Part, Parts};
use super::lines::Lines;

/// Symmetries, one bit each, whose image of a colouring is not known to be greater than it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ties(u8);

impl Ties {
    /// With what is known of how one more image compares. `None` if it is less.
    #[inline(always)]
    fn after(self, bit: usize, order: Option<Ordering>) -> Option<Self> {
        let is_tied = order != Some(Ordering::Greater);
        (order != Some(Ordering::Less)).then_some(Self(self.0 | u8::from(is_tied) << bit))
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Debug)]
pub(super) struct Orbits {
    /// All but the identity.
    actions: Vec<Action>,
    /// How many lines each part chooses among.
    lines: Parts<usize>,
}

#[derive(Debug)]
struct Action {
    symmetry: Symmetry,
    /// Where each part of the image comes from.
    sources: Parts<Source>,
    swaps_colours: bool,
}

#[derive(Clone, Copy, Debug)]
struct Source {
    part: Part,
    is_reversed: bool,
}

impl Action {
    fn new(symmetry: Symmetry, n: u32) -> Self {
        let Symmetry { transpose, reverse_rows, reverse_cols } = symmetry;
        let swaps_parity = |is_reversed| is_reversed && n.is_multiple_of(2);
        let source = |part: Part| {
            let is_reversed = if part.is_rows() { reverse_rows } else { reverse_cols };
            let is_odd = part.is_odd() != swaps_parity(is_reversed);
            Source { part: Part::new(part.is_rows() != transpose, is_odd), is_reversed }
        };
        let swaps_colours = swaps_parity(reverse_rows != reverse_cols);
        Self { symmetry, sources: Parts::new(source), swaps_colours }
    }
}

impl Orbits {
    pub(super) fn new(group: &Group, n: u32, lines: Parts<usize>) -> Self {
        Self { actions: group.members()[1..].iter().map(|&it| Action::new(it, n)).collect(), lines }
    }

    /// The number of symmetries.
    pub(super) fn order(&self) -> u32 {
        self.actions.len() as u32 + 1
    }

    /// The actions in plain numbers, the identity first.
    pub(super) fn images(&self) -> Vec<Image> {
        let identity = Symmetry { transpose: false, reverse_rows: false, reverse_cols: false };
        let identity = Action::new(identity, 0);
        let mut images = Vec::new();
        for Action { symmetry, sources, swaps_colours } in
            [&identity].into_iter().chain(&self.actions)
        {
            images.push(Image {
                symmetry: *symmetry,
                sources: Part::ALL.map(|part| sources[part].part as usize),
                is_reversed: Part::ALL.map(|part| sources[part].is_reversed),
                swaps_colours: *swaps_colours,
            });
        }
        images
    }

    /// For each choice of a part, the ties of the colourings that have it and these even rows, or `None`
    /// if none of them leads.
    pub(super) fn ties(
        &self,
        even_rows: Lines,
        part: Part,
        choices: &[Lines],
    ) -> Vec<Option<Ties>> {
        let known = Parts::default().with(Part::EvenRows, Some(even_rows));
        let mut all = vec![Some(Ties::default()); choices.len()];
        for (bit, action) in self.actions.iter().enumerate() {
            // Most images are settled, or stay open, whatever the choice.
            let at_once = if part == Part::EvenRows { None } else { self.compare(action, known) };
            let reads_choice =
                [Part::EvenRows, part].contains(&action.sources[Part::EvenRows].part);
            for (ties, &lines) in all.iter_mut().zip(choices) {
                let order = if at_once.is_none() && reads_choice {
                    self.compare(action, known.with(part, Some(lines)))
                } else {
                    at_once
                };
                *ties = ties.and_then(|ties| ties.after(bit, order));
            }
        }
        all
    }

    /// The symmetries besides the identity that keep a colouring, or `None` if it does not lead.
    pub(super) fn keeping(
        &self,
        colouring: Colouring,
    ) -> Option<impl Iterator<Item = Symmetry> + Clone> {
        let known = Parts::new(|part| Some(colouring[part]));
        let mut ties = Ties::default();
        for (bit, action) in self.actions.iter().enumerate() {
            ties = ties.after(bit, self.compare(action, known))?;
        }
        let tied = self.actions.iter().enumerate().filter(move |(bit, _)| ties.0 >> bit & 1 == 1);
        Some(tied.map(|(_, action)| action.symmetry))
    }

    /// How the image compares with the colouring, if the known parts tell.
    #[inline(always)]
    fn compare(&self, action: &Action, known: Parts<Option<Lines>>) -> Option<Ordering> {
        for part in Part::ALL {
            let (source, among) = (action.sources[part], self.lines[part]);
            let image = known[source.part]?;
            let image = if action.swaps_colours { image.others(among) } else { image };
            let image = if source.is_reversed { image.reversed(among) } else { image };
            if image != known[part]? {
                return Some(image.cmp(&known[part]?));
            }
        }
        Some(Ordering::Equal)
    }
}

/// What a symmetry makes of a colouring.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// The symmetry.
    pub symmetry: Symmetry,
    /// For each set of the image, which of the four it comes from.
    pub sources: [usize; 4],
    /// For each set of the image, whether its lines come in the opposite order.
    pub is_reversed: [bool; 4],
    /// Whether black lines become white.
    pub swaps_colours: bool,
}
