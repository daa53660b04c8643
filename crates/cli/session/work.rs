//! How the work is stopped and watched.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nq_sat_api::Settings;
use nq_sat_api::error::Stopped;
use nq_sat_api::front::counted;
use nq_sat_api::settings::{Monitor, Stop};
use tempfile::TempDir;

use super::locks::{lock, take};
use crate::{advice, message, progress};

/// What a command that is stopped has to show for its work.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Partial {
    Boards,
    LowerBound,
}

#[derive(Default)]
pub(crate) struct Work {
    /// For the time-out, signals and a closed pipe.
    pub(crate) stop: Stop,
    pub(crate) signalled: Arc<AtomicBool>,
    pub(crate) monitor: Monitor,
    /// With the time at which the work began.
    partial: Mutex<Option<(Partial, Instant)>>,
    /// The start of the work, if its statistics are wanted.
    stats: OnceLock<Instant>,
    /// The command must return by itself after a stop: it has children to end or a report to write.
    is_waited_for: AtomicBool,
    scratch: Mutex<Option<TempDir>>,
}

impl Work {
    pub(super) fn new(timeout: Option<Duration>) -> Self {
        Self { stop: Stop::default().child(timeout), ..Self::default() }
    }

    /// The defaults of the libraries, tied to this run.
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings {
            stop: self.stop.clone(),
            monitor: self.monitor.clone(),
            ..Settings::default()
        };
        // The supervisor does not wait for varisat.
        settings.interruptible = false;
        settings
    }

    /// For a command that has something to write after a stop. Its work is made to return in time,
    /// and is given that time.
    pub(crate) fn interruptible(&self, mut settings: Settings) -> Settings {
        self.will_write_after_a_stop();
        settings.interruptible = true;
        settings
    }

    pub(crate) fn will_write_after_a_stop(&self) {
        self.is_waited_for.store(true, Ordering::Relaxed);
    }

    /// Gathers the files of outside solvers in one place, which goes even if the work is abandoned.
    pub(super) fn expect_outside_solver(&self) -> Result<()> {
        if lock(&self.scratch).is_some() {
            return Ok(());
        }
        let scratch =
            TempDir::with_prefix("nq-sat-").context("cannot make a temporary directory")?;
        let _ = tempfile::env::override_temp_dir(scratch.path());
        *lock(&self.scratch) = Some(scratch);
        self.is_waited_for.store(true, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }

    pub(crate) fn is_waited_for(&self) -> bool {
        self.is_waited_for.load(Ordering::Relaxed)
    }

    pub(crate) fn will_show(&self, partial: Partial) {
        *lock(&self.partial) = Some((partial, Instant::now()));
    }

    pub(crate) fn shows_boards(&self) -> bool {
        matches!(*lock(&self.partial), Some((Partial::Boards, _)))
    }

    pub(crate) fn print_warnings(&self) {
        for warning in self.monitor.take_warnings() {
            message::note(format_args!("warning: {warning}"));
        }
    }

    pub(crate) fn keep_stats(&self) {
        self.stats.get_or_init(Instant::now);
    }

    pub(super) fn print_stats(&self) {
        let Some(start) = self.stats.get() else { return };
        for (name, value) in self.monitor.stats() {
            message::plain(format_args!("{name}: {value}"));
        }
        message::plain(format_args!("seconds: {:.3}", start.elapsed().as_secs_f64()));
    }

    pub(super) fn print_stop(&self, why: Stopped) {
        let found = self.monitor.found();
        if let Some(queens) = self.monitor.fewest_queens() {
            message::note(format_args!("it takes at least {}", counted(queens, "queen")));
        }
        let partial = *lock(&self.partial);
        message::note(match partial {
            Some((Partial::Boards, _)) => {
                format!("{why} after {}; there may be more", counted(found, "board"))
            }
            Some((Partial::LowerBound, start)) => {
                let (done, pieces) = (self.monitor.progress(), self.monitor.pieces());
                let so_far = || progress::so_far(done, pieces, start.elapsed().as_secs_f64());
                message::note(advice::on_stop(why, &self.monitor).unwrap_or_else(so_far));
                format!("{why}; the count is unknown, and at least {found}")
            }
            None => format!("{why}; the answer is unknown"),
        });
    }

    pub(super) fn clean_up(&self) {
        take(&self.scratch);
    }
}
