//! What a command shares with the supervisor, and the one place where endings become exit codes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nq_sat_board::{Stop, Stopped};
use nq_sat_run::{Monitor, Settings};
use nq_sat_tools::GenerateError;
use tempfile::TempDir;

use crate::output::Output;
use crate::staged::Staging;
use crate::{message, progress};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    Yes = 0,
    No = 1,
    Error = 2,
    Unknown = 3,
}

/// What a command that is stopped has to show for its work.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Partial {
    Boards,
    LowerBound,
}

#[derive(Default)]
pub(crate) struct Session {
    /// For the time-out, signals and a closed pipe.
    pub(crate) stop: Stop,
    pub(crate) monitor: Monitor,
    pub(crate) partial: OnceLock<Partial>,
    /// Set by `--stats`, to the start of the work.
    pub(crate) stats: OnceLock<Instant>,
    /// The command must return by itself after a stop: it has children to end or a report to write.
    pub(crate) needs_time: AtomicBool,
    output: Mutex<Option<Output>>,
    output_path: OnceLock<PathBuf>,
    writes_to_disk: AtomicBool,
    answer_files: Mutex<Staging>,
    proof_files: Mutex<Staging>,
    scratch: Mutex<Option<TempDir>>,
    printing: Mutex<()>,
    concluded: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take<T: Default>(mutex: &Mutex<T>) -> T {
    std::mem::take(&mut *lock(mutex))
}

impl Session {
    pub(crate) fn new(timeout: Option<Duration>) -> Self {
        Self { stop: Stop::default().child(timeout), ..Self::default() }
    }

    /// The defaults of the libraries, tied to this run.
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.stop, settings.monitor) = (self.stop.clone(), self.monitor.clone());
        // The supervisor does not wait for varisat.
        settings.interruptible = false;
        settings
    }
    pub(crate) fn open_output(&self, path: Option<&Path>) -> Result<()> {
        let output = match path.filter(|path| *path != "-") {
            None => Output::standard().context("cannot write the answer")?,
            Some(path) => {
                self.output_path.get_or_init(|| path.into());
                let mut staging = Staging::default();
                let file = staging.file(path).with_context(|| cannot_write(path))?;
                *lock(&self.answer_files) = staging;
                Output::new(file)
            }
        };
        self.writes_to_disk.store(output.is_file, Ordering::Relaxed);
        *lock(&self.output) = Some(output);
        Ok(())
    }

    pub(crate) fn writes_to_disk(&self) -> bool {
        self.writes_to_disk.load(Ordering::Relaxed)
    }

    /// The name of the output file does not choose the format, which may come as a surprise.
    pub(crate) fn note_extension(&self, format: &str) {
        let extension = self.output_path.get().and_then(|path| path.extension()?.to_str());
        if let Some(extension) = extension.filter(|named| {
            *named != format && ["svg", "json", "csv", "png", "pdf"].contains(named)
        }) {
            message::note(format_args!(
                "writing --format {format}, although the file's name ends in .{extension}"
            ));
        }
    }

    /// Refuses a file that `-o` would replace although it must be kept.
    pub(crate) fn protect(&self, path: &Path) -> Result<()> {
        let resolve = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            path.canonicalize()
                .ok()
                .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        };
        let is_output =
            self.output_path.get().and_then(|output| resolve(output)).is_some_and(|output| {
                Some(&output) == resolve(path).as_ref() && (output.is_file() || !output.exists())
            });
        anyhow::ensure!(!is_output, "-o would overwrite {}; choose another file", path.display());
        Ok(())
    }

    /// Files in `directory` that appear there only on [`Self::keep_proof`].
    pub(crate) fn proof_files<const N: usize>(
        &self,
        directory: &Path,
        names: [&str; N],
    ) -> Result<[File; N]> {
        self.protect(directory)?;
        let mut staging = lock(&self.proof_files);
        staging.directory(directory).with_context(|| cannot_write(directory))?;
        let files = names.iter().map(|name| directory.join(name)).map(|path| {
            self.protect(&path)?;
            staging.file(&path).with_context(|| cannot_write(&path))
        });
        Ok(files.collect::<Result<Vec<_>>>()?.try_into().expect("there is one file for each name"))
    }

    pub(crate) fn keep_proof(&self) -> Result<()> {
        lock(&self.proof_files).commit().context("cannot put the proof in its place")
    }

    /// Runs `print` without the run being concluded halfway through it.
    pub(crate) fn in_one_piece<T>(&self, print: impl FnOnce() -> T) -> T {
        let _printing = lock(&self.printing);
        print()
    }

    /// Gathers the files of outside solvers in one place, which goes even if the work is abandoned.
    pub(crate) fn expect_outside_solver(&self) -> Result<()> {
        let scratch = tempfile::Builder::new()
            .prefix("nq-sat-")
            .tempdir()
            .context("cannot make a temporary directory")?;
        let _ = tempfile::env::override_temp_dir(scratch.path());
        *lock(&self.scratch) = Some(scratch);
        self.needs_time.store(true, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) fn wants_colour(&self) -> bool {
        let allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let is_capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        allowed
            && is_capable
            && lock(&self.output).as_ref().is_some_and(|output| output.is_terminal)
    }

    /// Ends the run, once: a later call returns `None`.
    pub(crate) fn conclude(&self, ending: Result<Exit>) -> Option<Exit> {
        if self.concluded.swap(true, Ordering::SeqCst) {
            return None;
        }
        progress::end();
        let output = self.in_one_piece(|| take(&self.output));
        let has_boards = self.partial.get() == Some(&Partial::Boards)
            && output.as_ref().is_some_and(|output| !output.is_empty);
        let ending = match output.map_or(Ok(()), Output::close) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Some(Exit::Yes),
            Err(error) => Err(error).context(
                self.output_path
                    .get()
                    .map_or("cannot write the answer".into(), |path| cannot_write(path)),
            ),
            Ok(()) => ending,
        };
        let exit = ending.unwrap_or_else(|error| self.report(&error));
        let mut kept = Ok(());
        if matches!(exit, Exit::Yes | Exit::No) || (exit == Exit::Unknown && has_boards) {
            kept = lock(&self.answer_files).commit();
        }
        if let Some(start) = self.stats.get().filter(|_| exit != Exit::Error) {
            self.monitor
                .stats()
                .iter()
                .for_each(|(name, value)| message::plain(format_args!("{name}: {value}")));
            message::plain(format_args!("seconds: {:.3}", start.elapsed().as_secs_f64()));
        }
        Some(
            kept.context("cannot put the answer in its place")
                .map_or_else(|error| self.report(&error), |()| exit),
        )
    }

    fn report(&self, error: &anyhow::Error) -> Exit {
        let Some(why) = stop_behind(error) else {
            message::error(crate::advice::advised(error));
            return Exit::Error;
        };
        let found = self.monitor.found();
        message::note(match self.partial.get() {
            Some(Partial::Boards) => {
                format!("{why} after {}; there may be more", message::counted(found, "board"))
            }
            Some(Partial::LowerBound) => {
                format!("{why}; the count is unknown, and at least {found}")
            }
            None => format!("{why}; the answer is unknown"),
        });
        Exit::Unknown
    }

    /// Removes every file that was not handed over.
    pub(crate) fn clean_up(&self) {
        drop((take(&self.answer_files), take(&self.proof_files), take(&self.scratch)));
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn stop_behind(error: &anyhow::Error) -> Option<Stopped> {
    use nq_sat_run::Error::Stopped;
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Stopped(why)), _) | (_, Some(GenerateError::Run(Stopped(why)))) => Some(*why),
        _ => error.downcast_ref().copied(),
    }
}

/// A command writes its answer to the session.
impl Write for &Session {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.output)
            .as_mut()
            .ok_or(io::ErrorKind::NotConnected)?
            .write(bytes)
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.output).as_mut().map_or(Ok(()), Output::flush)
    }
}
