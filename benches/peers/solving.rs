//! `solve`.

use std::fs;

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::answers::{check_atoms, check_board, numbers};
use crate::harness::{Bench, beside, data, nq, ratio};

fn clingo(bench: &Bench, n: usize) -> Result<f64> {
    let run = bench.best(&format!(
        "clingo --config=jumpy --trans-ext=dynamic -c n={n} {}",
        beside("queens.lp")
    ))?;
    check_atoms(n, &run.out)?;
    Ok(run.seconds)
}

pub(crate) fn empty_boards(bench: &Bench) -> Result<()> {
    let (mut ours, mut theirs) = (0.0, 0.0);
    for n in [300, 400, 500] {
        theirs += clingo(bench, n)?;
        let run = bench.best(&nq(&format!("solve {n} --engine sat --threads 1")))?;
        check_board(n, &numbers(&run.out).collect::<Vec<_>>())?;
        ours += run.seconds;
    }
    ratio("solve 300, 400, 500 --engine sat", ours, "clingo", theirs, "3");
    Ok(())
}

/// A list in which a tenth of the rows have a random queen that no other attacks.
fn random_givens(n: usize) -> Vec<usize> {
    let mut random = Pcg64Mcg::new(1);
    let mut rows: Vec<_> = (0..n).collect();
    let (mut columns, mut held) = (vec![0; n], vec![[false; 3]; 2 * n + 1]);
    for &row in rows.partial_shuffle(&mut random, n / 10).0.iter() {
        while columns[row] == 0 {
            let col = random.random_range(1..=n);
            let lines = [col, row + col, n + row - col].into_iter().enumerate();
            if lines.clone().all(|(kind, line)| !held[line][kind]) {
                lines.for_each(|(kind, line)| held[line][kind] = true);
                columns[row] = col;
            }
        }
    }
    columns
}

fn huge_board(bench: &Bench, n: usize) -> Result<f64> {
    let givens = random_givens(n);
    fs::write(bench.path("huge"), format!("{givens:?}"))?;
    let run = bench.best(&nq("solve huge --threads 1"))?;
    let columns: Vec<_> = numbers(&run.out).collect();
    check_board(n, &columns)?;
    ensure!(
        givens.iter().zip(&columns).all(|(&given, &col)| given == 0 || given == col),
        "a given is lost"
    );
    Ok(run.seconds)
}

pub(crate) fn huge_boards(bench: &Bench) -> Result<()> {
    let (million, ten_million) = (huge_board(bench, 1_000_000)?, huge_board(bench, 10_000_000)?);
    let megabytes = bench.megabytes("solve huge --threads 1")?;
    println!(
        "  n = 10,000,000: {ten_million:.3} s, {:.1} times n = 1,000,000 (target: 20), {megabytes:.0} MB (target: 400)",
        ten_million / million
    );
    let empty = bench.once(&nq("solve 100000000 -o /dev/null"))?;
    ensure!(empty.code == Some(0), "the largest empty board is not solved");
    println!("  the empty n = 100,000,000: {:.3} s", empty.seconds);
    ratio(
        "n = 1,000,000, a tenth given",
        million,
        "clingo, empty n = 200",
        clingo(bench, 200)?,
        "1",
    );
    Ok(())
}

/// Times both on the published instances whose names start alike. `peer` gets an instance's text
/// and its arguments for nq-sat, and returns its time and whether it found a solution.
fn published(
    bench: &Bench,
    folder: &str,
    start: &str,
    peer: impl Fn(&str, &str) -> Result<(f64, Option<bool>)>,
) -> Result<(f64, f64)> {
    let table = fs::read_to_string(data(folder)?.join("expected.tsv"))?;
    let (mut ours, mut theirs) = (0.0, 0.0);
    for row in table.lines().filter(|row| row.starts_with(start)) {
        let row: Vec<_> = row.split('\t').collect();
        let text = fs::read_to_string(data(folder)?.join(row[0]))?;
        fs::write(bench.path("instance"), &text)?;
        let args = if let [_, m, _] = row[..] {
            format!("instance --diagonals {m}")
        } else {
            "instance".into()
        };
        let is_sat = row.last() == Some(&"sat");
        let run = bench.once(&nq(&format!("solve {args} --threads 1 --format list")))?;
        let (seconds, verdict) = peer(&text, &args)?;
        ensure!(run.code == Some((!is_sat).into()), "nq-sat is wrong on {}", row[0]);
        ensure!(verdict == Some(is_sat), "the peer is wrong on {}", row[0]);
        ours += run.seconds;
        theirs += seconds;
    }
    ensure!(ours > 0.0, "no instance starts with {start}");
    Ok((ours, theirs))
}

/// The peer gets M as its argument, and the numbers of the file on standard input.
pub(crate) fn diagonals(bench: &Bench) -> Result<()> {
    let peer = bench.peer("diagonals")?;
    let (ours, theirs) = published(bench, "diagonals", "diag-21", |text, args| {
        fs::write(
            bench.path("numbers"),
            numbers(text).map(|number| format!("{number} ")).collect::<String>(),
        )?;
        let run = bench.once(&format!("{peer} {} < numbers", numbers(args).last().unwrap_or(0)))?;
        let verdicts = [("Solution Found", true), ("No solution", false)];
        Ok((
            run.seconds,
            verdicts.into_iter().find(|(text, _)| run.out.contains(text)).map(|verdict| verdict.1),
        ))
    })?;
    ratio("excluded diagonals, n = 21", ours, peer, theirs, "30");
    Ok(())
}

pub(crate) fn blocked(bench: &Bench) -> Result<()> {
    let (ours, theirs) = published(bench, "blocked", "blockedqueens.56", |_, args| {
        bench.once(&nq(&format!("encode {args} --amo pairwise -o q.cnf")))?;
        let run = bench.once("cadical -q q.cnf")?;
        Ok((run.seconds, run.code.filter(|code| [10, 20].contains(code)).map(|code| code == 10)))
    })?;
    ratio("blocked boards, n = 56", ours, "cadical", theirs, "15");
    Ok(())
}

/// Nothing is published for these, so only the solutions can be checked.
pub(crate) fn open_instances(bench: &Bench) -> Result<()> {
    for (n, diagonals) in [(24, 23), (27, 26), (30, 30)] {
        print!("  n = {n}:");
        let mut decided = 0;
        for seed in 1..=10 {
            fs::copy(
                data(&format!("diagonals-open/diag-{n}-4-{seed}.param"))?,
                bench.path(&format!("{n}-{seed}")),
            )?;
            let run = bench.once(&nq(&format!(
                "solve {n}-{seed} --diagonals {diagonals} --threads 1 --timeout 60 --format list"
            )))?;
            let verdict = match run.code {
                Some(0) => {
                    check_board(n, &numbers(&run.out).collect::<Vec<_>>()).map(|()| "sat")?
                }
                Some(1) => "unsat",
                Some(3) => "unknown",
                code => anyhow::bail!("exit {code:?}"),
            };
            decided += u32::from(verdict != "unknown");
            print!(" {verdict} {:.2} s,", run.seconds);
        }
        println!(" {decided} of 10 decided");
    }
    Ok(())
}

/// What a proof costs on the unsolvable boards of n = 18, and on the first three of n = 21.
pub(crate) fn proofs(bench: &Bench) -> Result<()> {
    let table = fs::read_to_string(data("diagonals")?.join("expected.tsv"))?;
    for (start, most) in [("diag-18", usize::MAX), ("diag-21", 3)] {
        let rows = table.lines().filter(|row| row.starts_with(start) && row.ends_with("unsat"));
        let rows: Vec<Vec<_>> = rows.take(most).map(|row| row.split('\t').collect()).collect();
        for format in ["", "drat", "lrat"] {
            let (mut seconds, mut bytes) = (0.0, 0);
            for row in &rows {
                fs::copy(data("diagonals")?.join(row[0]), bench.path("instance"))?;
                let mut args = format!("solve instance --diagonals {} --threads 1", row[1]);
                if !format.is_empty() {
                    args += &format!(" --proof p --proof-format {format}");
                }
                let run = bench.once(&nq(&args))?;
                ensure!(run.code == Some(1), "nq-sat is wrong on {}", row[0]);
                seconds += run.seconds;
                if !format.is_empty() {
                    bytes += fs::metadata(bench.path("p").join(format!("proof.{format}")))?.len();
                    fs::remove_dir_all(bench.path("p"))?;
                }
            }
            let boards = rows.len() as f64;
            let (seconds, megabytes) = (seconds / boards, bytes as f64 / boards / 1e6);
            println!(
                "  {start}, mean of {boards}, proof {format:4}: {seconds:.3} s, {megabytes:.1} MB"
            );
        }
    }
    Ok(())
}
