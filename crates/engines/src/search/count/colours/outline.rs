//! What a counter of other design needs to give the same subtotals: the colourings of each piece, and how
//! the symmetries act on them. Nothing here counts, so that the two counters can check each other.

use nq_sat_board::Symmetry;

use super::Colours;
use super::colouring::{Part, Parts};
use super::lines::Lines;
use super::orbits::Image;
use crate::search::Counter;
use crate::search::count::{Method, spread};

/// Even rows, even columns, odd rows and odd columns. Bit i stands for line 2i or 2i + 1 of the board.
///
/// A colouring is the lines that get a black queen, and two are compared as arrays.
pub type LineSets = [u32; 4];

/// A count by colours, on a board of at most 64 rows.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    counter: &'a Counter,
    colours: &'a Colours,
}

impl<'a> Outline<'a> {
    /// `None` if the count is cut into cubes, or the board is larger.
    pub fn of(counter: &'a Counter) -> Option<Self> {
        match &counter.method {
            Method::Colours(colours) if colours.board.n <= 2 * u32::BITS => {
                Some(Self { counter, colours })
            }
            _ => None,
        }
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.colours.board.n
    }

    /// Whether a class of solutions counts as one.
    pub fn is_fundamental(&self) -> bool {
        self.counter.fundamental
    }

    /// The lines without a given queen.
    pub fn open_lines(&self) -> LineSets {
        let board = &self.colours.board;
        Part::ALL.map(|part| self.on_board(part, Lines::default().others(board.lines[part])))
    }

    /// For each row of the board, its open squares. Bit i is column i.
    pub fn open_squares(&self) -> Vec<u64> {
        let board = &self.colours.board;
        let mut rows = vec![0; board.n as usize];
        for quarter in [&board.black, &board.white].into_iter().flat_map(|it| it.quarters()) {
            for square in quarter.open.spots().map(|spot| quarter.square(spot)) {
                rows[square.row.0 as usize] |= 1 << square.col.0;
            }
        }
        rows
    }

    /// One for each symmetry of the puzzle, the identity first.
    pub fn images(&self) -> Vec<Image> {
        self.colours.board.orbits.images()
    }

    /// The symmetries besides the identity that keep a colouring, or `None` if one makes it smaller.
    pub fn keeping(&self, colouring: LineSets) -> Option<Vec<Symmetry>> {
        let colouring = Parts::new(|part| self.among_open(part, colouring[part as usize]));
        Some(self.colours.board.orbits.keeping(colouring)?.collect())
    }

    /// For each number of black queens, every choice of black even columns and of black odd ones.
    pub fn layers(&self) -> Vec<[Vec<u32>; 2]> {
        let mut layers = Vec::new();
        for layer in &self.colours.layers {
            layers.push([Part::EvenCols, Part::OddCols].map(|part| {
                layer.choices(part).iter().map(|&cols| self.on_board(part, cols)).collect()
            }));
        }
        layers
    }

    /// The layer of a piece, and its choices of black even and odd rows that may lead their orbit. Each
    /// goes with all the columns of the layer.
    pub fn piece(&self, piece: u64) -> (usize, Vec<[u32; 2]>) {
        let Some((layer, choices)) = self.colours.piece(spread(self.counter.pieces)(piece)) else {
            return (0, Vec::new());
        };
        let (orbits, odd_rows) = (&self.colours.board.orbits, &choices[Part::OddRows]);
        let mut rows = Vec::new();
        for &even in &choices[Part::EvenRows] {
            for (&odd, ties) in odd_rows.iter().zip(orbits.ties(even, Part::OddRows, odd_rows)) {
                if ties.is_some() {
                    rows.push([
                        self.on_board(Part::EvenRows, even),
                        self.on_board(Part::OddRows, odd),
                    ]);
                }
            }
        }
        (layer, rows)
    }

    /// The open lines of a part, by their numbers on the board.
    fn lines(&self, part: Part) -> &[u32] {
        let black = &self.colours.board.black;
        let quarter = if part.is_odd() { &black.streamed.quarter } else { &black.stored.quarter };
        if part.is_rows() { &quarter.rows } else { &quarter.cols }
    }

    fn on_board(&self, part: Part, set: Lines) -> u32 {
        set.iter().map(|place| 1 << (self.lines(part)[place] / 2)).sum()
    }

    fn among_open(&self, part: Part, set: u32) -> Lines {
        let mut chosen = Lines::default();
        for (place, line) in self.lines(part).iter().enumerate() {
            if set >> (line / 2) & 1 == 1 {
                chosen = chosen.with(place);
            }
        }
        chosen
    }
}
