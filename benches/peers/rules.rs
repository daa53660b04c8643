//! The rule sets beyond the classic one.

use std::fs;

use anyhow::{Result, ensure};

use crate::answers::check_count;
use crate::harness::{Bench, data, nq, ratio};

/// OEIS A075458, from n = 13.
const DOMINATION_NUMBERS: [usize; 8] = [7, 8, 9, 9, 9, 9, 10, 11];

pub(crate) fn against_clasp(bench: &Bench) -> Result<()> {
    // OEIS A051223 and A051906.
    for (puzzle, expected) in [("15 --rules superqueens", 32_516), ("13 --rules torus", 4_524)] {
        bench.once(&nq(&format!("encode {puzzle} --amo pairwise -o q.cnf")))?;
        let theirs = bench.best("clasp -n 0 -q q.cnf")?;
        check_count(
            theirs.out.lines().find(|line| line.contains("c Models")).unwrap_or_default(),
            expected,
        )?;
        let ours = bench.best(&nq(&format!("count {puzzle} --threads 1")))?;
        check_count(&ours.out, expected)?;
        ratio(&format!("count {puzzle}"), ours.seconds, "clasp -n 0", theirs.seconds, "20");
    }
    Ok(())
}

/// The slowest public puzzle of each kind.
pub(crate) fn regions(bench: &Bench) -> Result<()> {
    let mut slowest = std::collections::BTreeMap::new();
    for name in ["regions/queens.tsv", "regions/stars.tsv"] {
        let table = fs::read_to_string(data(name)?)?;
        for row in table.lines().filter(|row| !row.starts_with('#')).skip(1) {
            let [_, _, stars, solutions, map] = row.split('\t').collect::<Vec<_>>()[..] else {
                anyhow::bail!("{name} has a row without five columns");
            };
            fs::write(bench.path("map"), map)?;
            let run = bench.once(&nq(&format!("count map --stars {stars} --threads 1")))?;
            check_count(&run.out, solutions.parse()?)?;
            let (puzzles, seconds) =
                slowest.entry((stars.to_string(), solutions != "1")).or_insert((0, 0.0));
            (*puzzles, *seconds) = (*puzzles + 1, run.seconds.max(*seconds));
        }
    }
    for ((stars, has_several), (puzzles, seconds)) in slowest {
        let (kind, target) = if has_several {
            ("several solutions", 60.0)
        } else {
            ("unique", if stars == "1" { 0.1 } else { 60.0 })
        };
        println!(
            "  --stars {stars}, {kind}: the slowest of {puzzles} takes {seconds:.3} s (target: {target})"
        );
    }
    Ok(())
}

fn fewest(bench: &Bench, sizes: std::ops::RangeInclusive<usize>) -> Result<()> {
    for n in sizes {
        let run =
            bench.once(&nq(&format!("solve {n} --rules dominate --threads 1 --timeout 600")))?;
        if run.code == Some(3) {
            println!("  solve {n} --rules dominate: not done in ten minutes");
            continue;
        }
        let rows = (0..).zip(run.out.lines());
        let queens: Vec<(i64, i64)> = rows
            .flat_map(|(row, line)| {
                (0..)
                    .zip(line.split(' '))
                    .filter(|(_, mark)| *mark == "Q")
                    .map(move |(col, _)| (row, col))
            })
            .collect();
        let is_dominated = |(row, col): (i64, i64)| {
            queens.iter().any(|&(r, c)| r == row || c == col || (r - row).abs() == (c - col).abs())
        };
        let side = n as i64;
        ensure!(
            (0..side * side).all(|i| is_dominated((i / side, i % side))),
            "a square is not dominated"
        );
        ensure!(queens.len() == DOMINATION_NUMBERS[n - 13], "{} queens at n = {n}", queens.len());
        println!("  solve {n} --rules dominate: {} queens, {:.2} s", queens.len(), run.seconds);
    }
    Ok(())
}

pub(crate) fn domination(bench: &Bench) -> Result<()> {
    fewest(bench, 13..=16)
}

pub(crate) fn domination_further(bench: &Bench) -> Result<()> {
    fewest(bench, 17..=20)
}

/// What other methods would take minutes or years for. The product verifies the boards.
pub(crate) fn shortcuts(bench: &Bench) -> Result<()> {
    // OEIS A051906, A036464 and A000170, and 4 empty squares of 64.
    for (args, count) in [
        ("count 19 --rules torus", Some(820_496)),
        ("count 65 --queens 2", Some(8_473_920)),
        ("count 16 --per-square --format json", Some(14_772_512)),
        ("count 8 --rules dominate --queens 60", Some(635_376)),
        ("solve 101 --rules torus --block 1,1", None),
        ("solve 60 --rules independent --queens 50", None),
        ("solve 64 --rules dominate --queens 45", None),
    ] {
        let run = bench.best(&nq(&format!("{args} --threads 1")))?;
        ensure!(run.code == Some(0), "`{args}` failed");
        count.map(|count| check_count(&run.out, count)).transpose()?;
        println!("  {args}: {:.3} s", run.seconds);
    }
    Ok(())
}
