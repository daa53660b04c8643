//! Replays `fixtures/released`, which holds what the released binaries printed.
//!
//! A case is `$ ARGUMENTS`, then `exit CODE`, then standard output. Each filter after ` | ` drops
//! what the manual does not promise, or shortens what it does. The cases of a file share a directory.

use std::fs;
use std::path::Path;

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

    for case in text.split("$ ").skip(1) {
        let (line, expected) = case.split_once('\n').unwrap();
        let mut steps = line.split(" | ");
        let Ran { code, out, err } = dir.nq(steps.next().unwrap());
        let found = format!("exit {}\n{}", code.unwrap(), steps.fold(out, filtered));
        if !(line.contains(" | report") && reports::only_adds_to(expected, &found)) {
            assert_eq!(found, expected, "{line}\n{err}");
        }
    }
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
