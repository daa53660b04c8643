//! The answer on its way to standard output, or to the file of `-o`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use nq_sat_api::{Staging, Style};

use super::output::Output;
use super::{lock, take};
use crate::message;

#[derive(Default)]
pub(crate) struct Answer {
    output: Mutex<Option<Output>>,
    path: OnceLock<PathBuf>,
    /// Known without the lock on `output`, which a write to a stalled pipe holds.
    is_on_disk: AtomicBool,
    is_worth_keeping: AtomicBool,
    is_partial: AtomicBool,
    finished: OnceLock<&'static str>,
    staged: Mutex<Staging>,
    /// The files that must be kept.
    inputs: Mutex<HashSet<PathBuf>>,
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
    pub(crate) fn open(&self, path: Option<&Path>) -> Result<()> {
        let output = match path.filter(|path| *path != "-") {
            None => Output::standard().context("cannot write the answer")?,
            Some(path) => {
                self.path.get_or_init(|| path.into());
                let mut staging = Staging::default();
                let file = staging.file(path).with_context(|| cannot_write(path))?;
                *lock(&self.staged) = staging;
                Output::new(file)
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

    /// These are whole, and go beside the old file if the command does not get to its end.
    pub(crate) fn has_finished(&self, parts: &'static str) {
        self.finished.get_or_init(|| parts);
    }

    pub(crate) fn keep_partial(&self) {
        let Some((path, parts)) = self.path.get().zip(self.finished.get()) else { return };
        let mut beside = path.with_added_extension("partial");
        while self.is_input(&beside) {
            beside.add_extension("partial");
        }
        if lock(&self.staged).redirect(&beside) {
            self.is_partial.store(true, Ordering::Relaxed);
            self.keep_whatever_the_exit();
            message::note(format_args!("the finished {parts} go to {}", beside.display()));
        }
    }

    /// It could pass for the finished parts of this run.
    pub(super) fn note_old_partial(&self) {
        let Some(beside) = self.path.get().map(|path| path.with_added_extension("partial")) else {
            return;
        };
        if beside.is_file() && !self.is_input(&beside) && !self.is_partial.load(Ordering::Relaxed) {
            message::note(format_args!("{} is from an earlier run", beside.display()));
        }
    }

    fn is_input(&self, path: &Path) -> bool {
        resolved(path).is_some_and(|path| lock(&self.inputs).contains(&path))
    }

    pub(super) fn is_worth_keeping(&self) -> bool {
        self.is_worth_keeping.load(Ordering::Relaxed)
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

    /// Refuses a file that `-o` would replace although it must be kept.
    pub(crate) fn protect(&self, path: &Path) -> Result<()> {
        lock(&self.inputs).extend(resolved(path));
        let is_output = self.path.get().and_then(|output| resolved(output)).is_some_and(|output| {
            Some(&output) == resolved(path).as_ref() && (output.is_file() || !output.exists())
        });
        anyhow::ensure!(!is_output, "-o would overwrite {}; choose another file", path.display());
        Ok(())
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
            Err(error) => Err(error).context(
                self.path.get().map_or("cannot write the answer".into(), |path| cannot_write(path)),
            ),
        }
    }

    /// Replaces the old file.
    pub(super) fn keep(&self) -> Result<()> {
        lock(&self.staged).commit().context("cannot put the answer in its place")
    }

    pub(super) fn clean_up(&self) {
        take(&self.staged);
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

/// Where a path leads, through its links, whether or not the file is there.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let by_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(by_folder)
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
