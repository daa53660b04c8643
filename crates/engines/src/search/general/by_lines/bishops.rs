//! The most bishops that can stand on the crossings of a pattern without attacking each other.
//!
//! Each needs a diagonal of its own to cover it, and by König's theorem so many diagonals are also enough. The
//! bishops are a matching of rising with falling diagonals, so more are found along augmenting paths. A step of
//! the search for one takes all diagonals at once, with a few shifts for each column.

use super::frame::{Column, Diagonals, EVEN, Frame, lowest};

/// A longer path is given up, which only leaves the bound weaker.
const MOST_STEPS: usize = 16;

/// How many there are, and the diagonals that they take. Where they stand is kept apart, as rows for each column.
#[derive(Clone, Copy)]
pub(super) struct Bishops {
    pub(super) taken: Diagonals,
    pub(super) count: u32,
}

impl Bishops {
    /// The rows in which both sides of the frame have one. In a square frame, the corners would attack each other.
    #[inline(always)]
    pub(super) fn rows_on_sides(frame: Frame, rows: u64) -> u64 {
        rows & !(u64::from(frame.is_square()) << (frame.height - 1))
    }

    /// Those on the left and right sides, where so many of these rows are empty.
    #[inline(always)]
    pub(super) fn on_sides(frame: Frame, rows: u64, empty_rows: u32) -> Self {
        let (left, rows) = (frame.column(0), Self::rows_on_sides(frame, rows));
        let taken = left.rising(rows) | left.falling(rows);
        let count = 2 * (empty_rows - u32::from(frame.is_square()));
        Self { taken: Diagonals { rising: taken, falling: taken }, count }
    }

    /// A queen covers two diagonals of one colour, so an odd number of black bishops wastes one.
    #[inline(always)]
    pub(super) fn outnumber(&self, queens: u32) -> bool {
        self.count > 2 * queens
            || self.count == 2 * queens && (self.taken.rising & EVEN).count_ones() % 2 == 1
    }

    /// Fills the last of the columns, which is new, and moves bishops to make room for more. It ends once they
    /// outnumber the queens.
    #[inline(always)]
    pub(super) fn grow(&mut self, rows: u64, columns: &[Column], stand: &mut [u64], queens: u32) {
        let Some((&column, in_column)) = columns.last().zip(stand.last_mut()) else { return };
        *in_column = rows & column.missed_by(self.taken);
        self.taken = self.taken.with(column.diagonals(*in_column));
        self.count += in_column.count_ones();
        let mut steps = [0; MOST_STEPS];
        while !self.outnumber(queens) {
            let Some((length, end)) = self.find_path(rows, columns, stand, &mut steps) else {
                return;
            };
            let start = move_along(&steps[..length], end, rows, columns, stand);
            self.taken = self.taken.with(Diagonals { rising: start, falling: end });
            self.count += 1;
        }
    }

    /// Goes from the free rising diagonals over any crossing to a falling one, and from that over its bishop to a
    /// rising one. It notes the rising diagonals of each step, and ends on a free falling diagonal.
    #[inline(always)]
    fn find_path(
        &self,
        rows: u64,
        columns: &[Column],
        stand: &[u64],
        steps: &mut [u128; MOST_STEPS],
    ) -> Option<(usize, u128)> {
        let (mut rising, mut seen) = (!self.taken.rising, 0);
        for (length, step) in (1..).zip(steps) {
            *step = rising;
            let mut falling = 0;
            for column in columns {
                falling |= column.falling(column.on_rising(rising) & rows);
            }
            if falling & !self.taken.falling != 0 {
                return Some((length, lowest(falling & !self.taken.falling)));
            }
            rising = 0;
            for (column, &bishops) in columns.iter().zip(stand) {
                rising |= column.rising(column.on_falling(falling & !seen) & bishops);
            }
            if rising == 0 {
                break;
            }
            seen |= falling;
        }
        None
    }
}

/// Goes back along a path from its falling diagonal, and moves each bishop on it. Returns where the path starts.
#[inline(always)]
fn move_along(
    steps: &[u128],
    mut falling: u128,
    rows: u64,
    columns: &[Column],
    stand: &mut [u64],
) -> u128 {
    let mut rising = 0;
    for &step in steps.iter().rev() {
        let crossing = |column: &Column| column.on_falling(falling) & column.on_rising(step) & rows;
        let Some(place) = columns.iter().position(|column| crossing(column) != 0) else { break };
        let row = crossing(&columns[place]);
        rising = columns[place].rising(row);
        for (column, bishops) in columns.iter().zip(stand.iter_mut()) {
            let leaving = column.on_rising(rising) & *bishops;
            if leaving != 0 {
                *bishops &= !leaving;
                falling = column.falling(leaving);
                break;
            }
        }
        stand[place] |= row;
    }
    rising
}
