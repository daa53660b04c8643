//! Counts that visit no board: in shards and journals, by shifts, in bulk, and on wide boards.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use nq_sat_api::count::{Merged, Shard, merge};
use nq_sat_api::{CountOptions, Settings, count};

use super::oracle::{At, Case, Queens, cases};
use crate::support::{Dir, fixture, nq, repository, wait_until};

fn subtotal(case: &Case, fundamental: bool, shard: Option<Shard>, dir: &Dir) -> u128 {
    let options = CountOptions {
        fundamental,
        shard,
        journal: shard.map(|_| dir.path("journal")),
        ..CountOptions::default()
    };
    count(&case.puzzle(), &options, &Settings::default()).unwrap().exact().unwrap()
}

/// Whole, and in three shards with their journal.
fn check_counts(case: &Case, all: &[Queens]) {
    let classes = all.iter().filter(|&queens| case.least_image(queens) == *queens).count();
    for (fundamental, expected) in [(false, all.len() as u128), (true, classes as u128)] {
        let dir = Dir::new();
        assert_eq!(subtotal(case, fundamental, None, &dir), expected, "{case:?}");
        let subtotals = (1..=3).map(|i| subtotal(case, fundamental, Shard::new(i, 3).ok(), &dir));
        assert_eq!(subtotals.sum::<u128>(), expected, "{case:?}");
        assert_eq!(merge(&[dir.path("journal")]).unwrap(), Merged::Complete(expected), "{case:?}");
    }
}

#[test]
fn shards_add_up_to_what_brute_force_counts() {
    for case in cases(120).filter(|case| case.wanted().is_some()) {
        let all = case.solutions();
        if all.len() < 3_000 {
            check_counts(&case, &all);
        }
    }
}

/// A queen in each row, one row after another.
fn on_torus(n: i32, queens: &mut Queens, found: &mut Vec<Queens>) {
    let row = queens.len() as i32;
    if row == n {
        return found.push(queens.clone());
    }
    for col in 0..n {
        let sees = |&(r, c): &At| [0, row - r, r - row].iter().any(|by| (col + by - c) % n == 0);
        if !queens.iter().any(sees) {
            queens.push((row, col));
            on_torus(n, queens, found);
            queens.pop();
        }
    }
}

#[test]
fn the_shifts_of_a_torus_change_no_count() {
    for n in [1, 5, 7, 11, 13] {
        let mut all = Vec::new();
        on_torus(n, &mut Vec::new(), &mut all);
        let empty = Case { rules: "torus", height: n, width: n, ..Case::default() };
        let (one, other) = (BTreeSet::from([(0, 1 % n)]), BTreeSet::from([(n / 3, n - 1)]));
        for case in [
            empty.clone(),
            Case { givens: one.clone(), ..empty.clone() },
            Case { blocked: one.clone(), ..empty.clone() },
            Case { givens: one, blocked: other, ..empty },
        ] {
            let own: Vec<_> = all.iter().filter(|it| case.is_solution(it)).cloned().collect();
            check_counts(&case, &own);
        }
    }
    for (n, k) in [(4, 2), (6, 3), (6, 4), (7, 3), (8, 2), (8, 6)] {
        let case = Case { rules: "torus", height: n, width: n, k: Some(k), ..Case::default() };
        check_counts(&case, &case.solutions());
    }
}

#[test]
fn any_number_of_dominating_queens_is_counted() {
    let (height, width) = (4, 5i32);
    let sees = |a: i32, b: i32| {
        let (down, right) = (a / width - b / width, a % width - b % width);
        down == 0 || right == 0 || down.abs() == right.abs()
    };
    let squares = height * width;
    let seers = |a| (0..squares).filter(|&b| sees(a, b)).map(|b| 1u32 << b).sum();
    let seers: Vec<u32> = (0..squares).map(seers).collect();
    let mut expected = [0; 22];
    for set in (0..1u32 << squares).filter(|set| seers.iter().all(|seers| seers & set != 0)) {
        expected[set.count_ones() as usize] += 1;
    }
    for (k, expected) in expected.into_iter().enumerate() {
        assert_eq!(nq(&format!("count 4x5 --rules dominate --queens {k}")).number(), expected);
    }
    let listed = nq("all 4x5 --rules dominate --queens 16 --format json").exits(0).out;
    assert_eq!(listed.lines().count() as u64, expected[16]);
    assert_eq!(listed.lines().collect::<BTreeSet<_>>().len() as u64, expected[16]);

    // A few empty squares cannot leave one undominated, so any will do.
    assert_eq!(nq("count 8 --rules dominate --queens 60").number(), 64 * 63 * 62 * 61 / 24);
    assert_eq!(nq("count 20 --rules dominate --queens 398").number(), 400 * 399 / 2);
    assert_eq!(nq("count 70 --rules dominate --queens 4898").number(), 4_900 * 4_899 / 2);
    nq("count 12 --rules dominate --queens 72").refuses("128 bits");
    nq("count 40 --rules dominate --queens 1560 --shard 1/1").refuses("128 bits");
}

#[test]
fn a_few_queens_are_counted_past_the_widest_set() {
    // OEIS A036464, and for an odd n A047659.
    let two = |n: u64| n * (n - 1) * (n - 2) * (3 * n - 1) / 6;
    let three =
        |n: u64| (n - 1) * (n - 3) * (2 * n.pow(4) + 25 * n * n + 1 - 12 * n.pow(3) - 14 * n) / 12;
    assert_eq!(three(9), 25_096);
    for n in [64, 65, 200] {
        assert_eq!(nq(&format!("count {n} --queens 2")).number(), two(n));
    }
    assert_eq!(nq("count 65 --queens 3").number(), three(65));
    let subtotals = (1..=2).map(|i| nq(&format!("count 67 --queens 3 --shard {i}/2")).number());
    assert_eq!(subtotals.sum::<u64>(), three(67));
    let listed = nq("all 65 --queens 2 --limit 100000 --format json").exits(0).out;
    assert_eq!(listed.lines().collect::<BTreeSet<_>>().len(), 100_000);
}

/// With their published counts. The map has a region for each row, so it counts kings: OEIS A002464.
const LONG: [(&str, u64); 7] = [
    ("10 --queens 7", 2_119_176),
    ("19 --rules torus", 820_496),
    ("15 --rules superqueens", 32_516),
    ("13 --rules dominate --queens 7", 288),
    ("19 --rules dominate --queens 10", 84),
    ("14 --rules independent --queens 8", 436),
    ("map --rules regions", 5_296_790),
];

#[test]
fn a_killed_count_resumes_under_every_rule_set() {
    let map: String = "ABCDEFGHIJK".chars().map(|row| row.to_string().repeat(11) + "\n").collect();
    for (puzzle, total) in LONG {
        let (dir, args) = (Dir::new(), format!("count {puzzle} --journal j --threads 1"));
        let pieces =
            || fs::read_to_string(dir.path("j")).unwrap_or_default().matches("\npiece ").count();
        let mut child =
            dir.write("map", &map).command(&args).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| pieces() > 0);
        child.kill().unwrap();
        child.wait().unwrap();
        let ran = dir.nq(&format!("{args} --stats"));
        assert!(!ran.err.contains("pieces resumed: 0\n"), "{puzzle}: {ran:?}");
        assert_eq!((ran.number(), dir.nq("merge j").number()), (total, total), "{puzzle}");
    }
}

/// Equal totals could hide shares that have moved between pieces.
#[test]
fn stored_journals_of_other_rules_resume_piece_for_piece() {
    let map = fixture("regions.txt");
    for (name, puzzle) in [
        ("queens", "8x9 --queens 6 --pawn 3,3 --shard 2/8"),
        ("wide", "65 --queens 3 --shard 5/100"),
        ("torus", "13 --rules torus --fundamental --shard 1/8"),
        ("superqueens", "13 --rules superqueens --shard 3/8"),
        ("dominate", "8 --rules dominate --queens 6 --shard 1/16"),
        ("independent", "9 --rules independent --queens 6 --fundamental --shard 2/16"),
        ("regions", &format!("{map} --rules regions")),
    ] {
        let path = repository().join(format!("fixtures/stored/journal-1-{name}"));
        let (dir, whole) = (Dir::new(), fs::read_to_string(path).unwrap());
        let begun: String = whole.split_inclusive('\n').take(3).collect();
        let args = format!("count {puzzle} --threads 1 --journal j --stats");
        dir.write("j", begun).nq(&args).exits(0).says("resumed: 1\n");
        assert_eq!(dir.read("j"), whole);
    }
}

#[test]
fn a_journal_is_of_one_rule_set_and_one_number_of_queens() {
    let dir = Dir::new();
    dir.nq("count 7 --rules torus --journal j").exits(0);
    let before = dir.read("j");
    dir.nq("count 7 --journal j").refuses("it has rules=torus, not the classic rules");
    dir.nq("count 7 --rules superqueens --journal j").refuses("rules=torus, not rules=superqueens");
    dir.nq("count 7 --rules torus --queens 6 --journal j").refuses("k=7, not k=6");
    dir.nq("count 7 --rules dominate --journal new").refuses("--queens");
    dir.nq("count 7 --rules independent --shard 1/2").refuses("--queens");
    assert_eq!((dir.read("j"), dir.path("new").exists()), (before, false));
    // No search is needed, and the board is past its limit.
    assert_eq!(dir.nq("count 100 --rules torus --journal none").number(), 0);
    assert_eq!(dir.nq("merge none").number(), 0);
}

#[test]
fn a_stopped_count_has_a_lower_bound_from_its_unfinished_pieces() {
    for puzzle in ["40", "40 --shard 1/2", "30 --rules superqueens", "30 --queens 9 --shard 1/2"] {
        let (dir, mut seconds) = (Dir::new(), 1);
        let bound = |seconds| {
            let ran = dir.nq(&format!("count {puzzle} --timeout {seconds}")).exits(3).prints("");
            ran.err.rsplit_once("at least ").unwrap().1.trim().parse::<u128>().unwrap()
        };
        // A busy machine may need longer for the first solution.
        while bound(seconds) == 0 {
            seconds *= 2;
            assert!(seconds < 30, "{puzzle}");
        }
    }
}
