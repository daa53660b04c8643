//! `count`.

use std::fs;

use anyhow::{Result, ensure};
use nq_sat_api::settings::VectorPath;

use crate::answers::{check_count, classes, solutions};
use crate::harness::{Bench, Run, nq, ratio};

fn checked(run: Run, expected: u64) -> Result<f64> {
    check_count(&run.out, expected).map(|()| run.seconds)
}

/// The peer's command has `{n}` for the size. Without a peer, only our times are printed.
pub(crate) fn against_peer(bench: &Bench) -> Result<()> {
    for n in 16..=18 {
        let peer = bench.peer("count").ok().map(|peer| peer.replace("{n}", &n.to_string()));
        let theirs = peer.map(|peer| checked(bench.best(&peer)?, solutions(n))).transpose()?;
        for path in VectorPath::available().into_iter().map(VectorPath::name) {
            let command =
                format!("NQ_SAT_VECTORS={path} {}", nq(&format!("count {n} --threads 1")));
            let (work, ours) =
                (format!("count {n}, {path}"), checked(bench.best(&command)?, solutions(n))?);
            match theirs {
                Some(theirs) => ratio(&work, ours, "peer", theirs, "1.5"),
                None => println!("  {work}: {ours:.3} s; no --peer count=COMMAND"),
            }
            checked(bench.once(&format!("{command} --fundamental"))?, classes(n))?;
        }
    }
    Ok(())
}

/// The best time of each, from rounds in which they take turns, so that drift hits all alike.
fn in_turns(bench: &Bench, commands: &[String], rounds: usize) -> Result<Vec<Run>> {
    let mut best: Vec<Run> = Vec::new();
    for (i, command) in commands.iter().enumerate().cycle().take(rounds * commands.len()) {
        let _ = fs::remove_file(bench.path("journal"));
        let run = bench.once(command)?;
        match best.get_mut(i) {
            Some(best) => best.seconds = best.seconds.min(run.seconds),
            None => best.push(run),
        }
    }
    Ok(best)
}

fn two_ways(bench: &Bench, flags: [&str; 2]) -> Result<(f64, f64)> {
    let runs = in_turns(bench, &flags.map(|flags| nq(&format!("count 18 {flags}"))), 15)?;
    runs.iter().try_for_each(|run| check_count(&run.out, solutions(18)))?;
    Ok((runs[0].seconds, runs[1].seconds))
}

pub(crate) fn threads(bench: &Bench) -> Result<()> {
    let (one, two) = two_ways(bench, ["--threads 1", "--threads 2"])?;
    ratio("count 18 on two threads", two, "on one", one, "1.8");
    Ok(())
}

pub(crate) fn shards(bench: &Bench) -> Result<()> {
    let commands: Vec<_> =
        (1..=64).map(|i| nq(&format!("count 18 --threads 1 --shard {i}/64"))).collect();
    let runs = in_turns(bench, &commands, 7)?;
    let total = runs.iter().map(|run| run.out.trim().parse::<u64>()).sum::<Result<u64, _>>()?;
    ensure!(total == solutions(18), "the shards add up to {total}");
    let seconds = runs.iter().map(|run| run.seconds);
    let (slowest, mean) = (seconds.clone().fold(0.0, f64::max), seconds.sum::<f64>() / 64.0);
    println!(
        "  64 shards of n = 18: the slowest takes {:.2} times the mean (target: 1.3)",
        slowest / mean
    );
    let (plain, recorded) = two_ways(bench, ["--threads 1", "--threads 1 --journal journal"])?;
    println!("  the journal adds {:.1}% to count 18 (target: 2)", 100.0 * (recorded / plain - 1.0));
    Ok(())
}

/// For each size, the shards that make the first one a sample of 30 pieces or more.
const SAMPLES: [(u32, u32); 10] = [
    (20, 20),
    (21, 50),
    (22, 200),
    (23, 1_500),
    (24, 3_750),
    (25, 50_000),
    (26, 150_000),
    (27, 330_000),
    (28, 660_000),
    (29, 1_300_000),
];

/// The peer is the binary of a release, whose subtotals must be ours.
pub(crate) fn against_release(bench: &Bench) -> Result<()> {
    let whole = [16, 17, 18, 19].map(|n| (n, 1));
    for (n, shards) in whole.into_iter().chain(SAMPLES).take_while(|&(n, _)| n <= 26) {
        let args = format!("count {n} --threads 1 --shard 1/{shards}");
        let commands = [format!("{} {args}", bench.peer("release")?), nq(&args)];
        let runs = in_turns(bench, &commands, if n <= 18 { 9 } else { 1 })?;
        let (theirs, ours) = (&runs[0], &runs[1]);
        ensure!(ours.code == Some(0) && ours.out == theirs.out, "`{args}` has another subtotal");
        ratio(&args, ours.seconds, "the release", theirs.seconds, "1");
    }
    Ok(())
}

/// Times one shard, which is a fair sample of the pieces, and scales it up.
pub(crate) fn hours(bench: &Bench) -> Result<()> {
    for (n, shards) in SAMPLES {
        let args = format!("count {n} --threads 1 --shard 1/{shards}");
        let start = std::time::Instant::now();
        let megabytes = bench.megabytes(&args)?;
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "  {args}: {seconds:.1} s, {megabytes:.0} MB; about {:.3} core-hours in all",
            seconds * f64::from(shards) / 3600.0
        );
    }
    Ok(())
}
