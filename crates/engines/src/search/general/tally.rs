//! Counts a piece, together with the images that it stands for.

use std::ops::ControlFlow;

use nq_sat_board::{Square, Stop, Stopped};

use super::tree::Counted;
use super::walk::{Detail, Errand, Find};
use super::{Explorer, Piece};
use crate::search::{Event, VectorPath};

/// Classes that are found one by one are reported so many at a time.
const CLASSES_PER_REPORT: u128 = 1 << 12;

/// A part of a count. `u128::MAX` stands for any larger number.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// So many solutions.
    pub solutions: u128,
    /// If they were asked for, the classes of those.
    pub classes: u128,
    /// If they were asked for, queens on squares. Only the sums over whole orbits mean anything.
    pub squares: Vec<(Square, u128)>,
}

impl Explorer {
    /// Tells the parts of a piece's count as it goes, so that a stop leaves a lower bound.
    ///
    /// # Errors
    /// After a stop.
    pub fn count(
        &self,
        piece: &Piece,
        counted: Counted,
        path: VectorPath,
        stop: &Stop,
        listener: &mut dyn FnMut(Event<Tally>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let images = self.images_of.len() as u128 / u128::from(piece.keeping.count_ones());
        let mut table = vec![0; if counted == Counted::Squares { self.open.len() } else { 0 }];
        let detail = match counted {
            // Some of its solutions may be images of each other.
            Counted::Classes if piece.keeping > 1 => Detail::Queens,
            Counted::Classes | Counted::Solutions => Detail::Number,
            Counted::Squares => Detail::PerSquare(&mut table),
        };
        let (mut part, mut flow) = (Tally::default(), ControlFlow::Continue(()));
        let mut room = [Vec::new(), Vec::new()];
        let on_event = &mut |event: Event<Find>| {
            flow = match event {
                Event::Worked(work) => listener(Event::Worked(piece.scaled(work))),
                Event::Found(Find::Number(classes)) => {
                    let solutions = classes.saturating_mul(images);
                    listener(Event::Found(Tally { solutions, classes, squares: Vec::new() }))
                }
                Event::Found(Find::Queens(queens)) => {
                    if let Some(size) = self.size_of_class_led_by(queens, piece, &mut room) {
                        part.solutions += size;
                        part.classes += 1;
                    }
                    if part.classes < CLASSES_PER_REPORT {
                        return ControlFlow::Continue(());
                    }
                    listener(Event::Found(std::mem::take(&mut part)))
                }
            };
            flow
        };
        let errand = Errand { path, stop, detail, listener: on_event };
        let ended = self.walk(piece, errand);
        let queens = self.open.iter().zip(table).filter(|&(_, queens)| queens > 0);
        part.squares = queens.map(|(&on, queens)| (on, queens.saturating_mul(images))).collect();
        if flow.is_continue() {
            let _ = listener(Event::Found(part));
        }
        ended
    }

    /// `None` if a symmetry of the piece gives a lesser image.
    fn size_of_class_led_by(
        &self,
        queens: &[u32],
        piece: &Piece,
        [own, image]: &mut [Vec<u32>; 2],
    ) -> Option<u128> {
        queens.clone_into(own);
        own.sort_unstable();
        let mut unchanged = 1;
        for (symmetry, of) in self.images_of.iter().enumerate().skip(1) {
            if piece.keeping >> symmetry & 1 == 1 {
                image.clear();
                image.extend(own.iter().map(|&queen| of[queen as usize]));
                image.sort_unstable();
                if image < own {
                    return None;
                }
                unchanged += usize::from(image == own);
            }
        }
        Some((self.images_of.len() / unchanged) as u128)
    }
}
