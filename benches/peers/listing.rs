//! `all`.

use anyhow::Result;

use crate::answers::{check_count, check_listing, solutions};
use crate::harness::{Bench, nq, ratio};

fn ours(bench: &Bench, n: usize, engine: &str) -> Result<f64> {
    let run = bench.best(&nq(&format!("all {n} --engine {engine} --threads 1 --format list")))?;
    check_listing(n, &run.out, solutions(n))?;
    Ok(run.seconds)
}

/// `summary` marks the peer's line that has the count.
fn theirs(bench: &Bench, n: usize, peer: &str, summary: &str) -> Result<f64> {
    let run = bench.best(&format!("{peer} q.cnf"))?;
    check_count(
        run.out.lines().find(|line| line.contains(summary)).unwrap_or_default(),
        solutions(n),
    )?;
    Ok(run.seconds)
}

fn against(bench: &Bench, n: usize, peer: &str, summary: &str, target: &str) -> Result<()> {
    bench.once(&nq(&format!("encode {n} --amo pairwise -o q.cnf")))?;
    let seconds = theirs(bench, n, peer, summary)?;
    ratio(&format!("all {n} --engine sat"), ours(bench, n, "sat")?, peer, seconds, target);
    Ok(())
}

pub(crate) fn against_picosat(bench: &Bench) -> Result<()> {
    against(bench, 12, "picosat --all", "s SOLUTIONS", "30")
}

pub(crate) fn against_clasp(bench: &Bench) -> Result<()> {
    against(bench, 13, "clasp -n 0 -q", "c Models", "5")
}

/// Without its header the formula is like anyone's, so nq-sat can use no symmetry.
fn write_bare(bench: &Bench, encode: &str) -> Result<()> {
    let formula = bench.once(&nq(encode))?.out;
    let bare = formula.lines().filter(|line| !line.starts_with('c'));
    Ok(std::fs::write(
        bench.path("q.cnf"),
        String::from_iter(bare.map(|line| format!("{line}\n"))),
    )?)
}

pub(crate) fn from_a_file(bench: &Bench) -> Result<()> {
    write_bare(bench, "encode 12 --amo pairwise")?;
    let ours = bench.best(&nq("all q.cnf --threads 1 --format list"))?;
    check_listing(12, &ours.out, solutions(12))?;
    for (peer, summary, target) in
        [("clasp -n 0 -q", "c Models", "1"), ("picosat --all", "s SOLUTIONS", "30")]
    {
        let seconds = theirs(bench, 12, peer, summary)?;
        ratio("all q12.cnf", ours.seconds, peer, seconds, target);
    }
    Ok(())
}

pub(crate) fn checking(bench: &Bench) -> Result<()> {
    bench.once(&nq("all 14 --engine search --format list -o boards"))?;
    let run = bench.best(&nq("check boards --all --threads 1"))?;
    check_count(&run.out, solutions(14))?;
    println!("  check --all, n = 14: {:.3} s (target: 5)", run.seconds);
    Ok(())
}

pub(crate) fn against_taw(bench: &Bench) -> Result<()> {
    let (peer, summary) = (bench.peer("taw")?, "number_of_solutions");
    against(bench, 13, peer, summary, "1")?;
    // The peer counts models, and under `ladder` a board has just one.
    for (amo, target) in [("pairwise", "2"), ("ladder", "1")] {
        write_bare(bench, &format!("encode 13 --amo {amo}"))?;
        let ours = bench.best(&nq("count q.cnf -n 13 --threads 1"))?;
        check_count(&ours.out, solutions(13))?;
        ratio(
            &format!("count q13.cnf, {amo}"),
            ours.seconds,
            peer,
            theirs(bench, 13, peer, summary)?,
            target,
        );
    }
    Ok(())
}

pub(crate) fn alone(bench: &Bench) -> Result<()> {
    let first = bench.best(&nq("all 100 --limit 3"))?;
    check_listing(100, &first.out, 3)?;
    println!("  all 100 --limit 3: {:.3} s", first.seconds);
    let seconds = ours(bench, 15, "search")?;
    let megabytes = std::fs::metadata(bench.path("out"))?.len() as f64 / 1e6;
    println!("  all 15 --engine search: {seconds:.3} s, {:.0} MB/s", megabytes / seconds);
    println!("  all 14: {:.1} MB (target: 50)", bench.megabytes("all 14 --threads 1")?);
    Ok(())
}
