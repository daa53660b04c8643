//! The processes behind a solver's command, as when that is a script. Only Linux lists them.
//!
//! The system adds a process's time to its parent's only when the parent waits for it. One that is killed
//! together with its parent is in nobody's account, so it is read from /proc beforehand.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::Usage;
use crate::usage::peak_of;

struct Process {
    id: i32,
    parent: i32,
    group: i32,
    /// Its own, and those of the children that it has waited for.
    ticks: u64,
}

impl Process {
    fn read(id: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The fields of proc_pid_stat(5), from the third on. The name before them may hold anything.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let times = fields.get(11..15)?.iter().map(|ticks| ticks.parse::<u64>().ok());
        let (parent, group) = (fields[1].parse().ok()?, fields[2].parse().ok()?);
        Some(Self { id, parent, group, ticks: times.sum::<Option<_>>()? })
    }
}

/// Kills all that `leader` has started, also in other process groups, and gives what those have used.
/// The leader's group must be paused, so that nothing in it is waited for and counted twice.
pub(super) fn end_followers(leader: Pid) -> Usage {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let leader = leader.as_raw_pid();
    let mut others: Vec<_> = ids.filter(|&id| id != leader).filter_map(Process::read).collect();
    let (mut family, mut ticks, mut peak) = (vec![leader], 0, None);
    while let Some(at) =
        others.iter().position(|it| it.group == leader || family.contains(&it.parent))
    {
        let follower = others.swap_remove(at);
        family.push(follower.id);
        ticks += follower.ticks;
        peak = peak.max(peak_of(&follower.id.to_string()));
    }
    for follower in family[1..].iter().copied().filter_map(Pid::from_raw) {
        let _ = kill_process(follower, Signal::KILL);
    }
    let seconds = ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
    Usage { cpu: Some(Duration::from_secs_f64(seconds)), peak }
}
