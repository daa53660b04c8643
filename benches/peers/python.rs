//! The Python package.

use anyhow::{Context, Result, ensure};

use crate::answers::{check_listing, numbers, solutions};
use crate::harness::{Bench, beside, nq, ratio};

/// The best of so many times that in_python.py tells, and the lists that it made.
fn timed(bench: &Bench, job: &str, n: usize, runs: usize) -> Result<(f64, String)> {
    let mut best = (f64::INFINITY, String::new());
    for _ in 0..runs {
        let out = bench.once(&format!("python3 {} {job} {n}", beside("in_python.py")))?.out;
        let (seconds, lists) = out.split_once('\n').with_context(|| format!("{job} failed"))?;
        best = (best.0.min(seconds.parse()?), lists.into());
    }
    Ok(best)
}

pub(crate) fn against_peers(bench: &Bench) -> Result<()> {
    let needs = "the Python packages nq-sat, python-sat and ortools";
    bench.require("python3 -c 'import nq_sat, pysat, ortools'", needs)?;
    let (theirs, ours) = (timed(bench, "pysat", 200, 5)?, timed(bench, "lists", 200, 5)?);
    // The helpers are numbered in another order, so the sizes and the meaning are compared.
    let size = |lists: &str| (lists.lines().count(), numbers(lists).count());
    ensure!(size(&ours.1) == size(&theirs.1), "the formulas differ in size");
    for job in ["pysat", "lists"] {
        let cnf = timed(bench, job, 8, 1)?.1.replace(['[', ','], "").replace(']', " 0");
        std::fs::write(bench.path("q.cnf"), cnf)?;
        ensure!(bench.once(&nq("audit q.cnf -n 8"))?.code == Some(0), "{job} is wrong");
    }
    ratio("encode n = 200 into lists", ours.0, "PySAT", theirs.0, "3");
    let (theirs, ours) = (timed(bench, "cp-sat", 12, 1)?, timed(bench, "boards", 12, 5)?);
    [&theirs.1, &ours.1].iter().try_for_each(|it| check_listing(12, it, solutions(12)))?;
    ratio("iterate n = 12", ours.0, "CP-SAT", theirs.0, "50");
    Ok(())
}
