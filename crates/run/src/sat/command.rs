//! Starts an outside solver, and sees to it that nothing of it outlives the call.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io, thread};

use nq_sat_board::Stop;
use wait4::{ResUse, Wait4};

use super::keeper::Keeper;
use crate::{Cause, Error, Monitor, Usage};

const POLL: Duration = Duration::from_millis(10);

/// What a command writes for the files of one call.
const CNF: &str = "{cnf}";
const RESULT: &str = "{result}";
const PROOF: &str = "{proof}";

/// Solvers that print no model unless they are called like this. Glucose 3.0 can take a result file
/// too, but then it aborts on "unsatisfiable".
const HABITS: [(&str, &[&str]); 4] = [
    ("minisat", &[CNF, RESULT]),
    ("maplesat", &[CNF, RESULT]),
    ("maplecomsps", &[CNF, RESULT]),
    ("glucose", &["-model", CNF]),
];

/// What builds add to those names, beside a version. Any other program may be someone's wrapper.
const BUILD_WORDS: [&str; 7] = ["", "core", "simp", "static", "release", "syrup", "exe"];

/// A solver's program and arguments, split as a shell would but run without one. `{cnf}` stands for
/// the formula, which otherwise comes last, `{result}` for a file that takes the answer, and `{proof}` for
/// one that takes a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for SolverCommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (program, mut arguments) = split(text, "solver")?;
        let has = |place| arguments.iter().any(|argument| argument.contains(place));
        // A file that is no flag's value may have to follow the formula.
        let is_bare = |place: &&str| {
            let follows_flag =
                |at: usize| *place == PROOF && at > 0 && arguments[at - 1].starts_with('-');
            (0..arguments.len()).any(|at| arguments[at] == *place && !follows_flag(at))
        };
        let bare = [RESULT, PROOF].into_iter().find(is_bare);
        let more = match (has(CNF), has(RESULT), bare) {
            (true, ..) => &[],
            (false, false, None) => habit(&program),
            (false, true, None) => &[CNF],
            (false, _, Some(place)) => {
                let cause =
                    format!("with {place}, the solver's command needs {CNF} for the formula");
                return Err(Error::refused(cause));
            }
        };
        arguments.extend(more.iter().map(|&argument| argument.into()));
        Ok(Self { text: text.into(), program, arguments })
    }
}

/// The program of a command and its arguments.
pub(super) fn split(text: &str, whose: &str) -> Result<(String, Vec<String>), Error> {
    // A path may have spaces or backslashes in it.
    let words =
        if Path::new(text).is_file() { Ok(vec![text.into()]) } else { shell_words::split(text) };
    let mut words = words
        .map_err(|error| Error::refused(format!("the {whose}'s command has a {error}")))?
        .into_iter();
    let program =
        words.next().ok_or_else(|| Error::refused(format!("the {whose}'s command is empty")))?;
    Ok((program, words.collect()))
}

impl fmt::Display for SolverCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn habit(program: &str) -> &'static [&'static str] {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_build = |suffix: &str| {
        suffix.split(|c: char| !c.is_alphabetic()).all(|word| BUILD_WORDS.contains(&word))
    };
    let known = HABITS.iter().find(|(solver, _)| name.strip_prefix(solver).is_some_and(is_build));
    known.map_or(&[CNF], |(_, arguments)| arguments)
}

impl SolverCommand {
    /// What to tell the user of a solver that printed no model.
    pub(super) fn how_to_ask_for_a_file(&self) -> String {
        if self.arguments.iter().any(|argument| argument.contains(RESULT)) {
            return String::new();
        }
        let cnf = if self.text.contains(CNF) { String::new() } else { format!(" {CNF}") };
        format!("; if it writes its answer to a file, try `{self}{cnf} {RESULT}`")
    }

    /// The error for something that it has done.
    pub(crate) fn blame(&self, what: impl std::fmt::Display) -> Error {
        Error::Failed(Cause::Solver(self.to_string()), format!("solver `{self}` {what}"))
    }

    /// Its words, any of which may name a file that it reads.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        [&self.program].into_iter().chain(&self.arguments).map(String::as_str)
    }

    pub(crate) fn writes_proof(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(PROOF))
    }

    pub(super) fn command(&self, cnf: &Path, result: &Path, proof: &Path) -> Command {
        let filled = |argument: &String| {
            let (mut whole, mut rest) = (OsString::new(), argument.as_str());
            while let Some((before, after)) = rest.split_once('{') {
                whole.push(before);
                let places = [(CNF, cnf), (RESULT, result), (PROOF, proof)];
                let place = places.into_iter().find(|(place, _)| after.starts_with(&place[1..]));
                let (place, path) = place.unwrap_or(("{", Path::new("{")));
                whole.push(path);
                rest = &after[place.len() - 1..];
            }
            whole.push(rest);
            whole
        };
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(filled));
        command
    }
}

/// The end of a file that a command has written.
pub(super) fn tail(path: &Path, length: u64) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(length)))?;
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs the command until it exits or the stop comes. Then kills all that it started.
pub(super) fn run(
    command: &mut Command,
    keeper: Option<&Keeper>,
    stop: &Stop,
    monitor: &Monitor,
) -> io::Result<ExitStatus> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = command.spawn()?;
    // A keeper that was killed, or a solver that has already ended, is no reason to fail.
    let _ = keeper.map(|keeper| keeper.watch(Some(&child)));
    let exited = wait(&mut child, stop, monitor);
    let _ = child.kill();
    let _ = keeper.map(|keeper| keeper.watch(None));
    let ResUse { status, rusage } = child.wait4()?;
    let peak = Some(rusage.maxrss).filter(|&bytes| bytes > 0);
    monitor.add_outside_usage(Usage { cpu: Some(rusage.utime + rusage.stime), peak });
    exited.map(|()| status)
}

/// Leaves the child unreaped, so that the number of its process group cannot pass to another.
#[cfg(unix)]
fn wait(child: &mut std::process::Child, stop: &Stop, monitor: &Monitor) -> io::Result<()> {
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    let pid = Pid::from_child(child);
    let (exit, exited) = std::sync::mpsc::channel::<()>();
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(pid), options));
            drop(exit);
        });
        let mut running = Ok(());
        while running.is_ok()
            && exited.recv_timeout(POLL) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
        {
            running = stop.check().map_err(io::Error::other);
        }
        if running.is_err() {
            let _ = kill_process_group(pid, Signal::STOP);
            monitor.add_outside_usage(super::family::end_followers(pid));
        }
        let _ = kill_process_group(pid, Signal::KILL);
        let _ = child.kill();
        waiter.and(running)
    })
}

#[cfg(not(unix))]
fn wait(child: &mut std::process::Child, stop: &Stop, _: &Monitor) -> io::Result<()> {
    while child.try_wait()?.is_none() {
        stop.check().map_err(io::Error::other)?;
        thread::sleep(POLL);
    }
    Ok(())
}
