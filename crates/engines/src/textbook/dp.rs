//! Rivin and Zabih, "A dynamic programming solution to the n-queens problem" (1992).
//!
//! The rows to come care only for which lines are closed, and not for the queens that close them. So
//! it goes row by row, and keeps one number for all boards that close the same lines. A line that
//! meets no open square further down is forgotten, which merges more of them.

use std::collections::{BTreeSet, HashMap};

use nq_sat_board::{Direction, OpenSquares, Square, Stop, Stopped, ensure_memory};

/// The most lines that may join two open squares. The empty board has 5n − 6.
pub const MAX_LINES: usize = 1_024;

const BOARDS_PER_CHECK: usize = 1 << 12;

/// A set of lines, one bit each.
type Lines<const WORDS: usize> = [u64; WORDS];

/// A count that is ready to run.
#[derive(Clone, Debug)]
pub struct Dp {
    open: OpenSquares,
    /// The lines that join two open squares, sorted.
    lines: Vec<(Direction, usize)>,
}

impl Dp {
    /// Prepares a count of the solutions on these squares.
    ///
    /// # Errors
    /// The number of lines that join two open squares, if that is past [`MAX_LINES`].
    pub fn new(open: OpenSquares) -> Result<Self, usize> {
        let mut met = BTreeSet::new();
        let all = open.squares().iter().flat_map(|&square| lines_of(square, open.n()));
        let shared: BTreeSet<_> = all.filter(|&line| !met.insert(line)).collect();
        match shared.len() {
            ..=MAX_LINES => Ok(Self { open, lines: shared.into_iter().collect() }),
            lines => Err(lines),
        }
    }

    /// The number of solutions, and of the sets of lines that were kept.
    ///
    /// # Errors
    /// If `stop` ends the work, or [`Stopped::Memory`] if the tables would take more than `bytes`.
    pub fn count(&self, bytes: u64, stop: &Stop) -> Result<(u128, u64), Stopped> {
        match self.lines.len() {
            0..=64 => self.count_with::<1>(bytes, stop),
            65..=128 => self.count_with::<2>(bytes, stop),
            129..=256 => self.count_with::<4>(bytes, stop),
            _ => self.count_with::<{ MAX_LINES / 64 }>(bytes, stop),
        }
    }

    fn closed_by<const WORDS: usize>(&self, squares: &[Square]) -> Lines<WORDS> {
        let lines = squares.iter().flat_map(|&square| lines_of(square, self.open.n()));
        let mut closed = [0; WORDS];
        for bit in lines.filter_map(|line| self.lines.binary_search(&line).ok()) {
            closed[bit / 64] |= 1 << (bit % 64);
        }
        closed
    }

    fn count_with<const WORDS: usize>(
        &self,
        bytes: u64,
        stop: &Stop,
    ) -> Result<(u128, u64), Stopped> {
        let mut boards: Vec<(Lines<WORDS>, u64)> = vec![([0; WORDS], 1)];
        let (mut below, mut kept) = (self.open.squares(), 0);
        for &row in self.open.rows() {
            let squares;
            (squares, below) = below.split_at(self.open.in_row(row).len());
            let queens: Vec<Lines<WORDS>> =
                squares.chunks(1).map(|it| self.closed_by(it)).collect();
            let matters: Lines<WORDS> = self.closed_by(below);
            let mut next = HashMap::<Lines<WORDS>, u64>::new();
            for (done, &(closed, ways)) in boards.iter().enumerate() {
                if done % BOARDS_PER_CHECK == 0 {
                    stop.check()?;
                }
                let bytes_left = bytes.saturating_sub(size_of_val(&boards[..]) as u64);
                make_room(&mut next, queens.len(), bytes_left)?;
                for queen in
                    queens.iter().filter(|queen| (0..WORDS).all(|i| queen[i] & closed[i] == 0))
                {
                    let after = std::array::from_fn(|i| (closed[i] | queen[i]) & matters[i]);
                    let total = next.entry(after).or_default();
                    *total = total.checked_add(ways).ok_or(Stopped::GaveUp)?;
                }
            }
            kept += next.len() as u64;
            drop(boards);
            boards = next.into_iter().collect();
        }
        Ok((boards.iter().map(|&(_, ways)| u128::from(ways)).sum(), kept))
    }
}

fn lines_of(square: Square, n: u32) -> [(Direction, usize); 3] {
    [Direction::Column, Direction::Falling, Direction::Rising].map(|way| (way, square.line(way, n)))
}

/// Grows a table only while it fits in so many bytes, with the list that it will become.
fn make_room<Key: Eq + std::hash::Hash>(
    table: &mut HashMap<Key, u64>,
    more: usize,
    bytes: u64,
) -> Result<(), Stopped> {
    if table.len() + more > table.capacity() {
        let entries = (2 * table.capacity()).max(table.len() + more);
        // A table is at most seven eighths full, and has a byte more for each entry.
        let needed = (entries * size_of::<(Key, u64)>() * 9 / 4) as u64;
        if needed > bytes || ensure_memory(needed, "the table").is_err() {
            return Err(Stopped::Memory);
        }
        table.reserve(more);
    }
    Ok(())
}
