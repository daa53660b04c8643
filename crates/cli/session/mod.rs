//! What a command shares with the supervisor, and the one place where endings become exit codes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use nq_sat_api::Error;
use nq_sat_api::error::Stopped;
use nq_sat_api::front::Files;
use nq_sat_api::settings::SolverCommand;

use crate::{advice, message, progress};

mod answer;
mod exit;
mod locks;
mod output;
mod work;

pub(crate) use answer::Answer;
pub(crate) use exit::Exit;
pub(crate) use work::{Partial, Work};

pub(crate) struct Session {
    answer: Answer,
    files: Files,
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

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// Keeps every output off this file, also where the shell has made a file the standard input.
    pub(crate) fn add_input(&self, path: &Path) -> Result<()> {
        Ok(self.files.add_input(if path == "-" { Path::new("/dev/stdin") } else { path })?)
    }

    /// Their programs and scripts are inputs too.
    pub(crate) fn expect_outside_solvers<'a>(
        &self,
        solvers: impl IntoIterator<Item = &'a SolverCommand>,
    ) -> Result<()> {
        self.expect_programs(solvers.into_iter().flat_map(SolverCommand::words))
    }

    /// The same for the words of any commands.
    pub(crate) fn expect_programs<'a>(
        &self,
        words: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        for word in words {
            let found = std::env::split_paths(&search_path).map(|folder| folder.join(word));
            for path in found.chain([word.into()]).filter(|path| path.is_file()) {
                self.files.add_input(&path)?;
            }
        }
        self.work.expect_outside_solver()
    }

    /// Ends the run, once: a later call returns `None`.
    pub(crate) fn conclude(&self, ending: Result<Exit>) -> Option<Exit> {
        if self.concluded.swap(true, Ordering::SeqCst) {
            return None;
        }
        progress::end();
        self.work.print_warnings();
        let (ending, is_written) = match self.answer.close() {
            Ok(is_written) => (ending, is_written),
            Err(error) => (Err(error), false),
        };
        let ending = match (ending, self.answer.exit_if_cut()) {
            // Ctrl-C ends the reader of a pipe too.
            (Err(_), Some(_)) if self.work.is_signalled() => Err(Stopped::Interrupted.into()),
            (Err(_), Some(exit)) => return Some(exit),
            (ending, _) => ending,
        };
        let exit = ending.unwrap_or_else(|error| self.report(&error));
        let kept = self.answer.keep(exit, is_written, &self.files);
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
        self.files.discard();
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
