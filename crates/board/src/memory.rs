//! Refuses work that cannot fit, before it allocates: a failed allocation aborts the process.

use std::fs;
use std::path::Path;

const MB: u64 = 1_000_000;

/// Below this, asking costs more than the work.
const ALWAYS_FITS: u64 = 32 * MB;

/// Work was refused because of its estimated memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{purpose} would take about {} MB, which is past the memory limit of this process; \
     try a smaller board or file, or allow more memory",
    bytes / MB
)]
pub struct OutOfMemory {
    bytes: u64,
    purpose: &'static str,
}

impl OutOfMemory {
    /// The estimate, in bytes.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// Checks that the process may take `bytes` more for `purpose`, a noun such as "the formula".
pub fn ensure_memory(bytes: u64, purpose: &'static str) -> Result<(), OutOfMemory> {
    let fits = || {
        [machine_has(), cgroup_allows()].into_iter().flatten().all(|limit| bytes <= limit)
            && can_reserve(bytes)
    };
    if bytes <= ALWAYS_FITS || fits() { Ok(()) } else { Err(OutOfMemory { bytes, purpose }) }
}

/// Reserving touches no page, and meets `ulimit -v` and its like on every system.
fn can_reserve(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(&probe);
    reserved
}

fn machine_has() -> Option<u64> {
    let info = fs::read_to_string("/proc/meminfo").ok()?;
    let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// Containers and Slurm set their limits on the process's control group or one above it.
fn cgroup_allows() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (controller, path) = line.split_once(':')?.1.split_once(":/")?;
        let file = match controller {
            "" => "memory.max",
            "memory" => "memory.limit_in_bytes",
            _ => return None,
        };
        let root = Path::new("/sys/fs/cgroup").join(controller);
        let limit = |group| fs::read_to_string(root.join(group).join(file)).ok();
        Path::new(path).ancestors().filter_map(|group| limit(group)?.trim().parse().ok()).min()
    });
    limits.min()
}
