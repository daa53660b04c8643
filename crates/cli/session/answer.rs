//! The answer on its way to standard output, or to the file of `-o`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use nq_sat_api::{FileError, Files, Style};

use super::output::Output;
use super::{Exit, lock, take};
use crate::message;

#[derive(Default)]
pub(crate) struct Answer {
    output: Mutex<Option<Output>>,
    path: OnceLock<PathBuf>,
    /// Known without the lock on `output`, which a write to a stalled pipe holds.
    is_on_disk: AtomicBool,
    is_worth_keeping: AtomicBool,
    is_unfinished: AtomicBool,
    finished: OnceLock<&'static str>,
    printing: Mutex<()>,
}

/// How the writing ended.
pub(super) enum Closed {
    Empty,
    Written,
    /// The reader has closed the pipe.
    Unwanted,
}

impl Answer {
    pub(crate) fn open(&self, path: Option<&Path>, files: &Files) -> Result<()> {
        let output = match path.filter(|path| *path != "-") {
            None => Output::standard().context("cannot write the answer")?,
            Some(path) => {
                self.path.get_or_init(|| path.into());
                Output::new(files.create(path)?)
            }
        };
        self.is_on_disk.store(output.is_file, Ordering::Relaxed);
        *lock(&self.output) = Some(output);
        Ok(())
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.is_on_disk.load(Ordering::Relaxed)
    }

    /// What has been written is whole, and replaces the old file even if the exit is 2 or 3.
    pub(crate) fn keep_whatever_the_exit(&self) {
        self.is_worth_keeping.store(true, Ordering::Relaxed);
    }

    /// These are whole, and go beside the old file if the command does not get to its answer.
    pub(crate) fn has_finished(&self, parts: &'static str) {
        self.finished.get_or_init(|| parts);
    }

    /// The command has not got to its end, although it has a verdict.
    pub(crate) fn is_unfinished(&self) {
        self.is_unfinished.store(true, Ordering::Relaxed);
    }

    /// The name of the output file does not choose the format, which may come as a surprise.
    pub(crate) fn note_extension(&self, format: &str) {
        let extension = self.path.get().and_then(|path| path.extension()?.to_str());
        if let Some(extension) = extension.filter(|named| {
            *named != format
                && ["svg", "json", "csv", "png", "pdf", "opb", "smt2", "html"].contains(named)
        }) {
            message::note(format_args!(
                "writing --format {format}, although the file's name ends in .{extension}; only --format chooses the format"
            ));
        }
    }

    /// Runs `print` without the run being concluded halfway through it.
    pub(crate) fn in_one_piece<T>(&self, print: impl FnOnce() -> T) -> T {
        let _printing = lock(&self.printing);
        print()
    }

    pub(crate) fn style(&self) -> Style {
        let allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let is_capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let is_terminal = lock(&self.output).as_ref().is_some_and(|output| output.is_terminal);
        let mut style = Style::default();
        style.colour = allowed && is_capable && is_terminal;
        style
    }

    pub(super) fn close(&self) -> Result<Closed> {
        let Some(output) = self.in_one_piece(|| take(&self.output)) else {
            return Ok(Closed::Empty);
        };
        let closed = if output.is_empty { Closed::Empty } else { Closed::Written };
        match output.close() {
            Ok(()) => Ok(closed),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Closed::Unwanted),
            Err(error) => match self.path.get() {
                Some(path) => Err(FileError::Io(path.clone(), error).into()),
                None => Err(error).context("cannot write the answer"),
            },
        }
    }

    /// A whole answer replaces the old file of `-o`. The finished parts of any other go beside it.
    pub(super) fn keep(&self, exit: Exit, is_written: bool, files: &Files) -> Result<()> {
        let Some(path) = self.path.get() else { return Ok(()) };
        let is_whole = matches!(exit, Exit::Yes | Exit::No)
            || (is_written && self.is_worth_keeping.load(Ordering::Relaxed));
        if is_whole && !self.is_unfinished.load(Ordering::Relaxed) {
            files.keep(path)?;
        } else if let Some(parts) = self.finished.get().filter(|_| is_written)
            && let Some(beside) = files.keep_as_partial(path)?
        {
            message::note(format_args!("the {parts} so far are in {}", beside.display()));
        }
        Ok(())
    }
}

impl Write for &Answer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.output).as_mut().ok_or(io::ErrorKind::NotConnected)?.write(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.output).as_mut().map_or(Ok(()), Output::flush)
    }
}
