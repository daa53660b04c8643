//! `hint`, and `generate` with regions.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::harness::{Bench, data, nq};

/// The grade of a puzzle, and the time to find it.
fn grade(bench: &Bench, args: &str) -> Result<(String, f64)> {
    let run = bench.once(&nq(&format!("hint {args} --all --format json --threads 1")))?;
    let grade = run.out.rsplit('"').nth(1).filter(|_| run.code == Some(0));
    Ok((grade.with_context(|| format!("`hint {args}` gave no grade"))?.into(), run.seconds))
}

pub(crate) fn hints(bench: &Bench) -> Result<()> {
    let mut by_stars = BTreeMap::<String, (BTreeMap<String, u32>, f64)>::new();
    for file in ["regions/queens.tsv", "regions/stars.tsv"] {
        for line in fs::read_to_string(data(file)?)?.lines().skip(1) {
            let [_, _, stars, "1", map] = line.split('\t').collect::<Vec<_>>()[..] else {
                continue;
            };
            fs::write(bench.path("map"), map.replace('/', "\n"))?;
            let (grade, seconds) = grade(bench, &format!("map --rules regions --stars {stars}"))?;
            let (grades, slowest) = by_stars.entry(stars.into()).or_default();
            *grades.entry(grade).or_default() += 1;
            *slowest = slowest.max(seconds);
        }
    }
    for (stars, (grades, slowest)) in by_stars {
        println!("  stars {stars}: {grades:?}, the slowest in {slowest:.3} s");
    }
    Ok(())
}

pub(crate) fn generate(bench: &Bench) -> Result<()> {
    for (n, stars, seeds) in [(7, 1, 50), (9, 1, 50), (11, 1, 50), (15, 1, 10), (10, 2, 50)] {
        print!("  n = {n}, stars {stars}, the median and the slowest of {seeds} seeds:");
        for wanted in ["easy", "medium", "hard"] {
            let mut times = Vec::new();
            for seed in 1..=seeds {
                let args = format!("{n} --stars {stars} --difficulty {wanted} --seed {seed}");
                times
                    .push(bench.once(&nq(&format!("generate {args} --threads 1 -o map")))?.seconds);
                ensure!(grade(bench, "map")?.0 == wanted, "`generate {args}` has another grade");
            }
            times.sort_by(f64::total_cmp);
            print!(" {wanted} {:.3} s, {:.3} s;", times[seeds / 2], times[seeds - 1]);
        }
        println!();
    }
    Ok(())
}
