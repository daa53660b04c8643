//! Colourings that have no solution because their lines lie too close together.
//!
//! A queen on (r, c) holds the diagonals r + c and r − c, and (r + c)² + (r − c)² = 2r² + 2c². So the
//! variances of a colour's diagonals add up to twice those of its rows and columns. Its m queens hold m
//! diagonals of each direction, at least two apart, whose variance is at least (m² − 1) / 3.

use super::colour::Colour;
use super::colouring::{Part, Parts};
use super::lines::Lines;

/// The sums of some lines' distances from the middle of the board, and of their squares. Distances are
/// doubled, to be whole.
#[derive(Clone, Copy, Default)]
struct Moments {
    first: i128,
    second: i128,
}

fn moments(chosen: Lines, lines: &[u32], n: u32) -> Moments {
    let distances = chosen.iter().map(|line| 2 * i64::from(lines[line]) + 1 - i64::from(n));
    distances.fold(Moments::default(), |sums, it| Moments {
        first: sums.first + i128::from(it),
        second: sums.second + i128::from(it * it),
    })
}

/// How far out the columns of one colour lie, for each choice of a layer.
pub(super) struct Spread<'a> {
    colour: &'a Colour,
    n: u32,
    /// The second moment of each choice of even and of odd columns, and the largest.
    cols: Parts<Vec<i128>>,
    widest: Parts<i128>,
}

impl<'a> Spread<'a> {
    pub(super) fn new(colour: &'a Colour, n: u32, choices: &Parts<Vec<Lines>>) -> Self {
        let (mut cols, mut widest) = (Parts::<Vec<_>>::default(), Parts::default());
        for quarter in colour.quarters() {
            let part = quarter.col_part;
            let second = |&black| moments(quarter.own_cols(black), &quarter.cols, n).second;
            cols[part] = choices[part].iter().map(second).collect();
            widest[part] = cols[part].iter().copied().max().unwrap_or(0);
        }
        Self { colour, n, cols, widest }
    }

    /// The least second moment that the columns can have with these black rows.
    pub(super) fn needed(&self, rows: Parts<Lines>) -> i128 {
        let (mut queens, mut sums) = (0, Moments::default());
        for quarter in self.colour.quarters() {
            let own = quarter.own_rows(rows[quarter.row_part]);
            let more = moments(own, &quarter.rows, self.n);
            sums = Moments { first: sums.first + more.first, second: sums.second + more.second };
            queens += own.len() as i128;
        }
        // The columns' variance is at most their mean square, and rounding down only keeps more.
        4 * queens * (queens * queens - 1) / 3 + sums.first.pow(2) / queens.max(1) - sums.second
    }

    /// Whether a choice of columns has that much, together with the widest of the other parity.
    pub(super) fn reaches(&self, needed: i128, part: Part, choice: usize) -> bool {
        self.cols[part][choice] + self.widest[Part::new(false, !part.is_odd())] >= needed
    }
}
