//! Counts pieces on threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use nq_sat_board::{Stop, Stopped};

use crate::ordered::lost_worker;
use crate::{Error, Result};

/// Records pieces as they finish, in any order, so that a slow one never holds back the journal.
pub(super) fn on_threads(
    todo: impl Iterator<Item = u64> + Send,
    threads: usize,
    stop: &Stop,
    work: impl Fn(u64, &Stop) -> std::result::Result<u128, Stopped> + Sync,
    record: impl FnMut(u64, u128) -> Result<()> + Send,
) -> Result<()> {
    let stop = stop.child(None);
    let shared = Mutex::new((todo, record));
    let failure = Mutex::new(None);
    let serve = || -> Result<()> {
        let lock = || shared.lock().map_err(|_| lost_worker());
        while let Some(piece) = { lock()?.0.next() } {
            stop.check()?;
            let share = work(piece, &stop)?;
            (lock()?.1)(piece, share)?;
        }
        Ok(())
    };
    let worker = || {
        let ended = std::panic::catch_unwind(std::panic::AssertUnwindSafe(serve));
        if let Err(error) = ended.unwrap_or_else(|_| Err(lost_worker())) {
            let mut failure = failure.lock().unwrap_or_else(PoisonError::into_inner);
            // A real error outranks a stop, and the first stop names the reason.
            let is_stop = |error: &Error| matches!(error, Error::Stopped(_));
            if failure.as_ref().is_none_or(|first| is_stop(first) && !is_stop(&error)) {
                *failure = Some(error);
            }
            stop.request();
        }
    };
    thread::scope(|scope| {
        // Threads that cannot be started leave more for the others.
        (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
            .for_each(drop);
        worker();
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Count;

    #[test]
    fn a_panic_is_an_error_and_not_a_short_count() {
        for threads in [1, 3] {
            let work = |piece, _: &Stop| if piece == 50 { panic!("on purpose") } else { Ok(1) };
            let ended = on_threads(0..100, threads, &Stop::default(), work, |_, _| Ok(()));
            assert!(matches!(Count::of(0, ended), Err(Error::Internal(_))));
        }
    }
}
