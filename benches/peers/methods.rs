//! Local search, and how far each method gets.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::harness::{Bench, nq, ratio};

/// A row of `compare`, which has verified the board.
#[derive(Deserialize)]
struct Row {
    encode_seconds: f64,
    solve_seconds: f64,
    verdict: String,
    steps: Option<f64>,
}

/// The CSV of a race, and its runs that found a solution.
fn race(bench: &Bench, args: &str) -> Result<(String, Vec<Row>)> {
    let run = bench.once(&nq(&format!("compare {args} --format csv")))?;
    ensure!(run.code == Some(0), "`compare {args}` failed");
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    let mut rows = reader.deserialize().collect::<csv::Result<Vec<Row>>>()?;
    rows.retain(|row| row.verdict == "sat");
    Ok((run.out, rows))
}

fn seconds(row: &Row) -> f64 {
    row.encode_seconds + row.solve_seconds
}

pub(crate) fn local_search(bench: &Bench) -> Result<()> {
    let mean = |rows: &[Row], of: fn(&Row) -> f64| rows.iter().map(of).sum::<f64>() / 20.0;
    let million = |engine| race(bench, &format!("1000000 --engine {engine} --repeat 20"));
    let ((_, repaired), (_, hybrid)) = (million("min-conflicts")?, million("hybrid")?);
    let repairs = mean(&repaired, |row| row.steps.unwrap_or(f64::NAN));
    let work = format!("min-conflicts, n = 1,000,000, {repairs:.0} repairs (published: about 50)");
    ratio(&work, mean(&repaired, seconds), "hybrid", mean(&hybrid, seconds), "0.33");
    for n in [100, 1_000] {
        for engine in ["hill-climb", "min-conflicts", "anneal", "tabu", "genetic", "memetic"] {
            let (_, rows) =
                race(bench, &format!("{n} --engine {engine} --repeat 20 --timeout 10"))?;
            let slowest = rows.iter().map(seconds).fold(0.0, f64::max);
            println!("  {engine}, n = {n}: {} of 20, the slowest in {slowest:.4} s", rows.len());
        }
    }
    Ok(())
}

/// Each method goes on to larger boards until it solves none in a second. The plot is the manual's.
pub(crate) fn reach(bench: &Bench) -> Result<()> {
    let mut all = String::new();
    for (engine, most) in [
        ("backtrack", 100),
        ("cdcl", 100),
        ("sat --amo product", 1_000),
        ("hill-climb", 3_000),
        ("genetic", 10_000),
        ("tabu", 1_000_000),
        ("anneal", 1_000_000),
        ("memetic", 100_000),
        ("min-conflicts", 10_000_000),
    ] {
        let sizes = (1..8).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)));
        print!("  {engine}:");
        for n in sizes.take_while(|&n| n <= most) {
            let (csv, rows) =
                race(bench, &format!("{n} --engine {engine} --repeat 5 --timeout 1"))?;
            print!(" {} at {n},", rows.len());
            all += &csv;
            if rows.is_empty() {
                break;
            }
        }
        println!(" of 5 each");
    }
    std::fs::write(bench.path("reach.csv"), all)?;
    let plot = concat!(env!("CARGO_TARGET_TMPDIR"), "/methods.svg");
    std::fs::write(plot, bench.once(&nq("compare --from-csv reach.csv --plot time"))?.out)?;
    println!("  the plot is {plot}");
    Ok(())
}
