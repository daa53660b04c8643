//! Appends finished pieces to a journal.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::format::{self, refusal};
use crate::Result;

/// Pieces that finish faster than this share a write.
const WRITE_EVERY: Duration = Duration::from_millis(10);

/// A written line outlives the process. This bounds what a power cut can take.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    pending: String,
    begun: Instant,
    pieces: u32,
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
            pieces: 0,
            written: now,
            synced: now,
            failed: false,
        };
        journal.flush(false)?;
        Ok(journal)
    }

    pub(crate) fn record(&mut self, piece: u64, share: u128) -> Result<()> {
        self.pending += &format::piece_line(piece, share);
        self.pieces = self.pieces.saturating_add(1);
        // What is put off waits for the next piece, which may take minutes.
        let next_in = self.begun.elapsed() / self.pieces;
        if self.written.elapsed() + next_in < WRITE_EVERY {
            return Ok(());
        }
        self.flush(self.synced.elapsed() + next_in >= SYNC_EVERY)
    }

    /// A network file system may report a full disk only on the last sync.
    pub(crate) fn close(mut self) -> Result<()> {
        if self.failed { Ok(()) } else { self.flush(true) }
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
            self.file.sync_data()?;
            self.synced = self.written;
        }
        Ok(())
    }
}
