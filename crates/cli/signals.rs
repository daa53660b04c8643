//! Turns the signals that would end the process into a flag, so that it can clean up first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag::register;

pub(crate) fn watch(flag: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        register(signal, Arc::clone(flag))?;
    }
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
        for signal in [SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU] {
            // A handler would undo `nohup`.
            if !is_ignored(signal) {
                register(signal, Arc::clone(flag))?;
            }
        }
        // Caught, a file size limit is a failed write like any other.
        register(SIGXFSZ, Arc::default())?;
    }
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no crate asks this safely, and only Linux tells it in a file")]
fn is_ignored(signal: std::ffi::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}
