//! Time and memory at the usual size of a job, and at ten times that.

use anyhow::{Result, ensure};

use crate::harness::{Bench, in_repository, nq};

/// `{}` takes the usual size and then ten times that. A command before `;` makes the file `in`: one of
/// nq-sat, or an encoder in `examples`. `NQ` is the command of nq-sat.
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
    ("order_encoding.py {}; audit in --timeout 60", 8),
    ("order_encoding.py {}; solve in --timeout 60", 8),
    ("log_encoding.py {}; solve in --timeout 60", 8),
    ("audit --encoder \"NQ encode\" -n 4..{} --into reports-{}", 8),
    ("compare {} --amo product --encoder \"x=NQ encode\"", 20),
    ("solve {} --rules superqueens --format list", 100),
    ("count {} --queens 2 --fundamental", 100),
    ("count 1..{} --queens 2", 10),
    ("count {} --queens 2 --per-square --format svg", 100),
    ("count {} --queens 3 --shard 1/100 --journal journal-{}", 20),
    ("solve {} --rules independent --queens {}", 10),
    ("compare 8 --engine search --format csv --repeat {} -o in; compare --from-csv in", 10_000),
];

/// Where ten times the usual size is not possible.
fn largest(job: &str) -> u64 {
    if job.contains("hint") {
        32
    } else if job.contains("log_encoding") {
        // That encoder is right only at powers of two.
        64
    } else {
        u64::MAX
    }
}

fn prepare(bench: &Bench, command: &str) -> Result<()> {
    let is_encoder = command.contains(".py ");
    let line = if is_encoder {
        format!("python3 {}{command}", in_repository("examples/"))
    } else {
        nq(command)
    };
    let run = bench.once(&line)?;
    ensure!(run.code == Some(0), "`{command}` failed");
    if is_encoder {
        std::fs::write(bench.path("in"), run.out)?;
    }
    Ok(())
}

pub(crate) fn tenfold(bench: &Bench) -> Result<()> {
    for &(job, usual) in JOBS {
        print!("  {job}:");

        for size in [usual, largest(job).min(10 * usual)] {
            let job = job.replace("{}", &size.to_string()).replace("NQ ", &nq(""));
            let (before, job) = job.split_once("; ").unwrap_or(("--version", &job));
            prepare(bench, before)?;
            let (run, megabytes) = bench.with_memory(job)?;
            // A trace ends at its limit of steps. Only a job that runs out of time may print nothing.
            let is_unknown = run.code == Some(3);
            let is_done = run.code == Some(0) || (is_unknown && job.starts_with("trace"));
            let may_be_late = is_unknown && job.contains("--timeout");
            ensure!((is_done && !run.out.is_empty()) || may_be_late, "`{job}` failed");
            let remark = if is_unknown { " (exit 3)" } else { "" };
            print!(" {size}: {:.3} s, {megabytes:.0} MB{remark};", run.seconds);
        }
        println!();
    }
    Ok(())
}
