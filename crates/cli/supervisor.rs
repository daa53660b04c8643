//! Runs a command on a thread of its own, so that a stop ends the process in time even when the
//! command is inside varisat, which has no interrupt, or blocked on a pipe.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::session::{Exit, Session};
use crate::{message, progress, signals};

const TICK: Duration = Duration::from_millis(25);

/// How long a stopped command has to return by itself, and then its conclusion to be written.
const GRACE: Duration = Duration::from_millis(100);
const LONG_GRACE: Duration = Duration::from_millis(650);
const LAST_WORDS: Duration = Duration::from_millis(250);

pub(crate) const STACK: usize = 16 << 20;

pub(crate) fn run(
    session: Session,
    command: impl FnOnce(&Session) -> Result<Exit> + Send + 'static,
) -> Exit {
    // Threads that are abandoned still hold it when the process ends.
    let session: &'static Session = Box::leak(Box::new(session));
    let exit = supervise(session, command).unwrap_or_else(|error| {
        message::error(format_args!("cannot start: {error}"));
        Exit::Error
    });
    session.clean_up();
    if session.work().stop.check().is_err() {
        // A plain exit runs the destructors of a GPU's driver, which an abandoned thread may be using.
        signal_hook::low_level::exit(exit as i32);
    }
    exit
}

fn supervise(
    session: &'static Session,
    command: impl FnOnce(&Session) -> Result<Exit> + Send + 'static,
) -> std::io::Result<Exit> {
    signals::watch(&session.work().signalled)?;
    let (concluded, exit) = channel();
    conclude_on_thread(session, concluded.clone(), move || command(session))?;
    let start = Instant::now();
    let mut flusher = None;
    let why = loop {
        if let Ok(exit) = exit.recv_timeout(TICK) {
            return Ok(exit);
        }
        if session.work().is_signalled() {
            session.work().stop.request();
        }
        if let Err(why) = session.work().stop.check() {
            break why;
        }
        if flusher.is_none() && session.work().shows_boards() {
            flusher = thread::Builder::new().spawn(|| keep_flushing(session)).ok();
        }
        session.work().print_warnings();
        progress::update(&session.work().monitor, start.elapsed());
    };
    let grace = if session.work().is_waited_for() { LONG_GRACE } else { GRACE };
    if let Ok(exit) = exit.recv_timeout(grace) {
        return Ok(exit);
    }
    conclude_on_thread(session, concluded, move || Err(why.into()))?;
    // Only a reader that has stopped reading is not waited for: a file must get its boards.
    loop {
        match exit.recv_timeout(LAST_WORDS) {
            Ok(exit) => return Ok(exit),
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) if session.answer().is_on_disk() => {}
            Err(_) => return Ok(Exit::Unknown),
        }
    }
}

fn conclude_on_thread(
    session: &'static Session,
    concluded: Sender<Exit>,
    work: impl FnOnce() -> Result<Exit> + Send + 'static,
) -> std::io::Result<()> {
    let body = move || {
        let ending = catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(anyhow!("internal error, so no answer is given")));
        if let Some(exit) = session.conclude(ending) {
            let _ = concluded.send(exit);
        }
    };
    thread::Builder::new().stack_size(STACK).spawn(body).map(drop)
}

/// Boards are buffered for speed, yet must appear while the next one takes an hour.
fn keep_flushing(session: &Session) {
    while session.answer().flush().is_ok() {
        thread::sleep(TICK);
    }
    session.work().stop.request();
}
