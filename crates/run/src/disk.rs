//! Puts what was written to a file on the disk.

use std::fs::File;
use std::io;

/// macOS asks the drive itself to flush, which a network share may refuse although it can sync.
///
/// # Errors
/// If the disk fails.
pub fn sync_data(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    if let Err(error) = &synced {
        use rustix::io::Errno;

        let refusals = [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL];
        if Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno)) {
            return Ok(rustix::fs::fsync(file)?);
        }
    }
    synced
}
