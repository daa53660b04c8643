//! Lines that need more queens than fit on the lines that cross them.
//!
//! Each open row needs a column of its own, and a diagonal of its own each way; so does each open
//! column. Where no such matching exists, some k lines reach only k − 1 others (Hall, 1935). Search
//! and SAT both take about (k − 1)! steps to see that.

use std::collections::HashMap;

use crate::{Classic, Direction, Reduction, Square, Stop};

/// Up to so many open rows, every line is looked at.
const EVERY_LINE_UP_TO: usize = 1_000;

/// A matching that has tested so many squares for each open row, beyond a board of the size above,
/// is given up. Only givens by the thousand make it that long.
const TESTS_PER_ROW: u64 = 100;
const FREE_TESTS: u64 = 100_000_000;

const FREE: u32 = u32::MAX;

/// Some rows or columns, whose open squares all lie on fewer lines of another direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crowd {
    /// Rows or columns.
    pub direction: Direction,
    /// The lines that need a queen each, sorted, and numbered as by [`Square::line`].
    pub lines: Vec<u32>,
    /// The direction of the lines that they share.
    pub crossing: Direction,
    /// The crossing lines that they share, of which there is one too few.
    pub shared: Vec<u32>,
}

impl Crowd {
    /// A small crowd, if one is found. Givens that conflict are no crowd, and a stop finds none.
    pub fn find(puzzle: Classic, stop: &Stop) -> Option<Self> {
        let sides = [Direction::Row, Direction::Column].map(|way| (way, suspects(puzzle, way)));
        if sides.iter().all(|(_, lines)| lines.as_ref().is_some_and(Vec::is_empty)) {
            return None;
        }
        crate::ensure_memory(32 * u64::from(puzzle.n()), "a matching").ok()?;
        let board = Some(Reduction::new(puzzle)).filter(Reduction::is_consistent)?;
        let rows: Vec<_> = board.rows().map(|row| row.0).collect();
        let cols: Vec<_> = board.cols().map(|col| col.0).collect();
        let mut smallest: Option<Self> = None;
        for (direction, suspects) in sides {
            let (own, across) =
                if direction == Direction::Row { (&rows, &cols) } else { (&cols, &rows) };
            let mut lines = suspects.unwrap_or_else(|| own.clone());
            lines.retain(|line| own.binary_search(line).is_ok());
            for crossing in Direction::ALL.into_iter().filter(|&other| other != direction) {
                let matching = Matching {
                    board: &board,
                    n: puzzle.n(),
                    direction,
                    crossing,
                    across,
                    owners: vec![FREE; 2 * puzzle.n() as usize],
                    tests_left: FREE_TESTS + TESTS_PER_ROW * rows.len() as u64,
                    stop,
                };
                let found = matching.crowd_among(&lines);
                smallest = smallest.into_iter().chain(found).min_by_key(|crowd| crowd.lines.len());
            }
        }
        smallest
    }

    /// Whether a queen on the square would give one of the lines a way out.
    pub fn is_way_out(&self, square: Square, n: u32) -> bool {
        let has = |lines: &[u32], way| lines.binary_search(&(square.line(way, n) as u32)).is_ok();
        has(&self.lines, self.direction) && !has(&self.shared, self.crossing)
    }
}

/// The lines that may be in a crowd, or `None` for all. If rows and columns have no matching, then
/// the rows or the columns have a crowd in which each line is half closed.
fn suspects(puzzle: Classic, direction: Direction) -> Option<Vec<u32>> {
    let (rows, givens) = (puzzle.open_rows() as usize, puzzle.givens().len());
    if givens + puzzle.blocked().len() == 0 {
        return Some(Vec::new());
    }
    if rows <= EVERY_LINE_UP_TO {
        return None;
    } // A given closes two squares of a line at most.
    let needed = (rows / 2).checked_sub(2 * givens + 1)?;
    let line = |square: &Square| square.line(direction, puzzle.n()) as u32;
    let mut lines: Vec<_> = puzzle.blocked().iter().map(line).collect();
    lines.sort_unstable();
    let tight = lines.chunk_by(|a, b| a == b).filter(|blocked| blocked.len() > needed);
    Some(tight.map(|blocked| blocked[0]).collect())
}

struct Matching<'a> {
    board: &'a Reduction<'a>,
    n: u32,
    direction: Direction,
    crossing: Direction,
    /// The open columns if the lines are rows, and the other way round.
    across: &'a [u32],
    /// The line that each crossing line is given to.
    owners: Vec<u32>,
    tests_left: u64,
    stop: &'a Stop,
}

impl Matching<'_> {
    /// The crossing line through a square, if that is open.
    fn reach(&self, line: u32, place: u32) -> Option<u32> {
        let (row, col) =
            if self.direction == Direction::Row { (line, place) } else { (place, line) };
        let square = Square::new(row, col);
        self.board.is_open(square).then(|| square.line(self.crossing, self.n) as u32)
    }

    fn spend(&mut self, tests: usize) -> Option<()> {
        let before = self.tests_left;
        self.tests_left = before.checked_sub(tests as u64)?;
        let is_time_to_check = before >> 20 != self.tests_left >> 20;
        if is_time_to_check { self.stop.check().ok() } else { Some(()) }
    }

    fn crowd_among(mut self, lines: &[u32]) -> Option<Crowd> {
        for line in self.match_greedily(lines)? {
            if let Some(crowd) = self.make_room(line)? {
                return Some(crowd);
            }
        }
        None
    }

    /// Returns the lines that got nothing.
    fn match_greedily(&mut self, lines: &[u32]) -> Option<Vec<u32>> {
        let (mut unused, mut next, mut left) = (self.across.to_vec(), 0, Vec::new());
        for &line in lines {
            let round = (next..unused.len()).chain(0..next).enumerate();
            let mut free = round.filter_map(|(tests, at)| {
                let crossing = self.reach(line, unused[at])?;
                (self.owners[crossing as usize] == FREE).then_some((tests, at, crossing))
            });
            let found = free.next();
            self.spend(found.map_or(unused.len(), |(tests, ..)| tests + 1))?;
            match found {
                Some((_, at, crossing)) => {
                    self.owners[crossing as usize] = line;
                    unused.swap_remove(at);
                    next = at;
                }
                None => left.push(line),
            }
        }
        Some(left)
    }

    /// Moves other lines aside until this one has a crossing line too. Where that fails, the lines
    /// that were asked to move are a crowd. The outer `None` is giving up.
    fn make_room(&mut self, start: u32) -> Option<Option<Crowd>> {
        // Each line that is asked, with the crossing line that it would have to give up.
        let mut asked = vec![(start, FREE)];
        // For each crossing line that was reached, which of those wants it.
        let mut wanted_by = HashMap::new();
        for turn in 0.. {
            let Some(&(line, _)) = asked.get(turn) else { break };
            self.spend(self.across.len())?;
            for place in 0..self.across.len() {
                let Some(mut crossing) = self.reach(line, self.across[place]) else { continue };
                if *wanted_by.entry(crossing).or_insert(turn) != turn {
                    continue;
                } else if self.owners[crossing as usize] != FREE {
                    asked.push((self.owners[crossing as usize], crossing));
                    continue;
                }
                while let Some(&wanting) = wanted_by.get(&crossing) {
                    let (line, given_up) = asked[wanting];
                    self.owners[crossing as usize] = line;
                    crossing = given_up;
                }
                return Some(None);
            }
        }
        let (mut lines, mut shared): (Vec<_>, Vec<_>) = asked.into_iter().unzip();
        shared.swap_remove(0);
        lines.sort_unstable();
        shared.sort_unstable();
        Some(Some(Crowd { direction: self.direction, lines, crossing: self.crossing, shared }))
    }
}
