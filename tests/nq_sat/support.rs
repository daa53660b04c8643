//! Runs the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::oracle::Board;

/// The binary under test. `NQ_SAT_BIN` names an installed one instead.
pub(crate) fn binary() -> PathBuf {
    std::env::var_os("NQ_SAT_BIN").map_or(env!("CARGO_BIN_EXE_nq-sat").into(), PathBuf::from)
}

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn fixture(name: &str) -> String {
    quoted(&repository().join("fixtures").join(name))
}

pub(crate) fn quoted(path: &Path) -> String {
    shell_words::quote(path.to_str().unwrap()).into_owned()
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {:.2000}\nstderr: {}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, part: &str) -> Self {
        assert!(self.err.contains(part), "no `{part}` in stderr: {}", self.err);
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert_eq!(self.out, text, "stderr: {}", self.err);
        self
    }

    /// An error: exit 2, no answer, and this in the message.
    #[track_caller]
    pub(crate) fn refuses(self, part: &str) -> Self {
        self.exits(2).prints("").says(part)
    }

    /// The boards of `--format list`, sorted.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let lines = self.out.lines().filter(|&line| line != "[-1]");
        let mut boards: Vec<Board> =
            lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        boards.sort();
        boards
    }

    #[track_caller]
    pub(crate) fn number(self) -> u64 {
        self.exits(0).out.trim_end().parse().unwrap()
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A directory to run in, which also takes the temporary files.
pub(crate) struct Dir(TempDir);

impl Dir {
    pub(crate) fn new() -> Self {
        let dir = Self(tempfile::tempdir().unwrap());
        fs::create_dir(dir.path("tmp")).unwrap();
        dir
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a directory below this one, sorted.
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp"));
        command
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = self.program(binary());
        command.args(shell_words::split(args).unwrap());
        command
    }

    pub(crate) fn nq(&self, args: &str) -> Ran {
        self.nq_with(args, "")
    }

    pub(crate) fn nq_with(&self, args: &str, stdin: impl Into<Vec<u8>>) -> Ran {
        assert_cmd::Command::from_std(self.command(args))
            .write_stdin(stdin)
            .output()
            .unwrap()
            .into()
    }

    /// Runs a shell script that finds `nq-sat` on its PATH. A missing program fails the test.
    pub(crate) fn sh(&self, script: &str) -> Ran {
        let path =
            format!("{}:{}", binary().parent().unwrap().display(), std::env::var("PATH").unwrap());
        let ran =
            Ran::from(self.program("sh").args(["-c", script]).env("PATH", path).output().unwrap());
        assert!(!ran.err.contains("not found"), "a program is missing: {}", ran.err);
        ran
    }
}

pub(crate) fn nq(args: &str) -> Ran {
    Dir::new().nq(args)
}

pub(crate) fn nq_with(args: &str, stdin: impl Into<Vec<u8>>) -> Ran {
    Dir::new().nq_with(args, stdin)
}

/// Those that `--help` lists.
pub(crate) fn commands() -> Vec<String> {
    let help = nq("--help").exits(0).out;
    let lines = help.split_once("Commands:\n").unwrap().1.lines().take_while(|it| !it.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

/// The rows of a table with tabs, without its comments and its header.
pub(crate) fn table(path: &Path) -> Vec<Vec<String>> {
    let text =
        fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let lines = text.lines().filter(|line| !line.starts_with('#') && !line.starts_with("file\t"));
    lines.map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Waits until something has happened. The bound only keeps a failure from hanging.
#[track_caller]
pub(crate) fn wait_until(mut happened: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(5));
    assert!(
        (0..12_000).any(|_| happened() || {
            pause();
            false
        }),
        "it never happened"
    );
}

pub(crate) const ENCODINGS: [&str; 7] =
    ["pairwise", "sequential", "ladder", "commander", "product", "binary", "bimander"];
