//! The fewest queens that dominate, and the number of such sets.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::answers::numbers;
use crate::harness::{Bench, nq, ratio};

/// OEIS A075458, from n = 12.
const FEWEST: [usize; 35] = [
    6, 7, 8, 9, 9, 9, 9, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15, 15, 16, 17, 17, 18, 19, 19,
    19, 20, 20, 21, 21, 22, 22, 23, 23, 24,
];

/// OEIS A002564, from n = 12.
const SMALLEST_SETS: [usize; 8] = [8, 288, 4_632, 205_832, 2_968, 124, 16, 84];

/// The fastest of its nine solvers at n = 13.
const UNIDOM_SOLVER: &str = "MDD_maxMDD_desc";

type Set = Vec<(usize, usize)>;

/// Each line of nq-sat's JSON, counted from 0.
fn our_sets(out: &str) -> Vec<Set> {
    let set = |line: &str| {
        let numbers = Vec::from_iter(numbers(line.split_once("\"queens\"")?.1));
        Some(numbers.chunks(2).map(|pair| (pair[0] - 1, pair[1] - 1)).collect())
    };
    out.lines().filter_map(set).collect()
}

/// A line has the size of a set, and then the numbers of its squares.
fn their_sets(n: usize, out: &str) -> Vec<Set> {
    let set = |line| numbers(line).skip(1).map(|square| (square / n, square % n)).collect();
    out.lines().filter(|line| *line != "-1").map(set).collect()
}

/// The number of sets, once each is seen to be a smallest that dominates, and to come only once.
fn checked(n: usize, sets: Vec<Set>) -> Result<usize> {
    let mut seen = HashSet::new();
    for mut set in sets {
        let is_dominated = |(row, col): (usize, usize)| {
            set.iter().any(|&(r, c)| r == row || c == col || r.abs_diff(row) == c.abs_diff(col))
        };
        ensure!((0..n * n).all(|i| is_dominated((i / n, i % n))), "a square is not dominated");
        set.sort_unstable();
        set.dedup();
        ensure!(set.len() == FEWEST[n - 12], "{} queens at n = {n}", set.len());
        ensure!(set.iter().all(|&(row, col)| row.max(col) < n), "a queen is off the board");
        ensure!(seen.insert(set), "a set comes twice");
    }
    Ok(seen.len())
}

pub(crate) fn against_unidom(bench: &Bench) -> Result<()> {
    let unidom = bench.peer("unidom")?;
    for (command, n) in [("solve", 13), ("solve", 14), ("all", 12), ("all", 13)] {
        let (solver, expected) = match command {
            "solve" => (format!("{UNIDOM_SOLVER} -O output_best"), 1),
            _ => (format!("{UNIDOM_SOLVER}_all -u {}", FEWEST[n - 12]), SMALLEST_SETS[n - 12]),
        };
        let work = format!("{command} {n} --rules dominate");
        let ours = bench.best(&nq(&format!("{work} --threads 1 --format json")))?;
        let theirs = bench.best(&format!("{unidom} -I queen -n {n} -S {solver}"))?;
        for sets in [our_sets(&ours.out), their_sets(n, &theirs.out)] {
            ensure!(checked(n, sets)? == expected, "`{work}` has the wrong number of sets");
        }
        ratio(&work, ours.seconds, "unidom", theirs.seconds, "1");
    }
    Ok(())
}

/// On every core.
fn timed(bench: &Bench, command: &str, sizes: RangeInclusive<usize>) -> Result<()> {
    for n in sizes {
        let work = format!("{command} {n} --rules dominate");
        let run = bench.once(&nq(&format!("{work} --format json --timeout 60")))?;
        if run.code == Some(3) {
            println!("  {work}: not done in a minute");
            continue;
        }
        let sets = checked(n, our_sets(&run.out))?;
        let expected = if command == "solve" { Some(&1) } else { SMALLEST_SETS.get(n - 12) };
        ensure!(sets > 0 && expected.is_none_or(|&it| it == sets), "`{work}` gives {sets} sets");
        println!("  {work}: {sets} of {} queens, {:.2} s", FEWEST[n - 12], run.seconds);
    }
    Ok(())
}

pub(crate) fn within_seconds(bench: &Bench) -> Result<()> {
    timed(bench, "solve", 13..=34)?;
    timed(bench, "all", 16..=21)
}

pub(crate) fn within_a_minute(bench: &Bench) -> Result<()> {
    timed(bench, "solve", 35..=46)?;
    timed(bench, "all", 22..=23)
}
