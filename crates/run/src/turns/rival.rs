//! varisat as a coroutine. It cannot be left and entered again, so it waits on a thread of its own,
//! inside the writer of its proof. Only one of the two threads runs at a time.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, Scope, ScopedJoinHandle};

use nq_sat_board::Stopped;

use crate::Result;
use crate::sat::Pace;
use crate::threads::{Emit, lost_worker};

/// Runs varisat at a pace, and emits what it finds.
pub(super) type Solver<'a, T> = &'a (dyn Fn(Pace, Emit<T>) -> Result<()> + Sync);

pub(super) enum News<T> {
    /// A member of a class that it has not found before.
    Found(T),
    /// It goes on once it may have worked for so many nanoseconds in all.
    Needs(u64),
    /// There are no more, or it has failed.
    Ended(Result<()>),
}

pub(super) struct Rival<'scope, T> {
    allow: Sender<u64>,
    news: Receiver<News<T>>,
    thread: ScopedJoinHandle<'scope, ()>,
}

impl<'scope, T: Send + 'scope> Rival<'scope, T> {
    pub(super) fn start(
        scope: &'scope Scope<'scope, '_>,
        solver: Solver<'scope, T>,
    ) -> io::Result<Self> {
        let ((allow, allowances), (tell, news)) = (channel(), channel());
        let work = move || {
            let Ok(allowed) = allowances.recv().map(Cell::new) else { return };
            let wait = |news| {
                tell.send(news).ok()?;
                allowances.recv().ok().map(|more| allowed.set(more))
            };
            let mut spent = 0;
            let pace = &mut |work| {
                spent += work;
                while spent > allowed.get() {
                    wait(News::Needs(spent)).ok_or_else(|| io::Error::other(Stopped::GaveUp))?;
                }
                Ok(())
            };
            let ended = solver(pace, &mut |queens| {
                wait(News::Found(queens)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            let _ = tell.send(News::Ended(ended));
        };
        Ok(Self { allow, news, thread: Builder::new().spawn_scoped(scope, work)? })
    }

    /// Lets it work until it has news, or has had so many nanoseconds in all.
    pub(super) fn turn(&self, allowed: u64) -> News<T> {
        let news = self.allow.send(allowed).ok().and_then(|()| self.news.recv().ok());
        news.unwrap_or_else(|| News::Ended(Err(lost_worker())))
    }

    pub(super) fn dismiss(self) {
        drop((self.allow, self.news));
        // A panic has been told as news, if anyone asked.
        let _ = self.thread.join();
    }
}
