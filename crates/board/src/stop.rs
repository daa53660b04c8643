//! The one token through which work is asked to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Asks work to end early. Clones share one state, and the default never stops by itself.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<State>);

#[derive(Debug, Default)]
struct State {
    requested: AtomicBool,
    deadline: Option<Instant>,
    parent: Option<Stop>,
}

/// Why work ended without an answer. It says nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    /// The time limit passed.
    #[error("timed out")]
    Timeout,
    /// Someone called [`Stop::request`].
    #[error("interrupted")]
    Interrupted,
    /// A solver ended without a verdict.
    #[error("the solver gave up")]
    GaveUp,
    /// The work grew past the memory that the process may use.
    #[error("the work outgrew memory")]
    Memory,
    /// A local search has made as many steps as it may.
    #[error("the steps ran out")]
    Steps,
    /// A local search has started again as often as it may.
    #[error("the restarts ran out")]
    Restarts,
}

impl Stop {
    /// A token that stops when this one does, when it is asked to itself, or after `timeout`.
    pub fn child(&self, timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self(Arc::new(State { deadline, parent: Some(self.clone()), ..State::default() }))
    }

    /// Stops all work that watches this token or a child of it.
    pub fn request(&self) {
        self.0.requested.store(true, Ordering::Relaxed);
    }

    /// Checks that the work may go on.
    ///
    /// # Errors
    /// Once this token or an ancestor has been asked to stop, or is past its deadline.
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(parent) = &self.0.parent {
            parent.check()?;
        }
        if self.0.requested.load(Ordering::Relaxed) {
            Err(Stopped::Interrupted)
        } else if self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Timeout)
        } else {
            Ok(())
        }
    }
}
