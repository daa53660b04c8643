//! Easy puzzles on which one engine is lost. Each run has a time limit, far above what it needs, so that a
//! stall fails its test.

use std::collections::BTreeSet;
use std::time::Duration;

use nq_sat_api::settings::Stop;
use nq_sat_run::{Count, Settings, count, solve};
use proptest::prelude::*;

use crate::engines::{listing, sorted};
use crate::oracle::{Case, board_of, cases, for_seeded};
use crate::support::{Dir, Ran, fixture, nq, repository};

const SECONDS: u64 = 120;

fn in_time(args: &str) -> Ran {
    nq(&format!("{args} --timeout {SECONDS}"))
}

fn limited() -> Settings {
    Settings {
        stop: Stop::default().child(Some(Duration::from_secs(SECONDS))),
        ..Settings::default()
    }
}

fn stall(name: &str) -> (String, Case) {
    let name = format!("stalls/{name}.json");
    let text = std::fs::read_to_string(repository().join("fixtures").join(&name)).unwrap();
    (fixture(&name), Case::from_json(&serde_json::from_str(&text).unwrap()))
}

#[test]
fn the_engine_that_is_not_lost_answers_with_the_same_bytes_on_any_threads() {
    for (name, command, engine, boards) in [
        ("central-givens-64", "solve", "sat", 1),
        ("even-givens-60", "all --limit 5", "sat", 5),
        ("sparse-64", "all", "search", 3),
        ("diagonals-20", "all", "search", 0),
        ("planted-65", "solve", "search", 1),
        ("pigeonhole-30", "all", "matching", 0),
    ] {
        let (file, case) = stall(name);
        let run = |threads| {
            in_time(&format!("{command} {file} --format list --stats --threads {threads}"))
        };
        let ran = run(1).exits((boards == 0).into()).says(&format!("engine: {engine}\n"));
        assert_eq!(BTreeSet::from_iter(ran.boards()).len(), boards, "{name}");
        assert!(ran.boards().iter().all(|board| case.is_solved_by(board)));
        assert_eq!(run(3).out, ran.out);
    }
}

#[test]
fn count_explain_and_proofs_take_turns_too() {
    let (central, _) = stall("central-givens-64");
    assert_eq!(
        in_time(&format!("explain {central} --format json")).exits(0).json()["verdict"],
        "several"
    );
    in_time(&format!("solve {central} --proof why")).exits(0).says("no proof");
    in_time(&format!("count {}", stall("sparse-64").0)).exits(0).prints("3\n");
    in_time(&format!("count {} --shard 1/2", stall("pigeonhole-30").0)).exits(0).prints("0\n");
    in_time(&format!("solve {} --first", stall("pigeonhole-30").0)).exits(1);
}

/// Above ten open rows the default is neither engine alone.
#[test]
fn the_default_agrees_with_brute_force() {
    for_seeded(40, (cases(11..=12), any::<bool>()), |(case, fundamental)| {
        let all = case.solutions();
        let expected = if fundamental { case.classes(&all) } else { all.clone() };
        let settings = limited();
        assert_eq!(sorted(listing(&case, fundamental, &settings)), expected);
        let options =
            nq_sat_run::CountOptions { fundamental, ..nq_sat_run::CountOptions::default() };
        let counted = count(&case.puzzle(), &options, &settings).unwrap();
        assert_eq!(counted, Count::Exact(expected.len() as u128));
        let found = solve(&case.puzzle(), Default::default(), &settings).unwrap();
        assert!(found.map_or(all.is_empty(), |found| all.contains(&board_of(&found))));
    });
}

#[test]
fn a_long_listing_of_classes_repeats_none() {
    let case = Case { blocked: [(1, 1), (1, 60), (60, 1), (60, 60)].into(), ..Case::empty(60) };
    let boards = in_time(&format!("all {} --fundamental --limit 20000 --format list", case.args()))
        .exits(0)
        .boards();
    assert_eq!(BTreeSet::from_iter(boards).len(), 20_000);
}

#[test]
fn an_empty_board_is_solved_by_formula() {
    for n in (201..=230).chain([100_000, 100_001, 100_004]) {
        let settings = limited();
        let found = solve(&Case::empty(n).puzzle(), Default::default(), &settings).unwrap();
        assert!(Case::empty(n).is_solved_by(&board_of(&found.unwrap())));
        assert_eq!(settings.monitor.stats(), [("engine", "formula".into())]);
    }
}

#[test]
fn a_stopped_count_tells_how_far_it_got() {
    nq("count 19 --timeout 0.5").exits(3).says("the rest would take").says("at least");
    nq("count 40 --timeout 0.3").exits(3).says("the rest would take");
}

#[test]
fn a_shard_without_pieces_says_so() {
    let dir = Dir::new();
    dir.nq("count 6 --shard 1/100000").exits(0).prints("0\n").says("1/100000 has no pieces");
    assert_eq!(dir.nq("count 14 --shard 1/2").exits(0).err, "");
}
