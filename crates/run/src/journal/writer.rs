//! Appends finished pieces to a journal.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::format::{self, damage, refusal};
use crate::{Result, sync_data};

/// Pieces that finish faster than this share a write.
const WRITE_EVERY: Duration = Duration::from_millis(10);

/// A written line outlives the process. This bounds what a power cut can take.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    pending: String,
    begun: Instant,
    /// The length of the file before the first piece of this run.
    start: u64,
    records: u32,
    written: Instant,
    synced: Instant,
    /// After a failed write nothing may follow, or a torn line would stand in the middle.
    failed: bool,
}

impl Journal {
    /// Writes the lines that open this run.
    pub(super) fn begin(path: PathBuf, file: File, lines: String) -> Result<Self> {
        let now = Instant::now();
        let mut journal = Self {
            path,
            file,
            pending: lines,
            begun: now,
            start: 0,
            records: 0,
            written: now,
            synced: now,
            failed: false,
        };
        journal.flush(false)?;
        journal.start =
            journal.file.stream_position().map_err(|error| refusal(&journal.path, error))?;
        Ok(journal)
    }

    pub(crate) fn record(&mut self, subtotals: &[(u64, u128)]) -> Result<()> {
        for &(piece, subtotal) in subtotals {
            self.pending += &format::piece_line(piece, subtotal);
        }
        self.records = self.records.saturating_add(1);
        // What is put off waits for the next record, which may take minutes.
        let next_in = self.begun.elapsed() / self.records;
        if self.written.elapsed() + next_in < WRITE_EVERY {
            return Ok(());
        }
        self.flush(self.synced.elapsed() + next_in >= SYNC_EVERY)
    }

    /// A network file system may report a full disk only on the last sync.
    pub(crate) fn close(mut self) -> Result<()> {
        if self.failed { Ok(()) } else { self.flush(true) }
    }

    /// Removes every piece of this run.
    pub(crate) fn take_back(self) -> Result<()> {
        self.file.set_len(self.start).and_then(|()| sync_data(&self.file)).map_err(|error| {
            damage(
                &self.path,
                format!("it has subtotals in doubt, which cannot be removed: {error}"),
            )
        })
    }

    fn flush(&mut self, sync: bool) -> Result<()> {
        let flushed = if self.failed {
            Err(io::Error::other("an earlier write failed"))
        } else {
            self.write(sync)
        };
        self.failed = flushed.is_err();
        flushed.map_err(|error| {
            let cause = format!("cannot write the journal: {error}; what it holds is still good");
            refusal(&self.path, cause)
        })
    }

    fn write(&mut self, sync: bool) -> io::Result<()> {
        self.file.write_all(std::mem::take(&mut self.pending).as_bytes())?;
        self.written = Instant::now();
        if sync {
            sync_data(&self.file)?;
            self.synced = self.written;
        }
        Ok(())
    }
}

/// Closing is not enough: a child that another thread has forked shares the lock.
impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
