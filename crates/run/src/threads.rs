//! Jobs on threads: in any order, or with their results handed over in the order of the jobs.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use nq_sat_board::Stop;

use crate::{Error, Result, Settings};

/// How far a job may run ahead of the consumer, and how many jobs a thread may.
const RESULTS_PER_JOB: usize = 1_024;
const JOBS_PER_THREAD: usize = 32;

/// Handing a job to a thread costs more than the smallest jobs do. So quick ones go in batches, which grow
/// until one takes about this long.
const TIME_PER_BATCH: Duration = Duration::from_millis(1);
const MOST_JOBS_PER_BATCH: usize = 256;

/// To wake the consumer for each result costs a worker more than a small job does. So a consumer that has caught up
/// first lets some results gather.
const NAP: Duration = Duration::from_micros(100);

/// Takes results one by one, and breaks once it has enough.
pub(crate) type Emit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// The first result of some work, which then ends.
pub(crate) fn first_of<T>(work: impl FnOnce(Emit<T>) -> Result<()>) -> Result<Option<T>> {
    let mut first = None;
    work(&mut |result| {
        first = Some(result);
        ControlFlow::Break(())
    })?;
    Ok(first)
}

pub(crate) fn lost_worker() -> Error {
    Error::internal("a worker thread panicked")
}

/// Does the jobs on this thread and some more. The first error or panic stops the other jobs.
pub(crate) fn in_any_order<J>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    stop: &Stop,
    work: impl Fn(J, &Stop) -> Result<()> + Sync,
) -> Result<()> {
    let (stop, jobs, failure) = (stop.child(None), Mutex::new(jobs), Mutex::new(None));
    let serve = || -> Result<()> {
        while let Some(job) = { jobs.lock().map_err(|_| lost_worker())?.next() } {
            work(job, &stop)?;
        }
        Ok(())
    };
    let worker = || {
        if let Err(error) = catch_unwind(AssertUnwindSafe(serve)).unwrap_or(Err(lost_worker())) {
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
        for _ in 1..threads {
            // Threads that cannot be started leave more for the others.
            if Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

enum Message<T> {
    Item(T),
    /// A queue that closes without this has lost its worker.
    End(Result<()>),
}

/// Gives `consume` what the jobs emit, in the order of the jobs, so that nothing a caller sees
/// depends on timing. Each job comes with its fraction of the work. It is a success if `consume` breaks.
///
/// Each batch of jobs has a queue for its results, and the consumer a queue of those. Both are bounded, and so
/// is the memory.
pub(crate) fn in_order<J: Send, T: Send>(
    mut jobs: impl Iterator<Item = (J, f64)> + Send,
    settings: &Settings,
    work: impl Fn(J, &Stop, Emit<T>) -> Result<()> + Sync,
    consume: Emit<T>,
) -> Result<()> {
    settings.monitor.restart();
    let work = |(job, fraction), stop: &Stop, emit: Emit<T>| {
        stop.check()?;
        work(job, stop, emit).inspect(|()| settings.monitor.advance(fraction))
    };
    let first: Vec<_> = jobs.by_ref().take(settings.workers()).collect();
    let threads = first.len();
    let mut jobs = first.into_iter().chain(jobs);
    if threads <= 1 {
        return in_turn(jobs, &settings.stop, work, consume);
    }
    let (announce, queues) = sync_channel(JOBS_PER_THREAD * threads);
    let batch_size = &AtomicUsize::new(1);
    let batches = std::iter::from_fn(move || {
        let batch: Vec<_> = jobs.by_ref().take(batch_size.load(Ordering::Relaxed)).collect();
        batch.first()?;
        let (results, queue) = sync_channel(RESULTS_PER_JOB);
        announce.send(queue).ok()?;
        Some((batch, results))
    });
    let stop = settings.stop.child(None);
    let pool = || {
        in_any_order(batches, threads, &stop, |(batch, results), stop| {
            let (begun, size) = (Instant::now(), batch.len());
            let ended = in_turn(batch.into_iter(), stop, work, &mut |item| {
                let sent = results.send(Message::Item(item));
                sent.map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            let next_size = if begun.elapsed() < TIME_PER_BATCH { 2 * size } else { size / 2 };
            batch_size.store(next_size.clamp(1, MOST_JOBS_PER_BATCH), Ordering::Relaxed);
            // The consumer may have had enough.
            let _ = results.send(Message::End(ended));
            Ok(())
        })
    };
    thread::scope(|scope| {
        let no_thread = |_| Error::refused("no thread could be started; try with one thread");
        let pool = Builder::new().spawn_scoped(scope, pool).map_err(no_thread)?;
        let collected = collect(queues, consume);
        stop.request();
        pool.join().unwrap_or(Err(lost_worker())).and(collected)
    })
}

fn in_turn<J, T>(
    jobs: impl Iterator<Item = J>,
    stop: &Stop,
    work: impl Fn(J, &Stop, Emit<T>) -> Result<()>,
    consume: Emit<T>,
) -> Result<()> {
    let mut flow = ControlFlow::Continue(());
    for job in jobs {
        work(job, stop, &mut |item| {
            flow = consume(item);
            flow
        })?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

fn collect<T>(queues: Receiver<Receiver<Message<T>>>, consume: Emit<T>) -> Result<()> {
    for queue in queues {
        loop {
            let message = queue.try_recv().or_else(|_| {
                thread::sleep(NAP);
                queue.recv()
            });
            match message.map_err(|_| lost_worker())? {
                Message::Item(item) => {
                    if consume(item).is_break() {
                        return Ok(());
                    }
                }
                Message::End(ended) => break ended?,
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(
        jobs: impl Iterator<Item = u32> + Send,
        work: impl Fn(u32) -> u32 + Sync,
    ) -> Result<Vec<u32>> {
        let settings = Settings { threads: 3.try_into().unwrap(), ..Settings::default() };
        let mut seen = Vec::new();
        let work = |job, _: &Stop, emit: Emit<u32>| {
            let _ = emit(work(job));
            Ok(())
        };
        in_order(jobs.map(|job| (job, 0.0)), &settings, work, &mut |item| {
            seen.push(item);
            ControlFlow::Continue(())
        })?;
        Ok(seen)
    }

    #[test]
    fn results_come_in_the_order_of_the_jobs() {
        assert_eq!(run(0..1_000, |job| job).unwrap(), Vec::from_iter(0..1_000));
    }

    #[test]
    fn a_panic_is_an_error_and_not_a_short_list() {
        let fails = |job| if job == 500 { panic!("on purpose") } else { job };
        assert!(matches!(run(0..1_000, fails), Err(Error::Failed(crate::Cause::Internal, _))));
        assert!(matches!(
            run((0..1_000).map(fails), |job| job),
            Err(Error::Failed(crate::Cause::Internal, _))
        ));
    }

    #[test]
    fn a_panic_is_an_error_and_not_a_short_count() {
        for threads in [1, 3] {
            let work =
                |job, stop: &Stop| if job == 50 { panic!("on purpose") } else { Ok(stop.check()?) };
            let ended = in_any_order(0..100, threads, &Stop::default(), work);
            assert!(matches!(ended, Err(Error::Failed(crate::Cause::Internal, _))));
        }
    }
}
