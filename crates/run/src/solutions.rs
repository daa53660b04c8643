//! Every solution, as an iterator.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use nq_sat_board::{Solution, Stop};

use crate::allowed::allowed;
use crate::job::Job;
use crate::threads::lost_worker;
use crate::{Count, Instance, Result, Settings, enumerate};

/// How far the work runs ahead of the reader, in queens, so that large boards take little memory.
const QUEENS_AHEAD: u32 = 4_096;

/// The iterator of [`solutions`], which owns all that it needs.
///
/// Work that is stopped or fails ends with an error, so an iterator that ends without one has given
/// every solution. Dropping it ends its threads.
#[derive(Debug)]
pub struct Solutions {
    stop: Stop,
    running: Option<(Receiver<Solution>, JoinHandle<Result<Count>>)>,
}

/// The solutions of [`list`](crate::list), from work on a thread of its own.
///
/// # Errors
/// If no engine has all the settings, or no thread starts. Later failures come from the iterator.
pub fn solutions(
    instance: impl Instance + 'static,
    fundamental: bool,
    mut settings: Settings,
) -> Result<Solutions> {
    allowed(&instance, Job::List { fundamental }, &settings)?;
    let stop = settings.stop.child(None);
    (settings.stop, settings.interruptible) = (stop.clone(), true);
    let ahead = QUEENS_AHEAD / instance.puzzle().shape().longer_side();
    let (found, boards) = sync_channel(ahead as usize);
    let work = move || {
        enumerate(&instance, fundamental, &settings, &mut |solution| {
            found.send(solution.clone()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        })
    };
    Ok(Solutions { stop, running: Some((boards, thread::Builder::new().spawn(work)?)) })
}

impl Solutions {
    /// The next item, or `Pending` if it has not come within this time.
    pub fn next_within(&mut self, time: Duration) -> Poll<Option<Result<Solution>>> {
        let Some((boards, _)) = &self.running else { return Poll::Ready(None) };
        match boards.recv_timeout(time) {
            Ok(solution) => Poll::Ready(Some(Ok(solution))),
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            Err(RecvTimeoutError::Disconnected) => Poll::Ready(self.finish().err().map(Err)),
        }
    }

    fn finish(&mut self) -> Result<()> {
        let Some((boards, worker)) = self.running.take() else { return Ok(()) };
        drop(boards);
        worker.join().map_err(|_| lost_worker())??.exact()?;
        Ok(())
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.running.as_ref()?.0.recv() {
            Ok(solution) => Some(Ok(solution)),
            Err(_) => self.finish().err().map(Err),
        }
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.stop.request();
        let _ = self.finish();
    }
}
