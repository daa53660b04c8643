//! Where the answer goes.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Instant;

use crate::progress;

/// A pipe takes this much whole or not at all, so a stop cuts no smaller board in half even when
/// the reader has stalled.
const PIPE_BUFFER: usize = 4_096;
const FILE_BUFFER: usize = 1 << 16;

pub(super) struct Output {
    writer: BufWriter<File>,
    pub(super) is_file: bool,
    pub(super) is_terminal: bool,
    /// When the pipe was found closed.
    pub(super) unread_since: Option<Instant>,
    pub(super) held: Option<Vec<u8>>,
    is_empty: bool,
    /// The first failure. It may have met the thread that flushes, which has no one to tell.
    failure: Option<io::Error>,
}

impl Output {
    pub(super) fn new(file: File) -> Self {
        let is_file = file.metadata().is_ok_and(|file| file.is_file());
        Self {
            is_file,
            is_terminal: file.is_terminal(),
            writer: BufWriter::with_capacity(if is_file { FILE_BUFFER } else { PIPE_BUFFER }, file),
            unread_since: None,
            held: None,
            is_empty: true,
            failure: None,
        }
    }

    /// Standard output without its line buffering.
    pub(super) fn standard() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle =
            std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Self::new(handle.into()))
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.failure.is_none() {
            self.failure = action(&mut self.writer).err();
            if self.failure.as_ref().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
                self.unread_since = Some(Instant::now());
            }
        }
        self.failure.as_ref().map_or(Ok(()), |failure| Err(failure.kind().into()))
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(held) = &mut self.held {
            return held.write_all(bytes);
        }
        if std::mem::take(&mut self.is_empty) && self.is_terminal {
            progress::end();
        }
        self.attempt(|writer| writer.write_all(bytes))
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }

    /// Says whether anything was written, or gives the first failure there ever was. A closed pipe is none.
    pub(super) fn close(mut self) -> io::Result<bool> {
        if let Some(held) = self.held.take().filter(|held| !held.is_empty()) {
            let _ = self.write(&held);
        }
        let _ = self.flush();
        drop(self.writer.into_parts());
        match self.failure {
            Some(failure) if self.unread_since.is_none() => Err(failure),
            _ => Ok(!self.is_empty),
        }
    }
}
