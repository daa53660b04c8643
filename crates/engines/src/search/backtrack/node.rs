//! A state of the search as a list of squares, and the careful choice of what to branch on.
//!
//! This costs a few microseconds, so it is for the top of the tree, where a choice matters most.

use nq_sat_board::{Direction, OpenSquares, Square};

/// The most rows and columns together.
pub(crate) const MOST_LINES: usize = 2 * crate::search::MAX_OPEN_ROWS as usize;

/// How strongly the squares that a queen closes count against the size of its subtree.
const SHRINK: f32 = 0.5;

/// An open square, with the numbers of its row, its column and its two diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) square: Square,
    pub(crate) lines: [u16; 4],
}

impl Cell {
    fn lines(&self) -> [usize; 4] {
        self.lines.map(usize::from)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) queens: Vec<Square>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) open_rows: usize,
    /// Rows have the numbers below this, columns those up to twice this, and diagonals the rest.
    side: usize,
    /// One more than the highest number of a line.
    pub(crate) lines: usize,
}

/// For each open row and column, its options and the estimated work of branching on it.
pub(crate) struct Lookahead {
    options: [u16; MOST_LINES],
    work: [f32; MOST_LINES],
    /// How many of those entries are in use.
    lines: usize,
    /// For each cell, the estimated size of the subtree below a queen on it.
    subtree: Vec<f32>,
}

impl Node {
    /// The root. There must be at most `MAX_OPEN_ROWS` open rows.
    pub(crate) fn new(open: &OpenSquares) -> Self {
        let mut cells: Vec<_> =
            open.squares().iter().map(|&square| Cell { square, lines: [0; 4] }).collect();
        let (side, mut next) = (open.rows().len(), 0);
        for direction in Direction::ALL {
            let line_of = |cell: &Cell| cell.square.line(direction, open.n());
            let mut lines: Vec<_> = cells.iter().map(line_of).collect();
            lines.sort_unstable();
            lines.dedup();
            for cell in &mut cells {
                let rank = lines.partition_point(|&line| line < line_of(cell));
                cell.lines[direction as usize] = (next + rank) as u16;
            }
            next += if direction <= Direction::Column { side } else { lines.len() };
        }
        Self { queens: Vec::new(), cells, open_rows: side, side, lines: next }
    }

    pub(crate) fn after(&self, queen: Square) -> Self {
        Self {
            queens: self.queens.iter().copied().chain([queen]).collect(),
            cells: self.cells.iter().copied().filter(|cell| !cell.square.sees(queen)).collect(),
            open_rows: self.open_rows - 1,
            side: self.side,
            lines: self.lines,
        }
    }

    /// `None` if a row or a column that needs a queen has no square left.
    pub(crate) fn look_ahead(&self) -> Option<Lookahead> {
        let (mut options, lines) = ([0; MOST_LINES], 2 * self.side);
        for [row, col, ..] in self.cells.iter().map(Cell::lines) {
            options[row] += 1;
            options[col] += 1;
        }
        if options[..lines].iter().filter(|&&count| count > 0).count() < 2 * self.open_rows {
            return None;
        }
        // Closing a square hurts a line more, the fewer options that line has.
        let value = |[row, col, ..]: [usize; 4]| {
            0.5 / f32::from(options[row]) + 0.5 / f32::from(options[col])
        };
        let mut values = vec![0.0; self.lines];
        for lines in self.cells.iter().map(Cell::lines) {
            let value = value(lines);
            lines.into_iter().for_each(|line| values[line] += value);
        }
        let subtree = self.cells.iter().map(Cell::lines).map(|lines| {
            let closed = lines.map(|line| values[line]).iter().sum::<f32>() - 4.0 * value(lines);
            decay(SHRINK * closed)
        });
        let subtree: Vec<_> = subtree.collect();
        let mut work = [0.0; MOST_LINES];
        for ([row, col, ..], size) in self.cells.iter().map(Cell::lines).zip(&subtree) {
            work[row] += size;
            work[col] += size;
        }
        Some(Lookahead { options, work, lines, subtree })
    }

    /// The squares of the line with the least work, the most promising first.
    pub(crate) fn choices(&self, ahead: &Lookahead) -> Vec<Square> {
        let work = |&line: &usize| if ahead.options[line] == 1 { 0.0 } else { ahead.work[line] };
        let line = ahead.open_lines().min_by(|a, b| work(a).total_cmp(&work(b)));
        let way = line.map_or(0, |line| line / self.side);
        let on_line = |(cell, _): &(&Cell, &f32)| Some(cell.lines()[way]) == line;
        let mut choices: Vec<_> = self.cells.iter().zip(&ahead.subtree).filter(on_line).collect();
        choices.sort_by(|a, b| b.1.total_cmp(a.1));
        choices.into_iter().map(|(cell, _)| cell.square).collect()
    }
}

impl Lookahead {
    pub(crate) fn options(&self) -> &[u16] {
        &self.options[..self.lines]
    }

    fn open_lines(&self) -> impl Iterator<Item = usize> {
        (0..self.lines).filter(|&line| self.options[line] > 0)
    }

    /// The open lines, in the order in which to prefer them when their options tie.
    pub(crate) fn ranked_lines(&self) -> Vec<usize> {
        let mean = |line: usize| self.work[line] / f32::from(self.options[line]);
        // The bits of a positive float sort as the float does.
        let mut lines: Vec<_> =
            self.open_lines().map(|line| (mean(line).to_bits(), line)).collect();
        lines.sort_unstable();
        lines.into_iter().map(|(_, line)| line).collect()
    }
}

/// Close to e⁻ˣ. Unlike `exp`, it gives the same bits, and so the same answer, on every system.
fn decay(x: f32) -> f32 {
    (0..3).fold(1.0 / (1.0 + x / 8.0), |power, _| power * power)
}
