//! What the released binaries printed, as far as it is promised: stored files, the subtotals of shards, seeds, the
//! bytes of formulas, and the flags and keys that the manual shows. A record changes only with a break that CHANGELOG.md names.

mod filters;
mod replay;
mod reports;

use std::fs;

use crate::support::{Dir, repository};
use replay::replay;

/// A line is a command, a flag and its values. `--help` ends the run once those are accepted.
#[test]
fn every_flag_keeps_its_values() {
    let text = fs::read_to_string(repository().join("fixtures/released/flags.txt")).unwrap();
    assert!(!text.is_empty());
    let dir = Dir::new();
    for line in text.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let (flag, values) = words.split_at(2);
        let values = if values.is_empty() { &[""] } else { values };
        for value in values {
            dir.nq(&format!("{} {value} --help", flag.join(" "))).exits(0);
        }
    }
}

#[test]
fn reports_keep_their_keys_and_columns() {
    replay("reports.txt");
}

#[test]
fn formulas_keep_their_bytes() {
    replay("formulas.txt");
}

#[test]
fn a_seed_keeps_its_puzzle_its_solution_and_its_trace() {
    replay("seeds.txt");
}

#[test]
fn shards_keep_their_subtotals() {
    replay("shards.txt");
}

#[test]
#[ignore = "takes a minute and a gigabyte of memory"]
fn shards_of_the_largest_boards_keep_their_subtotals() {
    replay("large-shards.txt");
}

#[test]
fn stored_files_open_whole() {
    replay("stored.txt");
}
