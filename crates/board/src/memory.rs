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

/// Checks that the process may take `bytes` more for `purpose`, a noun such as "the formula".
///
/// # Errors
/// If it may not.
pub fn ensure_memory(bytes: u64, purpose: &'static str) -> Result<(), OutOfMemory> {
    let is_within = |limit: Option<u64>| limit.is_none_or(|limit| bytes <= limit);
    let fits = || is_within(machine_has()) && is_within(cgroup_allows()) && can_reserve(bytes);
    if bytes <= ALWAYS_FITS || fits() { Ok(()) } else { Err(OutOfMemory { bytes, purpose }) }
}

/// Reserving touches no page, and meets `ulimit -v` and its like on every system.
fn can_reserve(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(&probe);
    reserved
}

/// These systems compress and swap so freely that what is free now says little.
#[cfg(not(target_os = "linux"))]
fn machine_has() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_os = "linux")]
fn machine_has() -> Option<u64> {
    let info = fs::read_to_string("/proc/meminfo").ok()?;
    let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// Containers and Slurm set their limits on the process's control group or one above it.
fn cgroup_allows() -> Option<u64> {
    left_in_groups(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").ok()?)
}

/// The least that any limit leaves. Cached files count as used, but make way when asked to. `sysinfo`
/// does not allow for that, and would refuse work once a job has read or written large files.
fn left_in_groups(root: &Path, groups: &str) -> Option<u64> {
    let left = groups.lines().filter_map(|line| {
        let (controller, path) = line.split_once(':')?.1.split_once(":/")?;
        let (limit, used, cached) = match controller {
            "" => ("memory.max", "memory.current", ["active_file", "inactive_file"]),
            "memory" => (
                "memory.limit_in_bytes",
                "memory.usage_in_bytes",
                ["total_active_file", "total_inactive_file"],
            ),
            _ => return None,
        };
        let left = |group: &Path| {
            let read = |file| fs::read_to_string(root.join(controller).join(group).join(file)).ok();
            let number = |file| read(file)?.trim().parse::<u64>().ok();
            let (limit, stats) = (number(limit)?, read("memory.stat").unwrap_or_default());
            let stats = stats.lines().filter_map(|line| line.split_once(' '));
            let cached = stats.filter(|(name, _)| cached.contains(name));
            let cached = cached.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
            Some(limit.saturating_sub(number(used).unwrap_or(0).saturating_sub(cached)))
        };
        Path::new(path).ancestors().filter_map(left).min()
    });
    left.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_group_allows_what_is_left_of_its_limit() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "900\n"),
            ("job/memory.stat", "anon 600\nactive_file 100\ninactive_file 200\n"),
            ("job/step/memory.max", "max\n"),
            ("job/other/memory.max", "350\n"),
            ("job/other/memory.current", "50\n"),
            ("memory/old/memory.limit_in_bytes", "800\n"),
            ("memory/old/memory.usage_in_bytes", "700\n"),
            ("memory/old/memory.stat", "inactive_file 1\ntotal_inactive_file 25\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let left = |groups| left_in_groups(root.path(), groups);
        assert_eq!(left("0::/job/step\n"), Some(400));
        assert_eq!(left("0::/job/other\n"), Some(300));
        assert_eq!(left("5:cpu:/job\n4:memory:/old\n"), Some(125));
        assert_eq!(left("0::/\n"), None);
    }
}
