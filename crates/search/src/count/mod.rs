//! A count as a fixed, numbered list of independent pieces.
//!
//! A *cut* is a method and a number of pieces. Estimates choose it, and a journal names it, so that
//! it is resumed whatever they say later. A change to what a piece of a cut holds needs a new name.

use nq_sat_board::{Group, Puzzle, Stop, Stopped};
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::{TooManyRows, VectorPath};

mod colours;
mod cubes;

use colours::Colours;
pub use colours::outline::{Image, LineSets, Outline};
use cubes::Cubes;

/// Up to so many open rows, every release cuts a puzzle alike. Above, older ones chose cubes.
pub const MAX_ROWS_OF_A_FIXED_CUT: u32 = 28;

/// Counts the solutions of a puzzle, or their classes, piece by piece.
#[derive(Debug)]
pub struct Counter {
    method: Method,
    fundamental: bool,
    pieces: u64,
    stride: u64,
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
    /// If there are more than [`MAX_OPEN_ROWS`](crate::MAX_OPEN_ROWS) open rows.
    pub fn new(puzzle: &Puzzle, fundamental: bool) -> Result<Self, TooManyRows> {
        let open = crate::open_squares(puzzle)?;
        let group = Group::of(puzzle);
        let by_cubes = cubes::estimate_nanoseconds(&open);
        let method = match Colours::new(&open, &group) {
            Some(colours) if colours.estimate_nanoseconds() < by_cubes => {
                Method::Colours(colours.into())
            }
            _ => {
                let wanted = cubes::pieces_for(&open, by_cubes);
                Method::Cubes(Cubes::new(puzzle, open, group, wanted))
            }
        };
        Ok(Self::with(method, fundamental))
    }

    /// Cuts the count by colours, even where cubes would be faster. `None` if they cannot cut it.
    #[doc(hidden)]
    pub fn by_colours(puzzle: &Puzzle, fundamental: bool) -> Option<Self> {
        let colours = Colours::new(&crate::open_squares(puzzle).ok()?, &Group::of(puzzle))?;
        Some(Self::with(Method::Colours(colours.into()), fundamental))
    }

    /// The cuts that have this [`Self::method`] and so many [`Self::pieces`]. That is one at most,
    /// unless the pieces are few.
    ///
    /// # Errors
    /// If there are more than [`MAX_OPEN_ROWS`](crate::MAX_OPEN_ROWS) open rows.
    pub fn with_cut(
        puzzle: &Puzzle,
        fundamental: bool,
        method: &str,
        pieces: u64,
    ) -> Result<Vec<Self>, TooManyRows> {
        let (open, group) = (crate::open_squares(puzzle)?, Group::of(puzzle));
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
        // A stride that shares no factor with the number of pieces reaches each of them once.
        let golden = (u128::from(pieces) * 0x9e37_79b9 / (1 << 32)) as u64;
        let stride = (golden..).find(|&stride| gcd(stride, pieces) == 1).unwrap_or(1);
        Self { method, fundamental, pieces, stride }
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

    /// The share of one piece, which is the same on every path. Past the last piece it is 0.
    ///
    /// # Errors
    /// If `stop` ends the work first.
    pub fn count(&self, piece: u64, path: VectorPath, stop: &Stop) -> Result<u128, Stopped> {
        if piece >= self.pieces {
            return Ok(0);
        }
        let piece = self.spread(piece);
        match &self.method {
            Method::Colours(colours) => colours.count(piece, self.fundamental, path, stop),
            Method::Cubes(cubes) => cubes.count(piece, self.fundamental, path, stop),
        }
    }

    /// Neighbours in a method's own order cost alike. Steps of the golden ratio spread them.
    fn spread(&self, piece: u64) -> u64 {
        (u128::from(piece) * u128::from(self.stride) % u128::from(self.pieces.max(1))) as u64
    }
}

/// The fixed stream of choices behind the estimates.
struct Dice(Pcg32);

impl Dice {
    fn new() -> Self {
        Self(Pcg32::new(1850, 1))
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(((u64::from(self.0.next_u32()) * items.len() as u64) >> 32) as usize).copied()
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests;
