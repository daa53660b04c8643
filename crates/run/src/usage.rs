//! The processor time and the memory that a run takes, where the system tells them.

use std::time::Duration;

/// A process begins a run with what it holds already, and a child with its parent's peak. Up to so much
/// that is taken for the run's own. Past it, a peak that rises no higher says nothing of the run.
const BASE_BYTES: u64 = 32 << 20;

/// `None` is unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// In user and in kernel mode.
    pub cpu: Option<Duration>,
    /// The most bytes that were resident.
    pub peak: Option<u64>,
}

/// The start of a run.
pub(crate) struct Meter {
    /// Whether the run stays on this thread, so that the work of other threads is no part of it.
    is_on_one_thread: bool,
    cpu: Option<Duration>,
    resident: Option<u64>,
}

impl Meter {
    /// To know a peak, it sets back that of the whole process.
    pub(crate) fn start(wants_peak: bool, is_on_one_thread: bool) -> Self {
        let is_reset = wants_peak && std::fs::write("/proc/self/clear_refs", "5").is_ok();
        let resident = if is_reset { own_peak() } else { None };
        Self { is_on_one_thread, resident, cpu: own_cpu(is_on_one_thread) }
    }

    pub(crate) fn restart_clock(&mut self) {
        self.cpu = own_cpu(self.is_on_one_thread);
    }

    /// With an outside solver, the time is that of both processes, and the peak is the solver's.
    pub(crate) fn read(&self, outside: Option<Usage>) -> Usage {
        let own = own_cpu(self.is_on_one_thread)
            .zip(self.cpu)
            .map(|(now, before)| now.saturating_sub(before));
        let cpu = own.map(|own| own + outside.and_then(|it| it.cpu).unwrap_or_default());
        let Some(resident) = self.resident else { return Usage { cpu, peak: None } };
        let (peak, inherited) = match outside {
            Some(child) => (child.peak, own_peak().unwrap_or(resident)),
            None => (own_peak(), resident),
        };
        Usage {
            cpu,
            peak: peak.filter(|&peak| inherited <= BASE_BYTES || peak > inherited + inherited / 8),
        }
    }
}

#[cfg(unix)]
fn own_cpu(of_thread: bool) -> Option<Duration> {
    use rustix::time::{ClockId, clock_gettime};

    let clock = if of_thread { ClockId::ThreadCPUTime } else { ClockId::ProcessCPUTime };
    clock_gettime(clock).try_into().ok()
}

#[cfg(not(unix))]
fn own_cpu(_of_thread: bool) -> Option<Duration> {
    None
}

fn own_peak() -> Option<u64> {
    peak_of("self")
}

/// The most resident bytes of the process that has this name in /proc.
pub(crate) fn peak_of(process: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
