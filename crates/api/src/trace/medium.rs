//! What a trace is written to.

use std::io;

use nq_sat_run::Event;

use super::ending::Traced;

pub(super) trait Medium {
    fn event(&mut self, event: Event) -> io::Result<()>;

    fn end(&mut self, ending: Traced) -> io::Result<()>;

    /// Whether it has room for no more events.
    fn is_full(&self) -> bool {
        false
    }
}
