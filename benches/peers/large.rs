//! Time and memory at the usual size of a job, and at ten times that.

use anyhow::{Result, ensure};

use crate::harness::{Bench, nq};

/// `{}` takes the usual size and then ten times that. A command before `;` makes the file `in`.
const JOBS: &[(&str, u64)] = &[
    ("solve {} --rules superqueens", 10),
    ("solve {} --pawn 4,4", 8),
    ("encode {} --rules dominate --queens 5", 8),
    ("encode {} --format opb", 50),
    ("encode {} --format smt2", 50),
    ("solve {} --engine hill-climb", 100),
    ("solve {} --engine min-conflicts", 100_000),
    ("solve {} --engine anneal", 1_000),
    ("solve {} --engine tabu", 1_000),
    ("solve {} --engine genetic", 100),
    ("solve {} --engine memetic", 1_000),
    ("trace {} --engine backtrack", 8),
    ("trace {} --engine dpll", 8),
    ("trace {} --engine cdcl --format html", 8),
    ("trace 30 --engine forward --format html --limit {}", 100_000),
    ("generate 9 --rules regions --difficulty hard --seed 1 --count {}", 12),
    ("generate 9 --rules regions --seed 1 --count {} -o in; draw in --format html", 100),
    ("generate {} --seed 1 -o in; hint in --all", 8),
    ("encode {} -o in; audit in", 8),
    ("encode {} -o in; solve in", 8),
    ("all 13 --format list --limit {} -o in; check in", 7_000),
    ("generate 14 --kind diagonals --verdict unsat --seed 1 --into family --count {}", 100),
    ("count 1..{} --queens 2", 10),
    ("count {} --queens 2 --per-square --format svg", 100),
    ("count {} --queens 3 --shard 1/100 --journal journal-{}", 20),
    ("solve {} --rules independent --queens {}", 10),
    ("compare 8 --engine search --format csv --repeat {} -o in; compare --from-csv in", 10_000),
];

const LARGEST_FOR_HINTS: u64 = 32;

pub(crate) fn tenfold(bench: &Bench) -> Result<()> {
    for &(job, usual) in JOBS {
        print!("  {job}:");
        let most = if job.contains("hint") { LARGEST_FOR_HINTS } else { u64::MAX };
        for size in [usual, most.min(10 * usual)] {
            let job = job.replace("{}", &size.to_string());
            let (before, job) = job.split_once("; ").unwrap_or(("--version", &job));
            ensure!(bench.once(&nq(before))?.code == Some(0), "`{before}` failed");
            let (run, megabytes) = bench.with_memory(job)?;
            // A trace ends at its limit of steps.
            let is_done = run.code == Some(0) || (run.code == Some(3) && job.starts_with("trace"));
            ensure!(is_done && !run.out.is_empty(), "`{job}` failed");
            print!(" {size}: {:.3} s, {megabytes:.0} MB;", run.seconds);
        }
        println!();
    }
    Ok(())
}
