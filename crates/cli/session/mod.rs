//! What a command shares with the supervisor, and the one place where endings become exit codes.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use nq_sat_api::{Error, Staging, Stopped};

use crate::{advice, message, progress};

mod answer;
mod output;
mod work;

pub(crate) use answer::Answer;
use answer::{Closed, cannot_write};
pub(crate) use work::{Partial, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    Yes = 0,
    No = 1,
    Error = 2,
    Unknown = 3,
}

/// Yes, no, or not decided.
impl From<Option<bool>> for Exit {
    fn from(verdict: Option<bool>) -> Self {
        verdict.map_or(Self::Unknown, |yes| if yes { Self::Yes } else { Self::No })
    }
}

pub(crate) struct Session {
    answer: Answer,
    files: Mutex<Staging>,
    work: Work,
    concluded: AtomicBool,
}

impl Session {
    pub(crate) fn new(timeout: Option<Duration>) -> Self {
        let (answer, files, concluded) = Default::default();
        Self { answer, files, work: Work::new(timeout), concluded }
    }

    pub(crate) fn answer(&self) -> &Answer {
        &self.answer
    }

    pub(crate) fn work(&self) -> &Work {
        &self.work
    }

    /// A file in `directory` that appears there only on [`Self::keep_files`].
    pub(crate) fn file_in(&self, directory: &Path, name: &str) -> Result<File> {
        let (mut staging, path) = (lock(&self.files), directory.join(name));
        self.answer.protect(directory)?;
        self.answer.protect(&path)?;
        staging.directory(directory).with_context(|| cannot_write(directory))?;
        staging.file(&path).with_context(|| cannot_write(&path))
    }

    pub(crate) fn files_in<const N: usize>(
        &self,
        directory: &Path,
        names: [&str; N],
    ) -> Result<[File; N]> {
        let files = names.iter().map(|name| self.file_in(directory, name));
        Ok(files.collect::<Result<Vec<_>>>()?.try_into().expect("there is one file for each name"))
    }

    pub(crate) fn keep_files(&self) -> Result<()> {
        lock(&self.files).commit().context("cannot put the files in their place")
    }

    /// Ends the run, once: a later call returns `None`.
    pub(crate) fn conclude(&self, ending: Result<Exit>) -> Option<Exit> {
        if self.concluded.swap(true, Ordering::SeqCst) {
            return None;
        }
        progress::end();
        self.work.print_warnings();
        let (ending, is_written) = match self.answer.close() {
            Ok(Closed::Unwanted) => return Some(Exit::Yes),
            Ok(Closed::Written) => (ending, true),
            Ok(Closed::Empty) => (ending, false),
            Err(error) => (Err(error), false),
        };
        if is_written && ending.is_err() {
            self.answer.keep_partial();
        }
        self.answer.note_old_partial();
        let exit = ending.unwrap_or_else(|error| self.report(&error));
        let has_boards = exit == Exit::Unknown && self.work.shows_boards();
        let is_answered = matches!(exit, Exit::Yes | Exit::No)
            || (is_written && (has_boards || self.answer.is_worth_keeping()));
        let kept = if is_answered { self.answer.keep() } else { Ok(()) };
        if exit != Exit::Error {
            self.work.print_stats();
        }
        Some(kept.map_or_else(|error| self.report(&error), |()| exit))
    }

    fn report(&self, error: &anyhow::Error) -> Exit {
        if let Some(why) = stop_in(error) {
            self.work.print_stop(why);
            return Exit::Unknown;
        }
        message::error(advice::advised(error));
        Exit::Error
    }

    /// Removes every file that was not handed over.
    pub(crate) fn clean_up(&self) {
        self.answer.clean_up();
        take(&self.files);
        self.work.clean_up();
    }
}

/// Why the work stopped, if that is all that the error says.
pub(crate) fn stop_in(error: &anyhow::Error) -> Option<Stopped> {
    match error.downcast_ref() {
        Some(&Error::Stopped(why)) => Some(why),
        _ => error.downcast_ref().copied(),
    }
}

/// The run must still be concluded and cleaned up after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take<T: Default>(mutex: &Mutex<T>) -> T {
    std::mem::take(&mut *lock(mutex))
}
