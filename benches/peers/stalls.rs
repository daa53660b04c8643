//! Easy puzzles on which one engine is lost, and the default must not be.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::answers::{check_board, numbers};
use crate::harness::{Bench, Run, data, nq};

const SIZES: [usize; 9] = [20, 30, 40, 50, 64, 65, 80, 100, 120];
const SEEDS: u128 = 4;

/// The time limit of each engine alone.
const PATIENCE: f64 = 1.5;

type Square = (usize, usize);

#[derive(Default)]
struct Board {
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

pub(crate) fn reported(bench: &Bench) -> Result<()> {
    let table = fs::read_to_string(data("stalls")?.join("expected.tsv"))?;
    for row in table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        fs::copy(data("stalls")?.join(row[0]), bench.path("puzzle"))?;
        let explain = Some("explain").filter(|explain| !row[1].contains(explain));
        for command in row[1].split(", ").chain(explain) {
            let run = bench.best(&nq(&format!("{command} puzzle --threads 1 --timeout 20")))?;
            ensure!(run.code == Some(row[2].starts_with("none").into()), "wrong on {}", row[0]);
            println!("  {command} {}: {:.3} s (target: 1)", row[0], run.seconds);
        }
    }
    Ok(())
}

fn every_square(n: usize) -> impl Iterator<Item = Square> {
    (1..=n).flat_map(move |row| (1..=n).map(move |col| (row, col)))
}

/// Up to so many of the squares, in random order, of which none attacks another.
fn peaceful(squares: impl Iterator<Item = Square>, most: usize, random: &mut impl Rng) -> Board {
    let mut squares: Vec<_> = squares.collect();
    squares.shuffle(random);
    let mut queens: Vec<Square> = Vec::new();
    for (row, col) in squares {
        let attacks = |&(r, c): &Square| r == row || c == col || r.abs_diff(row) == c.abs_diff(col);
        if queens.len() < most && !queens.iter().any(attacks) {
            queens.push((row, col));
        }
    }
    Board { queens, ..Board::default() }
}

fn clustered(_: &Bench, n: usize, random: &mut Pcg64Mcg) -> Result<Board> {
    let side = n * random.random_range(40..=60) / 100;
    let middle = (n - side) / 2 + 1..=(n + side) / 2;
    let inside = |(row, col): &Square| middle.contains(row) && middle.contains(col);
    let most = side * random.random_range(55..=75) / 100;
    Ok(peaceful(every_square(n).filter(inside), most, random))
}

fn same_parity(_: &Bench, n: usize, random: &mut Pcg64Mcg) -> Result<Board> {
    let is_even = |(row, col): &Square| row % 2 == 0 && col % 2 == 0;
    let most = n * random.random_range(25..=37) / 100;
    Ok(peaceful(every_square(n).filter(is_even), most, random))
}

/// A solution, and a few more open squares in each row.
fn planted(bench: &Bench, n: usize, random: &mut Pcg64Mcg) -> Result<Board> {
    let fix = format!("--fix {},{}", random.random_range(1..=n), random.random_range(1..=n));
    let run = bench.once(&nq(&format!("solve {n} {fix} --engine sat --format list")))?;
    let mut open: BTreeSet<_> = (1..).zip(numbers(&run.out)).collect();
    let wanted = n * random.random_range(5..=10);
    while open.len() < wanted {
        open.insert((random.random_range(1..=n), random.random_range(1..=n)));
    }
    let blocked = every_square(n).filter(|square| !open.contains(square)).collect();
    Ok(Board { blocked, ..Board::default() })
}

/// Some rows share one column too few, or just enough; or the same with columns.
fn pigeonhole(_: &Bench, n: usize, random: &mut Pcg64Mcg) -> Result<Board> {
    let crowd = random.random_range(n / 4..=n * 3 / 4);
    let (spare, is_turned) = (random.random_range(0..2), random.random());
    let mut lines = |count| {
        let mut lines: Vec<_> = (1..=n).collect();
        lines.partial_shuffle(random, count).0.to_vec()
    };
    let (rows, cols) = (lines(crowd), lines(crowd - 1 + spare));
    let closed = every_square(n).filter(|(row, col)| rows.contains(row) && !cols.contains(col));
    let blocked = closed.map(|(row, col)| if is_turned { (col, row) } else { (row, col) });
    Ok(Board { blocked: blocked.collect(), ..Board::default() })
}

fn timed(bench: &Bench, command: &str, seconds: f64, n: usize, board: &Board) -> Result<Run> {
    let line = format!("{command} puzzle --threads 1 --format list");
    let run = bench.once(&nq(&format!("{line} --timeout {seconds}")))?;
    ensure!(matches!(run.code, Some(0 | 1 | 3)), "`{line}` failed");
    for list in run.out.lines().filter(|_| run.code == Some(0)) {
        let columns: Vec<_> = numbers(list).collect();
        check_board(n, &columns)?;
        let has = |&(row, col): &Square| columns[row - 1] == col;
        ensure!(board.queens.iter().all(has) && !board.blocked.iter().any(has), "a wrong board");
    }
    Ok(run)
}

/// A stall is a default that takes more than three times the better engine, plus 0.1 s.
pub(crate) fn sweep(bench: &Bench) -> Result<()> {
    type Kind = fn(&Bench, usize, &mut Pcg64Mcg) -> Result<Board>;
    let kinds: [(&str, Kind); 4] = [
        ("clustered", clustered),
        ("same-parity", same_parity),
        ("planted", planted),
        ("pigeonhole", pigeonhole),
    ];
    for (name, make) in kinds {
        let (mut runs, mut stalls, mut hard, mut worst) = (0, 0, 0, 0.0f64);
        let mut lost = [0; 2];
        for (n, seed) in SIZES.into_iter().flat_map(|n| (0..SEEDS).map(move |seed| (n, seed))) {
            let board = make(bench, n, &mut Pcg64Mcg::new(2 * (seed * 1_000 + n as u128) + 1))?;
            let json =
                serde_json::json!({"n": n, "queens": board.queens, "blocked": board.blocked});
            fs::write(bench.path("puzzle"), json.to_string())?;
            let command = if seed % 2 == 0 { "solve" } else { "all --limit 3" };
            let [sat, search] = ["sat", "search"].map(|engine| {
                timed(bench, &format!("{command} --engine {engine}"), PATIENCE, n, &board)
            });
            let alone = [sat?, search?];
            if alone.iter().all(|run| run.code == Some(3)) {
                hard += 1;
                continue;
            }
            let allowed = 3.0 * alone[0].seconds.min(alone[1].seconds) + 0.1;
            let auto = timed(bench, command, 2.0 * allowed, n, &board)?;
            let verdicts = [&auto, &alone[0], &alone[1]].map(|run| run.code);
            ensure!(!(verdicts.contains(&Some(0)) && verdicts.contains(&Some(1))), "they disagree");
            (0..2).for_each(|i| lost[i] += u32::from(alone[i].seconds > allowed));
            if auto.seconds > allowed {
                println!("  {name}, n = {n}, seed {seed}: {:.3} s of {allowed:.3}", auto.seconds);
            }
            runs += 1;
            stalls += u32::from(auto.seconds > allowed);
            worst = worst.max(auto.seconds / allowed);
        }
        println!(
            "  {name}: {stalls} stalls in {runs} (target: 0), at worst {worst:.2} of the time \
             allowed; sat alone {}, search alone {}; {hard} more were too hard for both",
            lost[0], lost[1]
        );
    }
    Ok(())
}
