//! The answer on its way to standard output, or to the file of `-o`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use nq_sat_api::front::{Files, format_of_name};
use nq_sat_api::{Error, Style};

use super::Exit;
use super::locks::{lock, take};
use super::output::Output;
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
    cut: OnceLock<Cut>,
    is_cut: AtomicBool,
    printing: Mutex<()>,
}

/// How long a run goes on once its reader has left, and its exit if that is not enough.
struct Cut {
    after: Duration,
    exit: Exit,
}

const SOON: Duration = Duration::from_millis(500);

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

    /// The format of `--format`, or else the one of these that the extension of `-o` names.
    pub(crate) fn format<T: Copy>(
        &self,
        asked: Option<T>,
        formats: &[(&str, T)],
    ) -> Result<Option<T>> {
        match self.path.get() {
            Some(path) if asked.is_none() => Ok(format_of_name(path, formats)?),
            _ => Ok(asked),
        }
    }

    /// For an answer that has no `--format`, and that is valid in these formats as it is.
    pub(crate) fn is_valid_as(&self, formats: &[&str]) -> Result<()> {
        self.format(None, &Vec::from_iter(formats.iter().map(|&name| (name, ())))).map(drop)
    }

    /// The exit will say nothing that a reader who has left still needs, so a closed pipe ends the run.
    /// Any other command writes on to nobody, until it has its verdict.
    pub(crate) fn ends_with_its_reader(&self) {
        self.cut.get_or_init(|| Cut { after: Duration::ZERO, exit: Exit::Yes });
    }

    /// The verdict may be far off. If it does not come soon after the pipe is closed, it is unknown.
    pub(crate) fn ends_soon_after_its_reader(&self) {
        self.cut.get_or_init(|| Cut { after: SOON, exit: Exit::Unknown });
    }

    /// The exit of a run that a closed pipe has cut short, if one has.
    pub(crate) fn exit_if_cut(&self) -> Option<Exit> {
        self.cut.get().filter(|_| self.is_cut.load(Ordering::Relaxed)).map(|cut| cut.exit)
    }

    /// Keeps all that is written from here on in memory until the run ends, so that it can be taken back.
    pub(crate) fn hold(&self) {
        if let Some(output) = lock(&self.output).as_mut() {
            output.held = Some(Vec::new());
        }
    }

    pub(crate) fn take_back(&self) {
        if let Some(output) = lock(&self.output).as_mut() {
            output.held = None;
        }
    }

    fn unless_unread(&self, action: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
        let mut output = lock(&self.output);
        let output = output.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        let done = action(output);
        let Some(closed) = output.unread_since else { return done };
        if self.cut.get().is_none_or(|cut| closed.elapsed() < cut.after) {
            return Ok(());
        }
        self.is_cut.store(true, Ordering::Relaxed);
        done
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

        Style { colour: allowed && is_capable && is_terminal, ..Style::default() }
    }

    /// Says whether anything was written.
    pub(super) fn close(&self) -> Result<bool> {
        let Some(output) = self.in_one_piece(|| take(&self.output)) else { return Ok(false) };
        match output.close() {
            Ok(is_written) => Ok(is_written),
            Err(error) => match self.path.get() {
                Some(path) => Err(Error::File(path.clone(), error).into()),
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
        self.unless_unread(|output| output.write(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_unread(Output::flush)
    }
}
