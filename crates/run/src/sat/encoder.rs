//! Runs a program that writes a formula, as an outside solver is run.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{fmt, thread};

use nq_sat_board::{Stop, ensure_memory};
use nq_sat_formats::MAX_FILE_BYTES;

use super::command;
use super::keeper::Keeper;
use crate::{Cause, Error, Monitor, Result};

/// What a command writes for the size of the board.
const SIZE: &str = "{n}";

/// The pairwise formula takes about 25·n³ bytes.
const MOST_BYTES: u64 = 100_000_000;
const MORE_BYTES_PER_CUBE: u64 = 200;

const POLL: Duration = Duration::from_millis(10);
const STDERR_BYTES: u64 = 1_000;

/// An encoder's program and arguments, split as a shell would but run without one. `{n}` stands for the size
/// of the board, which otherwise comes last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncoderCommand {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for EncoderCommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (program, mut arguments) = command::split(text, "encoder")?;
        if !arguments.iter().any(|argument| argument.contains(SIZE)) {
            arguments.push(SIZE.into());
        }
        Ok(Self { text: text.into(), program, arguments })
    }
}

impl fmt::Display for EncoderCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl EncoderCommand {
    /// Its words, any of which may name a file that it reads.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        [&self.program].into_iter().chain(&self.arguments).map(String::as_str)
    }

    /// What it prints for the n×n board, or `None` if it has not ended within the limit.
    ///
    /// # Errors
    /// After a stop, or if it cannot be run, fails, or prints without end.
    pub fn run(&self, n: u32, limit: Duration, stop: &Stop) -> Result<Option<Vec<u8>>> {
        let dir = tempfile::Builder::new().prefix("nq-sat-").tempdir()?;
        let keeper = Keeper::new(dir.path()).ok();
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| dir.path().join(name));
        let mut program = Command::new(&self.program);
        let arguments =
            Vec::from_iter(self.arguments.iter().map(|it| it.replace(SIZE, &n.to_string())));
        program.args(&arguments);
        program.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);

        let of_size = MORE_BYTES_PER_CUBE.saturating_mul(u64::from(n).saturating_pow(3));
        let most = MOST_BYTES.saturating_add(of_size).min(MAX_FILE_BYTES);
        let length = |path| fs::metadata(path).map_or(0, |file| file.len());
        let is_endless = || length(&stdout) + length(&stderr) > most;
        let own = stop.child(Some(limit));
        let status = thread::scope(|scope| {
            let (_running, ended) = channel::<()>();
            let (own, is_endless) = (&own, &is_endless);
            thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    if is_endless() {
                        own.request();
                    }
                }
            })?;
            command::run(&mut program, keeper.as_ref(), own, &Monitor::default())
        });
        stop.check()?;
        let failed = |what: String| Err(Error::Failed(Cause::Other, format!("the encoder {what}")));
        match status.map_err(Error::from) {
            _ if is_endless() => {
                failed(format!("printed more than {} MB, and was ended", most / 1_000_000))
            }
            Err(Error::Stopped(_)) => Ok(None),
            Err(error) if Path::new(&self.program).is_file() => failed(format!(
                "`{self}` could not be run: {error}; a script needs its interpreter, as in `python3 {0}`, or a path, as in `./{0}`",
                self.program
            )),
            Err(error) => failed(format!("`{self}` could not be run: {error}")),
            Ok(status) if status.success() && length(&stdout) == 0 => {
                failed("printed nothing; it must print its formula on standard output".into())
            }
            Ok(status) if status.success() => {
                ensure_memory(2 * length(&stdout), "the encoder's output")?;
                Ok(Some(fs::read(&stdout)?))
            }
            Ok(status) => {
                let said = command::tail(&stderr, STDERR_BYTES)?;
                let said = said.trim().lines().last().map(|line| format!(": {}", line.trim()));
                let line = shell_words::join([&self.program].into_iter().chain(&arguments));
                failed(format!(
                    "failed ({status}){}; it was run as `{line}`, with empty standard input",
                    said.unwrap_or_default()
                ))
            }
        }
    }
}
