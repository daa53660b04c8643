//! Runs jobs on threads and hands over their results in the order of the jobs, so that nothing a
//! caller sees depends on timing. The queues are bounded, and so is the memory.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use nq_sat_board::Stop;

use crate::{Error, Result, Settings};

/// How far a job may run ahead of the consumer, and how many jobs a thread may.
const RESULTS_PER_JOB: usize = 1_024;
const JOBS_PER_THREAD: usize = 32;

pub(crate) type Emit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

enum Message<T> {
    Item(T),
    /// A queue that closes without this has lost its worker.
    End(Result<()>),
}

/// Each job comes with its share of the work. It is a success if `consume` breaks.
pub(crate) fn ordered<J: Send, T: Send>(
    jobs: impl Iterator<Item = (J, f64)> + Send,
    settings: &Settings,
    work: impl Fn(J, &Stop, Emit<T>) -> Result<()> + Sync,
    consume: Emit<T>,
) -> Result<()> {
    settings.monitor.restart();
    let work = |(job, share), stop: &Stop, emit: Emit<T>| {
        stop.check()?;
        work(job, stop, emit).inspect(|()| settings.monitor.advance(share))
    };
    let mut jobs = jobs;
    let first: Vec<_> = jobs.by_ref().take(settings.workers()).collect();
    let threads = first.len();
    let jobs = first.into_iter().chain(jobs);
    if threads <= 1 {
        return in_turn(jobs, &settings.stop, work, consume);
    }
    let stop = settings.stop.child(None);
    let (announce, queues) = sync_channel(JOBS_PER_THREAD * threads);
    let source = Mutex::new((jobs, Some(announce)));
    thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().spawn_scoped(scope, || serve(&source, &stop, work)).ok();
        let workers: Vec<_> = (0..threads).map_while(spawn).collect();
        let result = match workers.len() {
            0 => Err(Error::Settings("no thread could be started; try with one thread".into())),
            _ => collect(queues, consume),
        };
        stop.request();
        let panics = workers.into_iter().filter_map(|worker| worker.join().err()).count();
        if panics > 0 { Err(lost_worker()) } else { result }
    })
}

pub(crate) fn lost_worker() -> Error {
    Error::Internal("a worker thread panicked".into())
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

type Announce<T> = Option<SyncSender<Receiver<Message<T>>>>;

fn serve<J, T>(
    source: &Mutex<(impl Iterator<Item = J>, Announce<T>)>,
    stop: &Stop,
    work: impl Fn(J, &Stop, Emit<T>) -> Result<()>,
) {
    let next = || {
        let (jobs, slot) = &mut *source.lock().ok()?;
        // Out of its slot, the sender is dropped if the jobs end or panic, which ends the consumer.
        let (announce, job) = (slot.take()?, jobs.next()?);
        let (results, queue) = sync_channel(RESULTS_PER_JOB);
        announce.send(queue).ok()?;
        *slot = Some(announce);
        Some((job, results))
    };
    while let Some((job, results)) = next() {
        let ended = work(job, stop, &mut |item| match results.send(Message::Item(item)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        });
        if results.send(Message::End(ended)).is_err() {
            return;
        }
    }
}

fn collect<T>(queues: Receiver<Receiver<Message<T>>>, consume: Emit<T>) -> Result<()> {
    for queue in queues {
        loop {
            match queue.recv().map_err(|_| lost_worker())? {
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
        ordered(jobs.map(|job| (job, 0.0)), &settings, work, &mut |item| {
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
        assert!(matches!(run(0..1_000, fails), Err(Error::Internal(_))));
        assert!(matches!(run((0..1_000).map(fails), |job| job), Err(Error::Internal(_))));
    }
}
