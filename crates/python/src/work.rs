//! Long work runs on a thread of its own, since Python handles a signal only on the one that waits.

use std::ffi::CString;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use nq_sat_api::Settings;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::error::{Result, internal};

/// How often signals are looked for.
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// How long stopped work has to return. After that it is left to end by itself.
pub(crate) const GRACE: Duration = Duration::from_millis(500);

const STACK: usize = 16 << 20;

/// Does a job without the GIL, until it returns, its settings stop it, or a signal handler raises.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    settings: Settings,
    job: impl FnOnce(&Settings) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (stop, monitor) = (settings.stop.clone(), settings.monitor.clone());
    let mut answer = start(move || job(&settings))?;
    let mut wait = |time| {
        let answer = &mut answer;
        match py.detach(move || answer.recv_timeout(time)) {
            Ok(answer) => Some(answer),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(internal())),
        }
    };
    loop {
        let answer = wait(TICK);
        // Before the answer: a terminal's Ctrl-C also reaches an outside solver, which then fails.
        if let Err(raised) = py.check_signals().and_then(|()| warn(py, monitor.take_warnings())) {
            stop.request();
            answer.or_else(|| wait(GRACE));
            return Err(raised.into());
        }
        match (answer, stop.check()) {
            (Some(answer), _) => return answer,
            (None, Err(why)) => return wait(GRACE).unwrap_or(Err(why.into())),
            (None, Ok(())) => {}
        }
    }
}

/// Runs a job that has no settings of the user's.
pub(crate) fn run_plainly<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Settings) -> Result<T> + Send + 'static,
) -> Result<T> {
    run(py, Settings::default(), job)
}

/// If the job panics, nothing is sent.
pub(crate) fn start<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<Receiver<T>> {
    let (sender, answer) = sync_channel(1);
    let thread = thread::Builder::new().name("nq-sat".into()).stack_size(STACK);
    thread.spawn(move || drop(sender.send(job())))?;
    Ok(answer)
}

/// What the command line would say on standard error.
pub(crate) fn warn(py: Python, notes: impl IntoIterator<Item: AsRef<str>>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        let note = CString::new(nq_sat_api::front::inert(note.as_ref()))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &note, 1)
    })
}
