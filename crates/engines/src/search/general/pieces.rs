//! How a search is cut into pieces.
//!
//! Symmetry is used at the root. Once a square has had its turn, its whole *orbit* of images is dropped:
//! a solution with a queen there is an image of one that has been found.

use std::collections::VecDeque;
use std::sync::Arc;

use nq_sat_board::{Stop, Stopped};

use super::Explorer;
use super::tree::{Piece, Position};
use crate::search::Counted;
use crate::search::dice::Dice;

/// Enough to keep threads busy and a progress bar moving.
const PIECES_FOR_THREADS: f64 = 1_024.0;

/// A journal has a piece for so many estimated places in the tree, within these bounds.
const PLACES_PER_PIECE: f64 = 64.0;
const FEWEST_PIECES: usize = 1 << 8;
const MOST_PIECES: usize = 1 << 17;
const PROBES: u32 = 32;

impl Explorer {
    /// The whole search in parts, in order: for a count, or without one for [`Self::find`].
    pub fn pieces(&self, counted: Option<Counted>) -> impl Iterator<Item = Piece> + Send {
        let mut todo = self.cases().unwrap_or_else(|| vec![self.root()]);
        todo.reverse();
        std::iter::from_fn(move || {
            loop {
                let piece = todo.pop()?;
                if piece.case.is_none()
                    && piece.fraction * PIECES_FOR_THREADS > 1.0
                    && let Some(children) = self.children(&piece, counted)
                    && !children.is_empty()
                {
                    todo.extend(children.into_iter().rev());
                } else {
                    return Some(piece);
                }
            }
        })
    }

    /// The whole count as the fixed list of pieces that journals call `branches`, or `lines`. A change to the list, or
    /// to any tree's choices, needs a new name.
    ///
    /// # Errors
    /// After a stop.
    pub fn numbered_pieces(&self, counted: Counted, stop: &Stop) -> Result<Vec<Piece>, Stopped> {
        if let Some(cases) = self.cases() {
            return Ok(cases);
        }
        let wanted = (self.estimate_places(MOST_PIECES as f64 * PLACES_PER_PIECE, stop)?
            / PLACES_PER_PIECE) as usize;
        let wanted = wanted.clamp(FEWEST_PIECES, MOST_PIECES);
        let (mut pieces, mut todo) = (Vec::new(), VecDeque::from([self.root()]));
        while pieces.len() + todo.len() < wanted
            && let Some(oldest) = todo.pop_front()
        {
            stop.check()?;
            match self.children(&oldest, Some(counted)) {
                Some(children) => todo.extend(children),
                None => pieces.push(oldest),
            }
        }
        pieces.extend(todo);
        Ok(pieces)
    }

    /// Knuth's estimate of the tree, from random walks down it. They end once it is sure to be enough.
    pub(super) fn estimate_places(&self, enough: f64, stop: &Stop) -> Result<f64, Stopped> {
        let (mut dice, mut places) = (Dice::new(), 0.0);
        for _ in 0..PROBES {
            let (mut position, mut width) = (Position::default(), 1.0);
            while let Some(choices) = self.tree.choices(&position)
                && let Some(place) = dice.below(choices.len())
            {
                stop.check()?;
                width *= choices.len() as f64;
                places += width;
                position = position.after(&[choices[place]], &choices.into(), place);
            }
            if places / f64::from(PROBES) >= enough {
                break;
            }
        }
        Ok(places / f64::from(PROBES))
    }

    fn cases(&self) -> Option<Vec<Piece>> {
        let cases = self.by_lines.as_ref()?.cases().into_iter();
        Some(
            cases
                .map(|(case, fraction)| Piece { case: Some(case), fraction, ..self.root() })
                .collect(),
        )
    }

    fn root(&self) -> Piece {
        let keeping = u8::MAX >> (8 - self.images_of.len());
        Piece { position: Position::default(), case: None, keeping, fraction: 1.0 }
    }

    /// `None` if there is too little left to cut.
    fn children(&self, parent: &Piece, counted: Option<Counted>) -> Option<Vec<Piece>> {
        let is_root = parent.position.queens.is_empty();
        // Classes are quick to count only once the symmetries are broken.
        let breaks_symmetry = is_root && counted == Some(Counted::Classes) && self.queens > 1;
        let choices = match self.tree.choices(&parent.position) {
            Some(choices) => choices,
            None if breaks_symmetry => (0..self.open.len() as u32).collect(),
            None => return None,
        };
        let orbits = if is_root { self.orbits(&choices) } else { Vec::new() };
        let dropped: Arc<[u32]> = if is_root { orbits.concat() } else { choices }.into();
        let child = |queens: &[u32], count, keeping| Piece {
            position: parent.position.after(queens, &dropped, count),
            case: None,
            keeping,
            // Each further queen leaves far less to do.
            fraction: 1.0 / f64::from(1 << (3 * queens.len())),
        };
        let mut children = Vec::new();
        if !is_root {
            let places = 0..dropped.len();
            children.extend(places.map(|at| child(&[dropped[at]], at, parent.keeping)));
        }
        let mut before = 0;
        for orbit in &orbits {
            if counted.is_none() {
                children.push(child(&orbit[..1], before, parent.keeping));
            } else {
                let sets = self.leading_sets(orbit).into_iter();
                children
                    .extend(sets.map(|(set, keeping)| child(&set, before + orbit.len(), keeping)));
            }
            before += orbit.len();
        }
        let all: f64 = children.iter().map(|child| child.fraction).sum();
        children.iter_mut().for_each(|child| child.fraction *= parent.fraction / all);
        Some(children)
    }

    /// Those of some squares, each once, and with that square first.
    fn orbits(&self, squares: &[u32]) -> Vec<Vec<u32>> {
        let (mut orbits, mut is_taken) = (Vec::new(), vec![false; self.open.len()]);
        for &square in squares {
            let mut orbit: Vec<_> = self.images_of.iter().map(|of| of[square as usize]).collect();
            orbit.retain(|&image| !std::mem::replace(&mut is_taken[image as usize], true));
            if !orbit.is_empty() {
                orbits.push(orbit);
            }
        }
        orbits
    }

    /// The ways to put queens on an orbit, one of each class, with the symmetries that keep each.
    /// Every solution is thus counted once and whole, so every piece of a count is a whole number.
    fn leading_sets(&self, orbit: &[u32]) -> Vec<(Vec<u32>, u8)> {
        let bit_of = |square| orbit.iter().position(|&it| it == square).map_or(0, |at| 1 << at);
        let mut sets = vec![orbit[..1].to_vec()];
        for &square in &orbit[1..] {
            for smaller in 0..sets.len() {
                let set = [&sets[smaller][..], &[square]].concat();
                if set.len() as u32 <= self.queens && self.tree.fits(&set) {
                    sets.push(set);
                }
            }
        }
        let mut leading = Vec::new();
        for set in sets {
            let bits = |of: &Vec<u32>| set.iter().map(|&it| bit_of(of[it as usize])).sum::<u32>();
            let images: Vec<_> = self.images_of.iter().map(bits).collect();
            // Only sets with the first square are made, so only those can lead.
            if images.iter().all(|&image| image & 1 == 0 || image >= images[0]) {
                let kept = (0..images.len()).filter(|&symmetry| images[symmetry] == images[0]);
                let keeping = kept.map(|symmetry| 1 << symmetry).sum();
                leading.push((set, keeping));
            }
        }
        leading
    }
}
