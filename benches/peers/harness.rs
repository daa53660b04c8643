//! Times whole processes. Their output goes to a file, and is read after the clock has stopped.

use std::fmt;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use tempfile::TempDir;

/// A command is run again, and its best time counts, until it has had this long or five runs.
const ENOUGH_SECONDS: f64 = 1.5;

/// Something that a group needs is not on this machine.
#[derive(Debug)]
pub(crate) struct Missing(String);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "needs {}", self.0)
    }
}

impl std::error::Error for Missing {}

pub(crate) struct Run {
    pub(crate) seconds: f64,
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
}

pub(crate) struct Bench {
    dir: TempDir,
    peers: Vec<String>,
}

pub(crate) fn nq(args: &str) -> String {
    format!("{} {args}", shell_words::quote(env!("CARGO_BIN_EXE_nq-sat")))
}

/// A file of the repository, as one word of a command.
pub(crate) fn in_repository(path: &str) -> String {
    shell_words::quote(&format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).into_owned()
}

/// A file beside the benchmark's source.
pub(crate) fn beside(name: &str) -> String {
    in_repository(&format!("benches/peers/{name}"))
}

pub(crate) fn data(name: &str) -> Result<PathBuf> {
    let folder = std::env::var_os("NQ_SAT_DATA")
        .ok_or(Missing("the public instances in NQ_SAT_DATA".into()))?;
    Ok(std::path::absolute(folder)?.join(name))
}

pub(crate) fn ratio(work: &str, ours: f64, peer: &str, theirs: f64, target: &str) {
    println!(
        "  {work}: {ours:.3} s; {peer}: {theirs:.3} s; ratio {:.2} (target: {target})",
        theirs / ours
    );
}

impl Bench {
    pub(crate) fn new(peers: &[String]) -> Result<Self> {
        Ok(Self { dir: tempfile::tempdir()?, peers: peers.to_vec() })
    }

    pub(crate) fn peer(&self, group: &str) -> Result<&str> {
        let command =
            self.peers.iter().find_map(|peer| peer.strip_prefix(group)?.strip_prefix('='));
        Ok(command.ok_or_else(|| Missing(format!("--peer {group}=COMMAND")))?)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// Runs `[NAME=VALUE] PROGRAM ARGUMENTS… [< FILE]` once, without a shell.
    pub(crate) fn once(&self, line: &str) -> Result<Run> {
        let (line, input) =
            line.split_once(" < ").map_or((line, None), |(line, file)| (line, Some(file)));
        let mut words = shell_words::split(line)?.into_iter().peekable();
        let setting = words.next_if(|word| word.starts_with("NQ_SAT_"));
        let program = words.next().context("the command is empty")?;
        let mut command = Command::new(&program);
        command
            .args(words)
            .current_dir(&self.dir)
            .envs(setting.as_deref().and_then(|setting| setting.split_once('=')));
        // A new file each time: truncating an old one makes some file systems flush it.
        let _ = fs::remove_file(self.path("out"));
        command.stdout(File::create(self.path("out"))?).stderr(Stdio::null());
        command.stdin(
            input
                .map(|file| File::open(self.path(file)))
                .transpose()?
                .map_or(Stdio::null(), Stdio::from),
        );
        let start = Instant::now();
        let status = command.status().map_err(|error| Missing(format!("{program} ({error})")))?;
        let seconds = start.elapsed().as_secs_f64();
        Ok(Run { seconds, code: status.code(), out: fs::read_to_string(self.path("out"))? })
    }

    pub(crate) fn best(&self, line: &str) -> Result<Run> {
        let mut best = self.once(line)?;
        let mut spent = best.seconds;
        for _ in 1..5 {
            if spent < ENOUGH_SECONDS {
                let seconds = self.once(line)?.seconds;
                spent += seconds;
                best.seconds = best.seconds.min(seconds);
            }
        }
        Ok(best)
    }

    /// A run of nq-sat, and its peak resident megabytes by GNU time.
    pub(crate) fn with_memory(&self, args: &str) -> Result<(Run, f64)> {
        let run = self.once(&format!("time -q -f %M -o memory {}", nq(args)))?;
        let kilobytes: f64 = fs::read_to_string(self.path("memory"))?.trim().parse()?;
        Ok((run, kilobytes * 1024.0 / 1e6))
    }

    /// The memory of a run that must succeed.
    pub(crate) fn megabytes(&self, args: &str) -> Result<f64> {
        let (run, megabytes) = self.with_memory(args)?;
        anyhow::ensure!(run.code == Some(0), "`{args}` failed");
        Ok(megabytes)
    }

    pub(crate) fn require(&self, line: &str, what: &str) -> Result<()> {
        if self.once(line)?.code == Some(0) { Ok(()) } else { Err(Missing(what.into()).into()) }
    }
}
