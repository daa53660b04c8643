//! A count as a fixed, numbered list of independent pieces.
//!
//! A *cut* is a method and a number of pieces. Estimates choose it, and a journal names it, so that
//! it is resumed whatever they say later. A change to what a piece of a cut holds needs a new name.

use nq_sat_board::{Classic, Group, Stop, Stopped};

use crate::search::{TooManyRows, VectorPath};

mod colours;
mod cubes;
mod order;

use colours::Colours;
pub use colours::orbits::Image;
pub use colours::outline::{LineSets, Outline};
use cubes::Cubes;
pub use order::{MAX_ROWS_OF_A_FIXED_CUT, spread};

/// Counts the solutions of a puzzle, or their classes, piece by piece.
#[derive(Debug)]
pub struct Counter {
    method: Method,
    fundamental: bool,
    pieces: u64,
    /// For a new cut, the estimated nanoseconds by cubes, and by colours if they can cut it.
    estimates: (f64, Option<f64>),
}

#[derive(Debug)]
enum Method {
    Colours(Box<Colours>),
    Cubes(Cubes),
}

impl Counter {
    /// Cuts the count into pieces, by the method that is estimated to be faster. With
    /// `fundamental` it counts classes under the symmetries that the puzzle has.
    ///
    /// # Errors
    /// If there are more than [`MAX_OPEN_ROWS`](crate::search::MAX_OPEN_ROWS) open rows.
    pub fn new(puzzle: Classic, fundamental: bool) -> Result<Self, TooManyRows> {
        let open = crate::search::open_squares(puzzle)?;
        let group = Group::of(&puzzle);
        let by_cubes = cubes::estimate_nanoseconds(&open);
        let colours = Colours::new(&open, &group);
        let by_colours = colours.as_ref().map(Colours::estimate_nanoseconds);
        let method = match colours.zip(by_colours) {
            Some((colours, estimate)) if estimate < by_cubes => Method::Colours(colours.into()),
            _ => {
                let wanted = cubes::pieces_for(&open, by_cubes);
                Method::Cubes(Cubes::new(puzzle, open, group, wanted))
            }
        };
        Ok(Self { estimates: (by_cubes, by_colours), ..Self::with(method, fundamental) })
    }

    /// For a new cut, how many times as fast as cubes colours are estimated to be, or 0 if they cannot cut it.
    pub fn gain(&self) -> f64 {
        self.estimates.1.map_or(0.0, |by_colours| self.estimates.0 / by_colours)
    }

    /// For a new cut, whether colours cannot cut it, and cubes are estimated to take an hour.
    pub fn is_past_colours(&self) -> bool {
        self.estimates.1.is_none() && self.estimates.0 > 3_600e9
    }

    /// Cuts the count by colours, even where cubes would be faster. `None` if they cannot cut it.
    pub fn by_colours(puzzle: Classic, fundamental: bool) -> Option<Self> {
        let colours =
            Colours::new(&crate::search::open_squares(puzzle).ok()?, &Group::of(&puzzle))?;
        Some(Self::with(Method::Colours(colours.into()), fundamental))
    }

    /// The cuts that have this [`Self::method`] and so many [`Self::pieces`]. That is one at most,
    /// unless the pieces are few.
    ///
    /// # Errors
    /// If there are more than [`MAX_OPEN_ROWS`](crate::search::MAX_OPEN_ROWS) open rows.
    pub fn with_cut(
        puzzle: Classic,
        fundamental: bool,
        method: &str,
        pieces: u64,
    ) -> Result<Vec<Self>, TooManyRows> {
        let (open, group) = (crate::search::open_squares(puzzle)?, Group::of(&puzzle));
        let methods: Vec<_> = match method {
            "colours" => {
                let cuts = Colours::every_cut(&open, &group);
                cuts.map(|colours| Method::Colours(colours.into())).collect()
            }
            "cubes" => {
                let cuts = Cubes::every_cut(puzzle, &open, &group, pieces);
                cuts.into_iter().map(Method::Cubes).collect()
            }
            _ => Vec::new(),
        };
        let counters = methods.into_iter().map(|method| Self::with(method, fundamental));
        Ok(counters.filter(|counter| counter.pieces == pieces).collect())
    }

    fn with(method: Method, fundamental: bool) -> Self {
        let pieces = match &method {
            Method::Colours(colours) => colours.pieces(),
            Method::Cubes(cubes) => cubes.pieces(),
        };
        Self { method, fundamental, pieces, estimates: (0.0, None) }
    }

    /// `colours` or `cubes`.
    pub fn method(&self) -> &'static str {
        match self.method {
            Method::Colours(_) => "colours",
            Method::Cubes(_) => "cubes",
        }
    }

    /// How many pieces there are. Any run of consecutive ones is a fair sample of the work.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// Roughly the memory that one thread needs while it counts a piece.
    pub fn bytes_per_thread(&self) -> u64 {
        match &self.method {
            Method::Colours(colours) => colours.estimate_bytes(),
            Method::Cubes(_) => 1 << 20,
        }
    }

    /// The subtotal of one piece, which is the same on every path. Past the last piece it is 0.
    ///
    /// # Errors
    /// If `stop` ends the work first.
    pub fn count(&self, piece: u64, path: VectorPath, stop: &Stop) -> Result<u128, Stopped> {
        let (subtotal, ended) = self.count_until(piece, path, stop);
        ended.map(|()| subtotal)
    }

    /// The subtotal of one piece, or after a stop what was found of it.
    pub fn count_until(
        &self,
        piece: u64,
        path: VectorPath,
        stop: &Stop,
    ) -> (u128, Result<(), Stopped>) {
        if piece >= self.pieces {
            return (0, Ok(()));
        }
        let (piece, mut subtotal) = (spread(self.pieces)(piece), 0);
        let ended = match &self.method {
            Method::Colours(it) => it.count(piece, self.fundamental, path, stop, &mut subtotal),
            Method::Cubes(it) => it.count(piece, self.fundamental, path, stop, &mut subtotal),
        };
        (subtotal, ended)
    }
}

#[cfg(test)]
mod tests;
