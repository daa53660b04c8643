//! Rules of the design that the compiler does not hold us to.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

#[test]
fn libraries_name_no_flags() {
    let is_flag = |word: &str| {
        word == "-n"
            || word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    let mut files = rust_files(&repository().join("crates"));
    files.retain(|file| !file.starts_with(repository().join("crates/cli")));
    assert!(files.iter().any(|file| file.ends_with("run/src/sat/blocking.rs")));
    let mut found = String::new();
    for file in files {
        for line in fs::read_to_string(&file).unwrap().lines() {
            if line.split([' ', '"', '`', '(']).any(is_flag) {
                found += &format!("{}: {line}\n", file.display());
            }
        }
    }
    assert!(found.is_empty(), "{found}");
}

/// Hidden items cross the crates, and may change with any release.
#[test]
fn inner_dependencies_are_pinned() {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let inner: Vec<_> = manifest.lines().filter(|line| line.contains("{ path = ")).collect();
    let pin = format!("version = \"={}\"", env!("CARGO_PKG_VERSION"));
    assert!(inner.len() >= 7 && inner.iter().all(|line| line.contains(&pin)), "{inner:#?}");
}
