//! `encode`, `explain`, `generate`, `audit`, and the measurements behind `auto`.

use anyhow::{Result, ensure};
use nq_sat_board::{Puzzle, Reduction, Square};
use nq_sat_encode::Amo;
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::answers::{check_board, numbers};
use crate::harness::{Bench, beside, in_repository, nq, ratio};

pub(crate) fn encode(bench: &Bench) -> Result<()> {
    println!("  encode 2000: {:.1} MB (target: 32)", bench.megabytes("encode 2000 -o /dev/null")?);
    bench.require("python3 -c 'import pysat'", "the Python package python-sat")?;
    let peer = |n| format!("python3 {} {n}", beside("pysat_encode.py"));
    let (theirs, ours) = (bench.best(&peer(500))?, bench.best(&nq("encode 500 --amo sequential"))?);
    // The helpers are numbered in another order, so the sizes and the meaning are compared.
    let size = |cnf: &str| {
        (
            cnf.lines().find(|line| line.starts_with('p')).map(String::from),
            cnf.lines().filter(|line| !line.starts_with('c')).count(),
        )
    };
    ensure!(size(&ours.out) == size(&theirs.out), "the formulas differ in size");
    for small in [peer(8), nq("encode 8 --amo sequential")] {
        std::fs::write(bench.path("q.cnf"), bench.once(&small)?.out)?;
        ensure!(
            bench.once(&nq("audit q.cnf -n 8"))?.code == Some(0),
            "`{small}` writes a wrong formula"
        );
    }
    ratio("encode 500 --amo sequential", ours.seconds, "PySAT", theirs.seconds, "40");
    Ok(())
}

/// The arguments of a board with so many random queens, none attacking another.
fn random_puzzle(n: u32, givens: usize, seed: u128) -> Result<String> {
    let (empty, mut random) = (Puzzle::empty(n)?, Pcg64Mcg::new(2 * seed + 1));
    let mut board = Reduction::new(empty.classic().unwrap());
    let squares =
        (0..1_000_000).map(|_| Square::new(random.random_range(0..n), random.random_range(0..n)));
    let queens = squares.filter(|&square| board.place(square)).take(givens);
    Ok(queens.fold(n.to_string(), |args, queen| format!("{args} --fix {queen}")))
}

pub(crate) fn explain_and_generate(bench: &Bench) -> Result<()> {
    let (mut explaining, mut generating) = (0.0f64, 0.0f64);
    for seed in 0..20 {
        let puzzle = random_puzzle(30, 20, seed)?;
        let run = bench.once(&nq(&format!("explain {puzzle} --threads 1")))?;
        ensure!(
            run.code == bench.once(&nq(&format!("solve {puzzle} --engine sat")))?.code,
            "explain and solve disagree"
        );
        explaining = explaining.max(run.seconds);
        generating = generating.max(
            bench.once(&nq(&format!("generate 20 --seed {seed} --threads 1 -o made")))?.seconds,
        );
        ensure!(
            bench.once(&nq("count made --engine sat"))?.out == "1\n",
            "the puzzle is not unique"
        );
    }
    println!("  explain, 30x30 with 20 givens, the slowest of 20: {explaining:.3} s (target: 1)");
    println!("  generate 20, the slowest of 20: {generating:.3} s (target: 10)");
    Ok(())
}

pub(crate) fn audit(bench: &Bench) -> Result<()> {
    for amo in Amo::ALL {
        bench.once(&nq(&format!("encode 200 --amo {amo} -o large.cnf")))?;
        let run = bench.best(&nq("audit large.cnf -n 200 --threads 1"))?;
        ensure!(run.code == Some(0), "the formula under {amo} did not pass");
        println!("  n = 200 under {amo}: {:.2} s (target: 20)", run.seconds);
    }
    let fixtures = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/homework"))?;
    let mut formulas = fixtures.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
    formulas.retain(|path| path.extension().is_some_and(|extension| extension == "cnf"));
    formulas.sort();
    let class =
        shell_words::join(formulas.iter().cycle().take(30).map(|path| path.to_string_lossy()));
    let run = bench.best(&nq(&format!("audit {class} -n 8 --threads 1")))?;
    ensure!(run.code == Some(1) && run.out.lines().count() == 30, "the class has no grades");
    println!("  thirty homeworks of 8x8: {:.3} s (target: 2)", run.seconds);
    layouts(bench)
}

fn layouts(bench: &Bench) -> Result<()> {
    let mut files = Vec::from(
        ["sympy-8", "cpmpy-sums-8", "z3-pbeq-8"]
            .map(|name| (name, in_repository(&format!("fixtures/tools/{name}.cnf")))),
    );
    for name in ["log", "order"] {
        let encoder = format!("python3 {}", in_repository(&format!("examples/{name}_encoding.py")));
        std::fs::write(bench.path(name), bench.once(&format!("{encoder} 8"))?.out)?;
        files.push((name, name.into()));
        let run = bench.best(&nq(&format!(
            "audit --encoder {} -n 4..12 --threads 1",
            shell_words::quote(&encoder)
        )))?;
        // The log encoding of the manual is right only where n is a power of two.
        ensure!(
            run.out.matches(" right ").count() == if name == "log" { 2 } else { 9 },
            "the {name} encoder has the wrong grades"
        );
        println!("  the {name} encoder at n = 4 to 12: {:.2} s (target: 10)", run.seconds);
    }
    for (name, file) in files {
        let run = bench.best(&nq(&format!("audit {file} --threads 1")))?;
        ensure!(run.code == Some(0), "{name} did not pass");
        println!("  {name}, n = 8: {:.3} s (target: 1)", run.seconds);
    }
    Ok(())
}

pub(crate) fn encodings(bench: &Bench) -> Result<()> {
    for amo in Amo::ALL {
        print!("  {amo:<10}");
        for n in [31, 50, 100, 200, 400] {
            let run = bench.best(&nq(&format!("solve {n} --amo {amo} --format list")))?;
            check_board(n, &numbers(&run.out).collect::<Vec<_>>())?;
            print!("  n = {n}: {:.3} s", run.seconds);
        }
        println!();
    }
    Ok(())
}

/// The total time of five puzzles of each kind, on each engine that takes them.
pub(crate) fn engines(bench: &Bench) -> Result<()> {
    let givens = [
        (8, 0),
        (64, 0),
        (12, 2),
        (30, 10),
        (64, 10),
        (64, 40),
        (100, 0),
        (200, 0),
        (300, 0),
        (1_000, 100),
    ];
    for (n, givens) in givens {
        let puzzles =
            (0..5).map(|seed| random_puzzle(n, givens, seed)).collect::<Result<Vec<_>>>()?;
        race(bench, &format!("n = {n}, {givens} givens"), &puzzles)?;
    }
    for n in [10, 14, 18] {
        let made = |seed| {
            bench
                .once(&nq(&format!("generate {n} --kind diagonals --seed {seed} -o made{seed}")))
                .map(|_| format!("made{seed}"))
        };
        race(
            bench,
            &format!("n = {n}, excluded diagonals"),
            &(0..5).map(made).collect::<Result<Vec<_>>>()?,
        )?;
    }
    Ok(())
}

fn race(bench: &Bench, kind: &str, puzzles: &[String]) -> Result<()> {
    print!("  {kind}:");
    let mut verdicts = None;
    for engine in ["auto", "sat", "search", "hybrid"] {
        let runs = puzzles.iter().map(|puzzle| {
            bench.best(&nq(&format!("solve {puzzle} --engine {engine} --threads 1")))
        });
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let codes: Vec<_> = runs.iter().map(|run| run.code).collect();
        if engine != "search" || !codes.contains(&Some(2)) {
            ensure!(*verdicts.get_or_insert(codes.clone()) == codes, "the engines disagree");
            print!("  {engine} {:.4} s", runs.iter().map(|run| run.seconds).sum::<f64>());
        }
    }
    println!();
    Ok(())
}
