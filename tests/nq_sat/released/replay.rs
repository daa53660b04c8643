//! Replays `fixtures/released`, which holds what the released binaries printed.
//!
//! A case is `$ ARGUMENTS`, then `exit CODE`, then standard output. Each filter after ` | ` drops
//! what the manual does not promise, or shortens what it does. The cases of a file share a directory.
//!
//! `.ci/guard/record.py` fills in the cases that have only their first line, and changes no other.

use std::path::Path;
use std::{env, fs};

use super::filters::filtered;
use super::reports;
use crate::support::{Dir, Ran, repository};

pub(super) fn replay(name: &str) {
    let path = repository().join("fixtures/released").join(name);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with("$ "));
    // Outputs name their inputs, so those need the same path on every machine.
    let dir = Dir::new();
    copy_folder(&repository().join("fixtures"), &dir.path("fixtures"));

    let mut recorded = String::new();
    for case in text.split("$ ").skip(1) {
        let (line, expected) = case.split_once('\n').unwrap();
        let mut steps = line.split(" | ");
        let Ran { code, out, err } = dir.nq(steps.next().unwrap());
        let found = format!("exit {}\n{}", code.unwrap(), steps.fold(out, filtered));

        let expected = if expected.is_empty() && is_recording() { &found } else { expected };
        if !(line.contains(" | report") && reports::only_adds_to(expected, &found)) {
            assert_eq!(found, expected, "{line}\n{err}");
        }
        recorded += &format!("$ {line}\n{expected}");
    }
    if recorded != text {
        fs::write(path, recorded).unwrap();
    }
}

/// The code under test never supplies an expected value.
fn is_recording() -> bool {
    env::var_os("NQ_SAT_RECORD").is_some() && env::var_os("NQ_SAT_BIN").is_some()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
