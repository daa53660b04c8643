//! What a walk down any tree keeps: its queens, its finds and its work.

use std::collections::HashMap;
use std::ops::ControlFlow;

use nq_sat_board::{BitSet, Stop, Stopped};

use crate::search::{Event, VectorPath, Work};

/// The stop is checked about this often.
const NANOSECONDS_PER_CHECK: u64 = 250_000;

/// Reports come ever less often, so that a long piece never fills the queue of its thread.
const REPORTS_PER_DOUBLING: u64 = 16;

const NANOSECONDS_PER_VISIT: usize = 20;

pub(super) enum Find<'a> {
    Queens(&'a [u32]),
    /// So many solutions since the last report, or `u128::MAX` for more.
    Number(u128),
}

/// What a walk tells of its solutions.
pub(super) enum Detail<'a> {
    Queens,
    Number,
    /// Their number, and in this table how many have a queen on each square.
    PerSquare(&'a mut [u128]),
}

/// What a walk is for, whatever its tree.
pub(super) struct Errand<'a> {
    pub(super) path: VectorPath,
    pub(super) stop: &'a Stop,
    pub(super) detail: Detail<'a>,
    pub(super) listener: &'a mut dyn FnMut(Event<Find>) -> ControlFlow<()>,
}

pub(super) struct Walk<'a> {
    pub(super) path: VectorPath,
    pub(super) queens: Vec<u32>,
    /// The fraction of the tree that is finished.
    pub(super) done: f64,
    /// The walk must end. Without a reason, the listener has had enough.
    pub(super) ended: Option<Option<Stopped>>,
    errand: Errand<'a>,
    unreported: u128,
    binomials: HashMap<(usize, usize), u128>,
    worked: u64,
    next_check: u64,
    reported: Work,
}

impl<'a> Walk<'a> {
    pub(super) fn new(queens: &[u32], errand: Errand<'a>) -> Self {
        Self {
            path: errand.path,
            queens: queens.to_vec(),
            done: 0.0,
            ended: None,
            errand,
            unreported: 0,
            binomials: HashMap::new(),
            worked: 0,
            next_check: NANOSECONDS_PER_CHECK,
            reported: Work::default(),
        }
    }

    pub(super) fn only_counts(&self) -> bool {
        !matches!(self.errand.detail, Detail::Queens)
    }

    /// The queens are a solution.
    pub(super) fn found(&mut self) {
        if self.only_counts() {
            self.count(1, []);
        } else {
            self.tell(|queens| Event::Found(Find::Queens(queens)));
        }
    }

    /// The queens are a solution with any one of these.
    #[inline(always)]
    pub(super) fn found_with_one_of<const W: usize>(&mut self, last: BitSet<u32, W>) {
        if last.is_empty() {
            return;
        }
        if self.only_counts() {
            self.count(last.len().into(), last.iter().map(|queen| (queen, 1)));
        } else {
            last.iter().for_each(|queen| self.found_with(queen));
        }
    }

    fn found_with(&mut self, queen: u32) {
        self.queens.push(queen);
        self.found();
        self.queens.pop();
    }

    /// The queens are a solution with any so many of these, which is one at least.
    pub(super) fn found_with_some_of(&mut self, more: usize, free: &[u32]) {
        if more > free.len() {
            return;
        }
        if !self.only_counts() {
            return self.visit_every_choice(more, free);
        }
        let each = self.binomial(free.len() - 1, more - 1);
        let all = self.binomial(free.len(), more);
        self.count(all, free.iter().map(|&queen| (queen, each)));
    }

    /// It is a loop, since the queens may be thousands. All but the last go from the end of the list.
    fn visit_every_choice(&mut self, more: usize, free: &[u32]) {
        let (mut places, mut below) = (Vec::new(), free.len());
        loop {
            let left = more - places.len();
            if left > 1 && below >= left && self.ended.is_none() {
                below -= 1;
                places.push(below);
                self.queens.push(free[below]);
                continue;
            }
            if left == 1 {
                free[..below].iter().for_each(|&queen| self.found_with(queen));
                self.work(below * NANOSECONDS_PER_VISIT * self.queens.len());
            }
            let Some(place) = places.pop() else { return };
            self.queens.pop();
            below = place;
        }
    }

    /// The queens have so many completions, and so many of those use each of some squares.
    #[inline(always)]
    pub(super) fn count(&mut self, all: u128, squares: impl IntoIterator<Item = (u32, u128)>) {
        self.unreported = self.unreported.saturating_add(all);
        if let Detail::PerSquare(table) = &mut self.errand.detail {
            for (square, more) in self.queens.iter().map(|&queen| (queen, all)).chain(squares) {
                table[square as usize] = table[square as usize].saturating_add(more);
            }
        }
    }

    fn binomial(&mut self, all: usize, chosen: usize) -> u128 {
        *self.binomials.entry((all, chosen)).or_insert_with(|| binomial(all, chosen))
    }

    /// Counts steps, at their usual cost.
    #[inline(always)]
    pub(super) fn work(&mut self, nanoseconds: usize) {
        self.worked += nanoseconds as u64;
        if self.worked >= self.next_check {
            self.check();
        }
    }

    #[cold]
    fn check(&mut self) {
        self.next_check = self.worked + NANOSECONDS_PER_CHECK;
        let stopped = self.errand.stop.check().err();
        // A count that is stopped still has a lower bound to report.
        if stopped.is_some()
            || self.worked - self.reported.nanoseconds >= self.worked / REPORTS_PER_DOUBLING
        {
            self.report();
        }
        self.ended = self.ended.or(stopped.map(Some));
    }

    fn report(&mut self) {
        let found = std::mem::take(&mut self.unreported);
        if found > 0 {
            self.tell(|_| Event::Found(Find::Number(found)));
        }
        let now = Work { nanoseconds: self.worked, fraction: self.done };
        let before = std::mem::replace(&mut self.reported, now);
        let work = Work {
            nanoseconds: now.nanoseconds - before.nanoseconds,
            fraction: now.fraction - before.fraction,
        };
        self.tell(|_| Event::Worked(work));
    }

    fn tell(&mut self, event: impl FnOnce(&[u32]) -> Event<Find>) {
        if self.ended.is_none() && (self.errand.listener)(event(&self.queens)).is_break() {
            self.ended = Some(None);
        }
    }

    pub(super) fn finish(mut self) -> Result<(), Stopped> {
        self.done = 1.0;
        self.report();
        if let Some(Some(why)) = self.ended { Err(why) } else { Ok(()) }
    }
}

/// `u128::MAX` if it is more.
pub(super) fn binomial(all: usize, chosen: usize) -> u128 {
    let (all, mut ways) = (all as u128, 1);
    for taken in 1..=(chosen as u128).min(all - chosen as u128) {
        // Dividing first keeps every step below the result.
        let (whole, rest, factor) = (ways / taken, ways % taken, all + 1 - taken);
        ways = u128::saturating_mul(whole, factor).saturating_add(rest * factor / taken);
        if ways == u128::MAX {
            break;
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::binomial;

    #[test]
    fn binomials_are_pascals_until_they_overflow() {
        let mut row = vec![1u128];
        for all in 0..300 {
            for (chosen, &ways) in row.iter().enumerate() {
                assert_eq!(binomial(all, chosen), ways, "{chosen} of {all}");
            }
            let sums = row.windows(2).map(|pair| pair[0].saturating_add(pair[1]));
            row = [1].into_iter().chain(sums).chain([1]).collect();
        }
    }
}
