//! One choice of black rows, as the kernel reads it. `kernel/memory.wgsl` has the same structs.

use bytemuck::{Pod, Zeroable};
use nq_sat_engines::search::{LineSets, Outline};

/// The columns of one parity are the bits of a 16-bit mask, whose last bit is kept for a column beside the board.
pub const MAX_N: u32 = 30;

/// The rows of a colour that the kernel takes in stages.
pub(crate) const TAIL: usize = 5;

/// A head is cut into at least so many tickets, if it has the rows for that.
const TICKETS: u32 = 200;

/// A lane's trail holds 24 queens, and a head has up to 25 rows.
const FEWEST_TICKET_ROWS: u32 = 3;

/// A column beside the board, for the one square of a row that only fills a place.
const OUTSIDE: u32 = 0x8000;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Job {
    black_rows: [u32; 2],
    pub(crate) even_cols: Span,
    odd_cols: Span,
    roll_calls: u32,
    colours: [Colour; 2],
}

/// Some neighbours in the list of all sets of columns.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Colour {
    to_own_even: u32,
    to_own_odd: u32,
    queens_on_even_cols: u32,
    head_rows: u32,
    ticket_rows: u32,
    tickets: u32,
    rows: [u32; 32],
    attacks: [u32; 32],
}

/// What the givens and the blocked squares leave open.
pub(crate) struct Board {
    pub(crate) n: u32,
    open_lines: LineSets,
    pub(crate) open_squares: Vec<u64>,
}

impl Job {
    /// Cuts off a job with the first few sets of even columns, each of which is a workgroup.
    pub(crate) fn take(&mut self, workgroups: u32) -> Self {
        let Span { start, count } = self.even_cols;
        let taken = workgroups.min(count);
        self.even_cols = Span { start: start + taken, count: count - taken };
        Self { even_cols: Span { start, count: taken }, ..*self }
    }
}

impl Board {
    pub(crate) fn new(outline: &Outline) -> Self {
        Self {
            n: outline.n(),
            open_lines: outline.open_lines(),
            open_squares: outline.open_squares(),
        }
    }

    /// The rows without a given queen.
    pub(crate) fn open_rows(&self) -> impl Iterator<Item = u32> {
        let [even, _, odd, _] = self.open_lines;
        (0..self.n).filter(move |&row| has_line([even, odd], row))
    }

    /// `None` if these rows have no solution at a glance.
    pub(crate) fn job(
        &self,
        black_rows: [u32; 2],
        [even_cols, odd_cols]: [Span; 2],
    ) -> Option<Job> {
        let (black, white): (Vec<_>, Vec<_>) =
            self.open_rows().partition(|&row| has_line(black_rows, row));
        if self.is_too_tight(&black) || self.is_too_tight(&white) {
            return None;
        }
        // The colour with more queens comes first: it often has no placement, which ends the work.
        let is_black_first = black.len() >= white.len();
        let (black, white) = (self.colour(black, false), self.colour(white, true));
        let colours = if is_black_first { [black, white] } else { [white, black] };
        Some(Job { black_rows, even_cols, odd_cols, roll_calls: 2, colours })
    }

    /// Whether one colour cannot have a queen in each of these rows, even with the outermost columns.
    ///
    /// Such rows are rare, but have the longest workgroups by far, which a driver may end. In half squares
    /// from the middle, a queen on (r, c) holds the diagonals r + c and r − c, whose squares add up to
    /// 2r² + 2c². Those of one colour lie 4 apart, so m of one direction have 4m(m² − 1) / 3 at least.
    fn is_too_tight(&self, rows: &[u32]) -> bool {
        let squared = |line: u32| (2 * line + 1).abs_diff(self.n).pow(2);
        let m = rows.len() as u32;
        let of_rows: u32 = rows.iter().map(|&row| squared(row)).sum();
        let of_outermost_cols: u32 = (0..m).map(|col| squared(col / 2)).sum();
        3 * (of_rows + of_outermost_cols) < 4 * (m.pow(3) - m)
    }

    fn colour(&self, mut rows: Vec<u32>, is_white: bool) -> Colour {
        let has_odd_cols = |row: u32| (row % 2 == 1) != is_white;
        // From the middle outwards, since a queen there closes the most.
        rows.sort_by_key(|&row| (2 * row).abs_diff(self.n - 1));
        let (on_odd, on_even): (Vec<_>, Vec<_>) = rows.iter().partition(|&&row| has_odd_cols(row));

        let mut colour = Colour::zeroed();
        if is_white {
            [_, colour.to_own_even, _, colour.to_own_odd] = self.open_lines;
        }
        // Tickets need a row with even columns, and the tail its full length. `None` fills the place.
        let mut head: Vec<_> = on_even.into_iter().map(Some).collect();
        if head.is_empty() {
            head.push(None);
            colour.to_own_even |= OUTSIDE;
        }
        let on_even = head.len();
        let (more_head, tail) = on_odd.split_at(on_odd.len().saturating_sub(TAIL));
        head.extend(more_head.iter().copied().map(Some));
        let fillers = std::iter::repeat_n(None, TAIL - tail.len());
        let tail: Vec<_> = fillers.chain(tail.iter().copied().map(Some)).collect();

        (colour.queens_on_even_cols, colour.head_rows) = (on_even as u32, head.len() as u32);
        for (place, &row) in head.iter().chain(&tail).enumerate() {
            colour.rows[place] = self.row_word(row, u32::from(place >= on_even));
        }
        colour.attacks = attacks(&tail);
        (colour.ticket_rows, colour.tickets) = tickets(on_even as u32);
        colour
    }

    /// The open squares of a row in the columns of one parity. Above them are the shifts that move these
    /// onto the rising diagonals, the falling ones, and the columns.
    fn row_word(&self, row: Option<u32>, parity: u32) -> u32 {
        let word = |open: u32, rising: u32, falling: u32| {
            open | rising << 16 | falling << 21 | (16 * parity) << 26
        };
        // A filler's square is shifted out of both words of diagonals.
        let Some(row) = row else { return word(OUTSIDE, 31, 31) };
        let mut open = 0;
        for col in (parity..self.n).step_by(2) {
            open |= (self.open_squares[row as usize] >> col & 1) << (col / 2);
        }
        word(open as u32, (row + parity) / 2, (31 + parity - row) / 2)
    }
}

/// Whether a row or column is in one of two sets, of even lines and of odd ones.
pub(crate) fn has_line(sets: [u32; 2], line: u32) -> bool {
    sets[line as usize % 2] >> (line / 2) & 1 == 1
}

/// For each stage of the tail and each later one, the factor that spreads a queen to what it attacks.
fn attacks(tail: &[Option<u32>]) -> [u32; 32] {
    let stages: Vec<_> = tail.iter().rev().collect();
    let mut factors = [0; 32];
    for from in 1..TAIL {
        for to in 0..from {
            if let (Some(one), Some(other)) = (stages[from], stages[to]) {
                let apart = one.abs_diff(*other) / 2;
                factors[from * (from - 1) / 2 + to] =
                    1 << 16 | 1 << (16 + apart) | 1 << (16 - apart);
            }
        }
    }
    factors
}

/// How many rows a ticket gives columns to, and how many tickets that makes.
fn tickets(queens_on_even_cols: u32) -> (u32, u32) {
    let (mut rows, mut tickets) = (0, 1);
    while rows < queens_on_even_cols && (tickets < TICKETS || rows < FEWEST_TICKET_ROWS) {
        tickets *= queens_on_even_cols - rows;
        rows += 1;
    }
    (rows, tickets)
}
