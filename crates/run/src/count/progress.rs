//! The finished pieces of a count: their sum, their journal, and what the monitor hears of them.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use nq_sat_board::Stopped;

use super::total::sum;
use crate::journal::{Header, Journal, Stored, Subtotals};
use crate::threads::lost_worker;
use crate::{Cause, Count, Error, Monitor, Pieces, Result, Shard};

pub(super) struct Progress<'a> {
    own: Range<u64>,
    /// Those of them that the journal held at the start.
    resumed: Subtotals,
    recorded: Mutex<(Option<Journal>, u128)>,
    monitor: &'a Monitor,
}

impl<'a> Progress<'a> {
    /// Takes the shard's pieces, and makes the journal or goes on with it.
    pub(super) fn begin(
        header: &Header,
        shard: Option<Shard>,
        stored: Option<Stored>,
        threads: usize,
        monitor: &'a Monitor,
    ) -> Result<Self> {
        let (all, part) = (header.cut.pieces, shard.unwrap_or(Shard::WHOLE));
        let own = part.pieces(all);
        let resume = |stored: Stored| stored.resume(header, part);
        let (journal, resumed) = stored.map(resume).transpose()?.unzip();
        let mut resumed = resumed.unwrap_or_default();
        resumed.retain(|piece, _| own.contains(piece));

        let pieces =
            Pieces { all, own: own.end - own.start, resumed: resumed.len() as u64, threads };
        monitor.restart();
        monitor.set_pieces(pieces);
        monitor.set("method", &header.cut.method);
        monitor.set("pieces", pieces.own);
        monitor.set("pieces resumed", pieces.resumed);
        if shard.is_some() {
            monitor.set("pieces of all shards", all);
        }
        let total = sum(resumed.values().copied())?;
        monitor.set_found(total);
        Ok(Self { own, resumed, recorded: Mutex::new((journal, total)), monitor })
    }

    pub(super) fn todo(&self) -> impl Iterator<Item = u64> + Send {
        self.own.clone().filter(|piece| !self.resumed.contains_key(piece))
    }

    /// Takes a piece from any thread. What was found of one that was stopped only raises the lower bound.
    pub(super) fn take(
        &self,
        piece: u64,
        subtotal: u128,
        ended: std::result::Result<(), Stopped>,
    ) -> Result<()> {
        let Err(why) = ended else { return self.record(&[(piece, subtotal)]) };
        let (_, total) = &mut *self.recorded.lock().map_err(|_| lost_worker())?;
        *total = sum([*total, subtotal])?;
        self.monitor.set_found(*total);
        Err(why.into())
    }

    /// Takes finished pieces with their subtotals, from any thread.
    pub(super) fn record(&self, subtotals: &[(u64, u128)]) -> Result<()> {
        let (journal, total) = &mut *self.recorded.lock().map_err(|_| lost_worker())?;
        if let Some(journal) = journal {
            journal.record(subtotals)?;
        }
        *total = sum(subtotals.iter().map(|&(_, subtotal)| subtotal).chain([*total]))?;
        self.monitor.set_found(*total);
        let todo = self.own.end - self.own.start - self.resumed.len() as u64;
        self.monitor.advance(subtotals.len() as f64 / todo as f64);
        Ok(())
    }

    pub(super) fn end(self, ended: Result<()>) -> Result<Count> {
        let (journal, total) = self.recorded.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Err(Error::Failed(Cause::GpuMiscount, _)) = ended {
            // Only a sample was checked, so a card that was wrong once may have been wrong before.
            self.monitor.set_found(sum(self.resumed.into_values())?);
            journal.map(Journal::take_back).transpose()?;
        } else {
            journal.map(Journal::close).transpose()?;
        }
        Count::of(total, ended)
    }
}
