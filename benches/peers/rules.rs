//! The rule sets beyond the classic one.

use std::fs;

use anyhow::{Result, ensure};

use crate::answers::check_count;
use crate::harness::{Bench, data, nq, ratio};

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

/// Easy requests on which a search alone would stall. They may use both cores.
pub(crate) fn cliffs(bench: &Bench) -> Result<()> {
    std::fs::copy(data("regions/crowded.txt")?, bench.path("crowded.txt"))?;
    for (args, code) in [
        ("solve crowded.txt --rules regions", 1),
        ("explain crowded.txt --rules regions", 1),
        ("count 3x1000 --threads 1", 0),
        ("count 3x1000 --threads 2", 0),
        ("explain 97 --rules torus", 0),
        ("all 97 --rules torus --limit 2", 0),
        ("count 8 --rules dominate --queens 58 --fundamental", 0),
        ("count 7 --rules dominate --queens 9 --fundamental", 0),
        ("count 1000 --queens 2 --fundamental", 0),
        ("count 12 --rules dominate --queens 115", 0),
        ("solve 1000 --rules superqueens", 0),
    ] {
        let run = bench.best(&nq(args))?;
        ensure!(run.code == Some(code), "`{args}` failed");
        println!("  {args}: {:.3} s (target: 2)", run.seconds);
    }
    Ok(())
}
