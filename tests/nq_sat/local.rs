//! Local search, against the figures that its authors published and against brute force.

use std::collections::BTreeSet;

use nq_sat_api::Error;
use nq_sat_board::Stopped;
use nq_sat_run::{Engine, solve};
use serde_json::Value;

use crate::engines::on;
use crate::oracle::{At, Case, attacks, board_of, cases, for_seeded};
use crate::support::nq;

pub(crate) const LOCAL: [&str; 6] =
    ["hill-climb", "min-conflicts", "anneal", "tabu", "genetic", "memetic"];

/// Whether it solved the case, and in how many steps. A board that it gives must be right.
fn walk(case: &Case, engine: &str, seed: u64, steps: u64, set: &[(&str, &str)]) -> (bool, u64) {
    let mut settings = on(*Engine::ALL.iter().find(|it| it.name() == engine).unwrap());
    (settings.seed, settings.steps) = (Some(seed), Some(steps));
    settings.set = set.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    let is_solved = match solve(&case.puzzle(), Default::default(), &settings) {
        Err(Error::Stopped(why)) => {
            assert!(matches!(why, Stopped::Steps | Stopped::Restarts | Stopped::GaveUp), "{why}");
            false
        }
        decided => {
            let board = decided.unwrap().as_ref().map(board_of);
            assert_eq!(board.is_none(), clashes(case), "{engine}");
            board.inspect(|board| assert!(case.is_solved_by(board))).is_some()
        }
    };
    (is_solved, settings.monitor.number("steps").unwrap_or_default())
}

pub(crate) fn pairs_that_attack(queens: &BTreeSet<At>) -> usize {
    queens.iter().map(|&a| queens.iter().filter(|&&b| a < b && attacks(a, b)).count()).sum()
}

fn clashes(case: &Case) -> bool {
    pairs_that_attack(&case.queens) > 0 || !case.queens.is_disjoint(&case.blocked)
}

fn mean(steps: impl Iterator<Item = u64>) -> f64 {
    let steps: Vec<_> = steps.collect();
    steps.iter().sum::<u64>() as f64 / steps.len() as f64
}

/// "Artificial Intelligence: A Modern Approach", 4.1.1: 14% in 4 steps, and stuck after 3; with
/// sideways moves 94% in 21, and stuck after 64.
#[test]
fn hill_climbing_gives_the_figures_of_russell_and_norvig() {
    for (sideways, share, steps) in [("0", 0.14, [4.0, 3.0]), ("100", 0.94, [21.0, 64.0])] {
        let set = [("restarts", "0"), ("sideways", sideways)];
        let runs: Vec<_> =
            (1..=4_000).map(|seed| walk(&Case::empty(8), "hill-climb", seed, 999, &set)).collect();
        let solved = mean(runs.iter().map(|run| run.0.into()));
        assert!((solved - share).abs() < 0.02, "{solved}");
        for (is_solved, published) in [true, false].into_iter().zip(steps) {
            let ours = mean(runs.iter().filter(|run| run.0 == is_solved).map(|run| run.1));
            assert!((ours / published - 1.0_f64).abs() < 0.15, "{ours} for {published}");
        }
    }
}

/// Minton and others report about 50 for every n from 100 to a million.
#[test]
fn min_conflicts_needs_about_fifty_repairs_on_any_board() {
    for (n, seeds) in [(1_000, 100), (30_000, 20)] {
        let runs = (1..=seeds).map(|seed| walk(&Case::empty(n), "min-conflicts", seed, 999, &[]));
        let repairs = mean(runs.inspect(|run| assert!(run.0)).map(|run| run.1));
        assert!((35.0..65.0).contains(&repairs), "{repairs} at n = {n}");
    }
}

#[test]
fn the_defaults_solve_a_hundred_queens_and_some_a_thousand() {
    let thousand = ["anneal", "tabu", "memetic"].map(|engine| (engine, 1_000));
    for (engine, n) in LOCAL.map(|engine| (engine, 100)).into_iter().chain(thousand) {
        let solved = (1..=20).filter(|&seed| walk(&Case::empty(n), engine, seed, 50_000, &[]).0);
        assert!(solved.count() >= 19, "{engine} at n = {n}");
    }
}

#[test]
fn givens_and_blocked_squares_are_kept_and_only_a_clash_is_a_no() {
    for_seeded(150, cases(1..=8), |case| {
        let is_solvable = !case.solutions().is_empty();
        for engine in LOCAL {
            let budget = if is_solvable { 200_000 } else { 50 };
            let (is_solved, steps) = walk(&case, engine, 1, budget, &[]);
            assert_eq!(is_solved, is_solvable, "{engine}");
            assert!(steps <= budget);
        }
    });
}

#[test]
fn a_budget_that_runs_out_is_unknown() {
    for engine in LOCAL {
        let solve = |args: &str| nq(&format!("solve {args} --engine {engine} --format list"));
        solve("3 --steps 7 --stats").exits(3).prints("").says("steps ran out").says("steps: 7\n");
        solve("3 --set restarts=2").exits(3).prints("").says("restarts ran out");
        solve("8 --fix 1,1 --fix 2,2").exits(1).prints("[-1]\n");
    }
}

#[test]
fn a_budget_ends_a_search_that_has_stopped_moving() {
    for args in [
        "4 --fix 1,1 --engine min-conflicts --set patience=inf",
        "4 --fix 1,1 --engine anneal --set cooling=0.999999999 --set hot=0.02",
        "3 --engine tabu --set patience=inf --set tenure=100000",
    ] {
        nq(&format!("solve {args} --steps 500 --timeout 60")).exits(3).says("steps ran out");
    }
}

#[test]
fn what_a_local_search_cannot_do_is_refused() {
    for (args, cause) in [
        ("solve 8 --engine tabu --set x=1", "no setting `x`; the settings are tenure, candidates"),
        ("solve 8 --engine anneal --set cooling=1", "cooling"),
        ("solve 8 --engine anneal --set hot=nan", "hot"),
        ("solve 8 --engine genetic --set population=1", "population"),
        ("solve 8 --engine genetic --set mutation=-0.1", "mutation"),
        ("solve 8 --engine search --steps 5", "--steps"),
        ("solve 8 --set tenure=5", "--set"),
        ("solve 7 --rules torus --engine tabu", "tabu"),
        ("count 8 --engine anneal", "anneal"),
        ("trace 8 --engine anneal --all", "--all"),
        ("solve 5001 --engine hill-climb", "5000"),
    ] {
        nq(args).refuses(cause);
    }
}

#[test]
fn a_trace_is_the_walk_of_solve_and_its_attacks_are_real() {
    let case = Case { n: 10, queens: [(3, 4)].into(), blocked: [(1, 1), (9, 2), (5, 5)].into() };
    let at = |value: &Value| serde_json::from_value::<At>(value.clone()).unwrap();
    for (engine, seed) in LOCAL.into_iter().flat_map(|engine| [1, 2, 3].map(|seed| (engine, seed)))
    {
        let args = format!("{} --engine {engine} --seed {seed} --format json", case.args());
        let events = nq(&format!("trace {args}")).exits(0).out;
        let events: Vec<Value> =
            events.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let (last, steps) = events.split_last().unwrap();
        let mut queens = BTreeSet::new();
        for step in steps {
            if step["event"] == "move" {
                assert!(queens.remove(&at(&step["from"])) && queens.insert(at(&step["to"])));
            } else {
                queens = step["queens"].as_array().unwrap().iter().map(at).collect();
            }
            assert_eq!(step["attacks"], pairs_that_attack(&queens), "{engine}: {step}");
            assert!(queens.iter().map(|queen| queen.0).eq(1..=10));
            assert!(queens.is_superset(&case.queens) && queens.is_disjoint(&case.blocked));
        }
        let solved = nq(&format!("solve {args} --stats"));
        assert_eq!(Case::from_json(&solved.json()).queens, queens);
        assert!(last["event"] == "solution" && last["queens"] == solved.json()["queens"]);
        solved.says(&format!("steps: {}\n", steps.len() - 1));
    }
}
