//! What a walk down any tree keeps: its queens, its finds and its work.

use std::ops::ControlFlow;

use nq_sat_board::{Stop, Stopped};

use super::set::Set;
use crate::{Event, VectorPath, Work};

/// The stop is checked about this often.
const NANOSECONDS_PER_CHECK: u64 = 250_000;

/// Reports come ever less often, so that a long branch never fills the queue of its thread.
const REPORTS_PER_DOUBLING: u64 = 16;

pub(super) type Listener<'a> = &'a mut dyn FnMut(Event<&[u16]>) -> ControlFlow<()>;

/// What a walk is for, whatever the width of its sets.
pub(super) struct Errand<'a> {
    pub(super) path: VectorPath,
    pub(super) stop: &'a Stop,
    pub(super) listener: Listener<'a>,
    /// For a count, which tells the listener of no solution: the squares by which to tally them.
    pub(super) tally_by: Option<&'a [u16]>,
}

/// How many solutions have so many queens on the squares of [`Errand::tally_by`].
pub(super) type Tallies = [u128; 10];

pub(super) struct Walk<'a, const W: usize> {
    pub(super) path: VectorPath,
    pub(super) queens: Vec<u16>,
    /// The share of the tree that is finished.
    pub(super) done: f64,
    /// The walk must end. Without a reason, the listener has had enough.
    pub(super) ended: Option<Option<Stopped>>,
    errand: Errand<'a>,
    marked: Set<W>,
    tallies: Tallies,
    worked: u64,
    next_check: u64,
    reported: Work,
}

impl<'a, const W: usize> Walk<'a, W> {
    pub(super) fn new(queens: &[u16], errand: Errand<'a>) -> Self {
        Self {
            path: errand.path,
            queens: queens.to_vec(),
            done: 0.0,
            ended: None,
            marked: errand.tally_by.unwrap_or_default().iter().copied().collect(),
            errand,
            tallies: Tallies::default(),
            worked: 0,
            next_check: NANOSECONDS_PER_CHECK,
            reported: Work::default(),
        }
    }

    /// The queens are a solution.
    pub(super) fn found(&mut self) {
        if self.errand.tally_by.is_some() {
            self.tallies[self.queens_marked()] += 1;
        } else if self.ended.is_none()
            && (self.errand.listener)(Event::Found(&self.queens)).is_break()
        {
            self.ended = Some(None);
        }
    }

    /// The queens are a solution with any one of these.
    #[inline(always)]
    pub(super) fn found_with_any(&mut self, last: Set<W>) {
        if last.is_empty() {
            return;
        }
        if self.errand.tally_by.is_some() {
            let marked = self.queens_marked();
            self.tallies[marked] += u128::from((last - self.marked).len());
            self.tallies[marked + 1] += u128::from((last & self.marked).len());
            return;
        }
        for queen in last.members() {
            self.queens.push(queen);
            self.found();
            self.queens.pop();
        }
    }

    #[inline(always)]
    fn queens_marked(&self) -> usize {
        self.queens.iter().filter(|&&queen| self.marked.contains(queen)).count()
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
        self.ended = self.ended.or(self.errand.stop.check().err().map(Some));
        if self.worked - self.reported.nanoseconds >= self.worked / REPORTS_PER_DOUBLING {
            self.report();
        }
    }

    fn report(&mut self) {
        let now = Work { nanoseconds: self.worked, share: self.done };
        let before = std::mem::replace(&mut self.reported, now);
        let work = Work {
            nanoseconds: now.nanoseconds - before.nanoseconds,
            share: now.share - before.share,
        };
        if self.ended.is_none() && (self.errand.listener)(Event::Worked(work)).is_break() {
            self.ended = Some(None);
        }
    }

    pub(super) fn finish(mut self) -> Result<Tallies, Stopped> {
        self.done = 1.0;
        self.report();
        if let Some(Some(why)) = self.ended { Err(why) } else { Ok(self.tallies) }
    }
}
