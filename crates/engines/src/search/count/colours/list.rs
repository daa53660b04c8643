//! The first step: all placements on one set of rows of a quarter.
//!
//! It is plain backtracking, a row at a time, on a bit mask of open columns for each row. Nearly all
//! nodes are in the last row, where the length of a loop is a coin toss. So placements that lack only
//! that queen wait, and get it in batches with no branch. A counting sort then makes one array of them,
//! in which those on one set of columns are a slice: a *group*.

use nq_sat_board::{Stop, Stopped};

use super::colour::Side;
use super::lines::Lines;
use super::placement::{Placement, flag, queen_in};
use super::quarter::{BySpot, Open, Quarter};

/// Placements, grouped by the set of their columns.
pub(super) struct List {
    /// The row of each queen.
    pub(super) rows: Vec<usize>,
    pub(super) placements: Vec<Placement>,
    /// Where each set's group starts, and last where all end.
    starts: Vec<u32>,
}

impl List {
    /// Only those on one of these sets of columns, with flags for so many diagonals.
    pub(super) fn new(
        side: &Side,
        rows: Lines,
        cols: &[Lines],
        flags: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (quarter, rows) = (&side.quarter, Vec::from_iter(rows.iter()));
        let mut is_wanted = vec![false; 1 << quarter.cols.len()];
        cols.iter().for_each(|cols| is_wanted[cols.index()] = true);
        let words = words(side, &rows, flags);
        let mut search =
            Search { quarter, words, is_wanted, waiting: Vec::new(), found: Vec::new(), stop };
        let usable = cols.iter().fold(Lines::default(), |all, cols| Lines(all.0 | cols.0));
        search.run(&rows, &quarter.open.and(&Open([usable; _])))?;
        Ok(Self::grouped(rows, &search.found, search.is_wanted.len()))
    }

    /// A counting sort. Each start moves down from the end of its group.
    fn grouped(rows: Vec<usize>, found: &[Partial], sets: usize) -> Self {
        let mut starts = vec![0; sets + 1];
        found.iter().for_each(|it| starts[it.cols.index()] += 1);
        (1..starts.len()).for_each(|set| starts[set] += starts[set - 1]);
        let mut placements = vec![0; found.len()];
        for &Partial { placed, cols, .. } in found {
            starts[cols.index()] -= 1;
            placements[starts[cols.index()] as usize] = placed;
        }
        Self { rows, placements, starts }
    }

    #[inline(always)]
    pub(super) fn on(&self, cols: Lines) -> &[Placement] {
        &self.placements[self.starts[cols.index()] as usize..self.starts[cols.index() + 1] as usize]
    }

    /// The placements on each set of columns that has some.
    pub(super) fn groups_mut(&mut self) -> Vec<&mut [Placement]> {
        let mut rest = &mut self.placements[..];
        let lengths = self.starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize);
        let lengths = lengths.filter(|&length| length > 0);
        lengths.filter_map(|length| rest.split_off_mut(..length)).collect()
    }
}

/// What a queen on each spot adds to a placement.
fn words(side: &Side, rows: &[usize], flags: usize) -> BySpot<Placement> {
    let mut words = BySpot::default();
    for (queen, &row) in rows.iter().enumerate() {
        for col in side.quarter.open.0[row].iter() {
            let flagged =
                side.diagonals[row][col].map(usize::from).into_iter().filter(|&it| it < flags);
            words[row][col] =
                flagged.fold(queen_in(queen, col), |word, diagonal| word | flag(diagonal));
        }
    }
    words
}

/// Some queens, their columns, and those that are left to try in the last row.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Partial {
    placed: Placement,
    cols: Lines,
    options: Lines,
}

/// So many get their last queen together, which leaves no branch to mispredict.
const BATCH: usize = 256;

struct Search<'a> {
    quarter: &'a Quarter,
    words: BySpot<Placement>,
    is_wanted: Vec<bool>,
    /// The placements that lack only their last queen.
    waiting: Vec<Partial>,
    found: Vec<Partial>,
    stop: &'a Stop,
}

impl Search<'_> {
    fn run(&mut self, rows: &[usize], open: &Open) -> Result<(), Stopped> {
        match *rows {
            [] if self.is_wanted[0] => self.found.push(Partial::default()),
            [] => {}
            [only] => self.waiting.push(Partial { options: open.0[only], ..Partial::default() }),
            _ => self.extend(rows, open, 0, Lines::default())?,
        }
        if let Some(&last) = rows.last() {
            self.add_last_queens(last);
        }
        Ok(())
    }

    /// There must be two rows or more.
    fn extend(
        &mut self,
        rows: &[usize],
        open: &Open,
        placed: Placement,
        cols: Lines,
    ) -> Result<(), Stopped> {
        let (row, rest) = (rows[0], &rows[1..]);
        let spared = &self.quarter.spared[row];
        if let [last] = *rest {
            let words = &self.words[row];
            self.waiting.extend(open.0[row].iter().map(|col| Partial {
                placed: placed | words[col],
                cols: cols.with(col),
                options: open.0[last] & spared[col].0[last],
            }));
            if self.waiting.len() >= BATCH {
                self.add_last_queens(last);
            }
            return Ok(());
        } else if rest.len() > 4 {
            self.stop.check()?;
        }
        for col in open.0[row].iter() {
            let open = open.and(&spared[col]);
            self.extend(rest, &open, placed | self.words[row][col], cols.with(col))?;
        }
        Ok(())
    }

    /// In each round, all that wait take their first option. A slot is written whether it is kept or not.
    fn add_last_queens(&mut self, last: usize) {
        let (waiting, words) = (&mut self.waiting, &self.words[last]);
        while !waiting.is_empty() {
            let (mut found, mut still_waiting) = (self.found.len(), 0);
            self.found.resize(found + waiting.len(), Partial::default());
            for next in 0..waiting.len() {
                let Partial { placed, cols, options } = waiting[next];
                let (col, rest) = options.split_first();
                self.found[found] =
                    Partial { placed: placed | words[col], cols: cols.with(col), options: rest };
                let is_kept =
                    self.is_wanted[cols.with(col).index()] & (options != Lines::default());
                found += usize::from(is_kept);
                waiting[still_waiting] = Partial { placed, cols, options: rest };
                still_waiting += usize::from(rest != Lines::default());
            }
            self.found.truncate(found);
            waiting.truncate(still_waiting);
        }
    }
}
