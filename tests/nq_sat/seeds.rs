//! `solve --seed`, and the work that `--stats` tells.

use std::collections::BTreeSet;

use nq_sat_api::SolveOptions;
use nq_sat_run::{Engine, Need, solve};

use crate::engines::on;
use crate::oracle::{Case, board_of, cases, for_seeded};
use crate::rules::oracle::{self as rules, queens_of};
use crate::support::{Dir, nq};

#[test]
fn seeds_vary_the_solution_and_each_gives_the_same_again() {
    let has_choice = |engine: &&Engine| !matches!(engine, Engine::Backtrack | Engine::Forward);
    let solvers = Engine::ALL.iter().filter(|engine| engine.meets(Need::Solve)).filter(has_choice);
    let engines = solvers.map(|engine| format!("10 --engine {engine}"));
    for puzzle in engines.chain(
        ["10", "10 --fix 1,1", "300", "11 --rules torus", "25 --rules torus"].map(String::from),
    ) {
        let board = |seed, threads| {
            let args = format!("solve {puzzle} --seed {seed} --threads {threads} --format list");
            nq(&args).exits(0).boards().remove(0)
        };
        let boards: Vec<_> = (1..=6).map(|seed| board(seed, 1)).collect();
        assert!(BTreeSet::from_iter(&boards).len() >= 3, "{puzzle}");
        assert!(boards.iter().all(|board| Case::empty(board.len() as u32).is_solved_by(board)));
        assert_eq!(board(6, 3), boards[5], "{puzzle}");
    }
}

#[test]
fn a_seed_never_changes_a_verdict() {
    let complete = |engine: &&Engine| engine.meets(Need::Solve) && !engine.meets(Need::Steps);
    for_seeded(150, (cases(1..=9), 0..1_000u64), |(case, seed)| {
        let expected = case.solutions();
        for mut settings in Engine::ALL.iter().filter(complete).map(|&engine| on(engine)) {
            settings.seed = Some(seed);
            let board = solve(&case.puzzle(), Default::default(), &settings).unwrap();
            assert!(board.map_or(expected.is_empty(), |it| expected.contains(&board_of(&it))));
        }
    });
    for (seed, case) in (1..).zip(rules::cases(25)) {
        let expected = case.solutions();
        for mut settings in [on(Engine::Sat), on(Engine::Search), Default::default()] {
            settings.seed = Some(seed);
            let board = nq_sat_api::solve(&case.puzzle(), SolveOptions::default(), &settings);
            let queens = board.unwrap().as_ref().map(queens_of);
            assert!(queens.map_or(expected.is_empty(), |it| expected.contains(&it)), "{case:?}");
        }
    }
}

fn stat(stats: &str, name: &str) -> usize {
    let line = stats.lines().find_map(|line| line.strip_prefix(&format!("{name}: ")));
    line.unwrap_or_else(|| panic!("no {name} in {stats}")).parse().unwrap()
}

#[test]
fn stats_count_the_events_of_the_trace() {
    for engine in ["dpll", "cdcl"] {
        let stats = nq(&format!("solve 8 --engine {engine} --stats")).exits(0).err;
        let trace = nq(&format!("trace 8 --engine {engine} --format json")).exits(0).out;
        assert_eq!(stat(&stats, "decisions"), trace.matches("\"decide\"").count());
        assert_eq!(stat(&stats, "conflicts"), trace.matches("\"conflict\"").count());
    }
}

#[test]
#[ignore = "needs minisat, cadical and clasp"]
fn stats_are_those_that_an_outside_solver_prints() {
    let dir = Dir::new();
    dir.nq("generate 14 --kind diagonals --seed 1 -o hard").exits(0);
    for (solver, word) in
        [("minisat", "conflicts"), ("cadical", "c conflicts:"), ("clasp", "c Conflicts")]
    {
        dir.write("logged", format!("{solver} \"$@\" | tee log"));
        let files = if solver == "minisat" { "{cnf} {result}" } else { "" };
        let stats = dir.nq(&format!("solve hard --solver 'sh logged {files}' --stats")).err;
        let direct = dir.nq(&format!("solve hard --solver {solver} --stats")).err;
        let printed = dir.read("log");
        let line = printed.lines().rfind(|line| line.starts_with(word));
        let number = line.and_then(|it| it.split_whitespace().find_map(|word| word.parse().ok()));
        assert_eq!(stats.contains("conflicts:").then(|| stat(&stats, "conflicts")), number);
        assert!(number.is_some() || solver == "clasp");
        assert!(number.is_none_or(|number| number > 0 && stat(&direct, "conflicts") == number));
    }
}

/// Row 20 has two squares, and one of them would leave twenty rows nineteen columns.
#[test]
fn a_seed_does_not_choose_a_queen_that_nothing_can_refute() {
    let crowd =
        (41..=60).flat_map(|row| (1..=60).filter(|col| col % 3 != 1).map(move |col| (row, col)));
    let blocked = crowd.chain((3..=60).map(|col| (20, col))).collect();
    let case = Case { blocked, ..Case::empty(60) };
    for seed in 1..=4 {
        let ran = nq(&format!("solve {} --seed {seed} --format list", case.args())).exits(0);
        assert!(case.is_solved_by(&ran.boards()[0]));
    }
}
