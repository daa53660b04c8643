//! Replays `fixtures/released`, which holds what the released binary printed.
//!
//! A case is `$ ARGUMENTS`, then `exit CODE`, then standard output. A filter after `|` drops what
//! the manual does not promise, or shortens what it does. The cases of a file share a directory.

use std::fs;

use crate::support::{Dir, Ran, fixture, repository};

fn filtered(out: &str, filter: &str) -> String {
    let lines = || out.split_inclusive('\n');
    match filter {
        "nothing" => String::new(),
        "sorted" => {
            let mut lines: Vec<_> = lines().collect();
            lines.sort_unstable();
            lines.concat()
        }
        "checksum" => format!("{} bytes, {:08x}\n", out.len(), crc32fast::hash(out.as_bytes())),
        "no times" => {
            let is_time = |cell: &&str| cell.contains('.') && cell.parse::<f64>().is_ok();
            let without_times = |line: &str| {
                line.split(',').filter(|cell| !is_time(cell)).collect::<Vec<_>>().join(",")
            };
            lines().map(without_times).collect()
        }
        _ => panic!("there is no filter `{filter}`"),
    }
}

/// The release wrote `c ind` beside every `c p show`. Current counters refuse that, so it is now
/// left out where it adds nothing. No other byte of a formula may differ.
fn with_both_projections(out: String) -> String {
    match out.split_once("\nc p show ").filter(|(header, _)| !header.contains("\nc ind ")) {
        Some((header, rest)) => {
            format!("{header}\nc ind {}\nc p show {rest}", rest.lines().next().unwrap())
        }
        None => out,
    }
}

fn replay(name: &str) {
    let text = fs::read_to_string(repository().join("fixtures/released").join(name)).unwrap();
    let (dir, mut cases) = (Dir::new(), 0);
    for case in text.split("$ ").skip(1) {
        let (line, expected) = case.split_once('\n').unwrap();
        let mut steps = line.split(" | ");
        let arguments = steps.next().unwrap().replace("fixtures/", &fixture(""));
        let Ran { code, out, err } = dir.nq(&arguments);
        let out = steps.fold(with_both_projections(out), |out, filter| filtered(&out, filter));
        assert_eq!(format!("exit {}\n{out}", code.unwrap()), expected, "{line}\n{err}");
        cases += 1;
    }
    assert!(cases > 0);
}

#[test]
fn commands_keep_their_exit_codes_and_outputs() {
    replay("commands.txt");
}

#[test]
fn formulas_keep_their_bytes() {
    replay("formulas.txt");
}

#[test]
fn a_seed_keeps_its_puzzle() {
    replay("seeds.txt");
}

#[test]
fn shards_keep_their_shares() {
    replay("shards.txt");
}

#[test]
fn stored_files_open_whole() {
    replay("stored.txt");
}
