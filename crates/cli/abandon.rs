//! For a command that has something to write after a stop, and whose work must not be slowed by
//! watching for one, as varisat is.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;
use std::{io, iter, thread};

use anyhow::{Result, anyhow};
use nq_sat_api::Error;

use crate::session::Session;
use crate::supervisor::STACK;

/// Work that does watch has so long to end its children.
const GRACE: Duration = Duration::from_millis(200);

/// The items of some work that runs on a thread of its own. After a stop the last one says so.
pub(crate) fn on_stop<T: Send + 'static>(
    work: impl Iterator<Item = Result<T, Error>> + Send + 'static,
    session: &Session,
) -> io::Result<impl Iterator<Item = Result<T>>> {
    session.work().will_write_after_a_stop();
    // With no buffer, the work waits for its turn to hand over, and never runs far ahead of a reader.
    let (sender, items) = sync_channel(0);
    let all = move || work.map(Some).chain([None]).try_for_each(|item| sender.send(item).ok());
    thread::Builder::new().stack_size(STACK).spawn(all)?;
    Ok(iter::from_fn(move || {
        loop {
            let stop = session.work().stop.check();
            match (items.recv_timeout(GRACE), stop) {
                (Ok(item), _) => return item.map(|item| Ok(item?)),
                (Err(RecvTimeoutError::Disconnected), _) => {
                    return Some(Err(anyhow!("internal error, so no answer is given")));
                }
                (_, Err(why)) => return Some(Err(why.into())),
                (_, Ok(())) => {}
            }
        }
    }))
}
