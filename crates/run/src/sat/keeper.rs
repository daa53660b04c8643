//! Ends an outside solver if this process dies first, as Python does on SIGTERM: no destructor runs then.

pub(super) use system::Keeper;

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    /// Its input ends when this process does. The last line is the solver's process group, if one runs.
    const SCRIPT: &str = r#"
        trap '' HUP INT TERM
        group=
        while read -r line; do group=$line; done
        test -z "$group" || kill -s KILL -- "-$group"
        command -p rm -rf -- "$1""#;

    /// A shell that waits on a pipe, and also removes the solver's folder.
    pub(in crate::sat) struct Keeper(Child);

    impl Keeper {
        pub(in crate::sat) fn new(folder: &Path) -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT, "nq-sat-keeper"]).arg(folder);
            // In a group of its own, even a SIGKILL for ours passes it by.
            shell
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            shell.spawn().map(Self)
        }

        /// `None` once the solver has ended, before its number can pass to another process.
        pub(in crate::sat) fn watch(&self, solver: Option<&Child>) -> io::Result<()> {
            let line = solver.map(|solver| solver.id().to_string()).unwrap_or_default() + "\n";
            self.0.stdin.as_ref().map_or(Ok(()), |mut pipe| pipe.write_all(line.as_bytes()))
        }
    }

    impl Drop for Keeper {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::path::Path;
    use std::process::Child;

    use win32job::{ExtendedLimitInfo, Job};

    /// A job, whose processes end when its last handle is closed. The solver's folder stays.
    pub(in crate::sat) struct Keeper(Job);

    impl Keeper {
        pub(in crate::sat) fn new(_folder: &Path) -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            Ok(Self(Job::create_with_limit_info(limits.limit_kill_on_job_close())?))
        }

        pub(in crate::sat) fn watch(&self, solver: Option<&Child>) -> io::Result<()> {
            let Some(solver) = solver else { return Ok(()) };
            Ok(self.0.assign_process(solver.as_raw_handle() as isize)?)
        }
    }
}
