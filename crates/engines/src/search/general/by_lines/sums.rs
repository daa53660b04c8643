//! Finds the lines of the queens that a cover leaves open, from three sums that any queens obey.
//!
//! With r for a queen's row and c for its column, its diagonals are r + c and r − c. So the sums of the rows and of
//! the columns give those of the diagonals. And since (r + c)² + (r − c)² = 2r² + 2c², they give the sum of their
//! squares too, which Weakley (1995) calls the parallelogram law. Hardly any cover obeys all three.

use super::frame::{Line, members};
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_GUESS: usize = 15;

/// The lines of one direction, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Sums {
    /// So many queens are on none of the known lines, or are not the first there.
    unknown: i32,
    numbers: i32,
    squares: i32,
}

/// The lines that the unknown queens of one direction may take. The lowest bit is the line with this number.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub(super) lines: u128,
    pub(super) lowest: i32,
}

impl Choices {
    #[inline(always)]
    fn first(self) -> i32 {
        self.lowest + self.lines.trailing_zeros() as i32
    }

    #[inline(always)]
    fn last(self) -> i32 {
        self.lowest + 127 - self.lines.leading_zeros() as i32
    }

    /// Those from this number on.
    #[inline(always)]
    fn from(self, number: i32) -> Self {
        let lines = self.lines & u128::MAX << (number - self.lowest).clamp(0, 127);
        Self { lines, ..self }
    }
}

impl Sums {
    #[inline(always)]
    pub(super) fn of(lines: u128, lowest: i32, queens: u32) -> Self {
        let mut sums = Self { unknown: queens as i32, numbers: 0, squares: 0 };
        for (half, lowest) in [(lines as u64, lowest), ((lines >> 64) as u64, lowest + 64)] {
            for line in members(half) {
                sums = sums.with(lowest + line as i32);
            }
        }
        sums
    }

    #[inline(always)]
    pub(super) fn with(self, line: i32) -> Self {
        let (numbers, squares) = (self.numbers + line, self.squares + line * line);
        Self { unknown: self.unknown - 1, numbers, squares }
    }

    /// The least and the most that the numbers of all lines can add up to.
    #[inline(always)]
    fn total(self, choices: Choices) -> (i32, i32) {
        (
            self.numbers + self.unknown * choices.first(),
            self.numbers + self.unknown * choices.last(),
        )
    }

    /// The same of their squares, if the numbers add up to this.
    #[inline(always)]
    fn squares_if(self, total: i32, choices: Choices) -> (i32, i32) {
        let (rest, first, last) = (total - self.numbers, choices.first(), choices.last());
        if self.unknown <= 1 {
            return (self.squares + rest * rest, self.squares + rest * rest);
        }
        let most = (first + last) * rest - self.unknown * first * last;
        (self.squares + rest * rest / self.unknown, self.squares + most)
    }
}

/// Each array has the rows, the columns, the rising diagonals and the falling ones.
pub(super) struct Guesses<'a> {
    pub(super) sums: [Sums; 4],
    pub(super) choices: [Choices; 4],
    pub(super) may_repeat: bool,
    pub(super) made: &'a mut Vec<Line>,
}

impl Guesses<'_> {
    /// For each direction the least and the most that its numbers can add up to, if the sums may agree.
    #[inline(always)]
    pub(super) fn totals(&self) -> Option<[(i32, i32); 4]> {
        let [rows, cols, rising, falling] =
            std::array::from_fn(|way| self.sums[way].total(self.choices[way]));
        let both = |one: (i32, i32), other: (i32, i32)| {
            Some((one.0.max(other.0), one.1.min(other.1))).filter(|(least, most)| least <= most)
        };
        let plus = |one: (i32, i32), other: (i32, i32)| (one.0 + other.0, one.1 + other.1);
        let minus = |one: (i32, i32), other: (i32, i32)| (one.0 - other.1, one.1 - other.0);
        let rising = both(rising, plus(rows, cols))?;
        let falling = both(falling, minus(rows, cols))?;
        let rows = both(both(rows, minus(rising, cols))?, plus(falling, cols))?;
        let cols = both(both(cols, minus(rising, rows))?, minus(rows, falling))?;
        if self.sums[0].unknown + self.sums[1].unknown == 0 {
            let needed = 2 * (self.sums[0].squares + self.sums[1].squares);
            let up = self.sums[2].squares_if(rising.0, self.choices[2]);
            let down = self.sums[3].squares_if(falling.0, self.choices[3]);
            both(plus(up, down), (needed, needed))?;
        }
        Some([rows, cols, rising, falling])
    }

    /// Visits each way to complete the lines. Those of one direction are guessed from the least up.
    pub(super) fn complete(
        &mut self,
        totals: [(i32, i32); 4],
        walk: &mut Walk,
        visit: &mut dyn FnMut(&[Line], &mut Walk),
    ) {
        let Some(way) = self.sums.iter().position(|sums| sums.unknown > 0) else {
            return visit(self.made, walk);
        };
        let (sums, choices, (least, most)) = (self.sums[way], self.choices[way], totals[way]);
        let mut left = choices.from(least - sums.numbers - (sums.unknown - 1) * choices.last());
        while left.lines != 0
            && left.first() * sums.unknown <= most - sums.numbers
            && walk.ended.is_none()
        {
            walk.work(NANOSECONDS_PER_GUESS);
            let (line, after) = (left.first(), left.from(left.first() + 1));
            self.sums[way] = sums.with(line);
            self.choices[way] = if self.may_repeat { left } else { after };
            if let Some(totals) = self.totals() {
                self.made.push((way, (line - choices.lowest) as u32));
                self.complete(totals, walk, visit);
                self.made.pop();
            }
            left = after;
        }
        (self.sums[way], self.choices[way]) = (sums, choices);
    }
}
