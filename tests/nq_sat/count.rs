//! `count` and its shards.

use std::cell::RefCell;
use std::collections::BTreeSet;

use nq_sat_api::settings::VectorPath;
use nq_sat_run::{Count, CountOptions, Engine, Shard, count};

use crate::engines::on;
use crate::oracle::{ALL, Case, FUNDAMENTAL, cases, for_seeded};
use crate::support::{Dir, Ran, nq};

#[test]
fn counts_match_the_published_tables_on_every_path() {
    let dir = Dir::new();
    for (n, path) in
        (1..=14).flat_map(|n| VectorPath::available().into_iter().map(move |path| (n, path.name())))
    {
        for (flag, table) in [("", ALL), ("--fundamental", FUNDAMENTAL)] {
            let ran = dir
                .command(&format!("count {n} {flag} --stats"))
                .env("NQ_SAT_VECTORS", path)
                .output();
            assert_eq!(
                Ran::from(ran.unwrap()).says(&format!("vectors: {path}\n")).number(),
                table[n - 1]
            );
        }
    }
}

#[test]
fn counts_and_their_shards_agree_with_brute_force_under_every_subgroup() {
    let groups = RefCell::new(BTreeSet::new());
    for_seeded(400, cases(1..=10), |case| {
        let boards = case.solutions();
        groups.borrow_mut().extend(boards.first().map(|_| case.symmetries()));
        for (fundamental, expected) in [(false, boards.len()), (true, case.classes(&boards).len())]
        {
            let run = |engine, shard| {
                let options = CountOptions { fundamental, shard, ..CountOptions::default() };
                count(&case.puzzle(), &options, &on(engine)).unwrap()
            };
            assert_eq!(run(Engine::Search, None), Count::Exact(expected as u128));
            let subtotals =
                (1..=3).map(|i| run(Engine::Search, Shard::new(i, 3).ok()).exact().unwrap());
            assert_eq!(subtotals.sum::<u128>(), expected as u128);
        }
    });
    assert_eq!(groups.borrow().len(), 10, "the square has ten subgroups");
}

#[test]
fn a_few_open_rows_of_a_large_board_are_counted() {
    for (n, open) in [(33, 14), (40, 17), (101, 16), (1_000, 17)] {
        let whole = &nq(&format!("solve {n} --format list")).boards()[0];
        let queens =
            (1..).zip(whole.iter().copied()).filter(|(row, _)| row * 7_919 % n >= open).collect();
        let case = Case { queens, ..Case::empty(n) };
        let by_sat = nq(&format!("count {} --engine sat", case.args())).number();
        assert_eq!(nq(&format!("count {} --engine search", case.args())).number(), by_sat);
        assert!(by_sat > 0);
    }
}

#[test]
fn a_subtotal_does_not_depend_on_the_threads() {
    let subtotal = |threads| nq(&format!("count 14 --shard 2/5 --threads {threads}")).number();
    assert_eq!(subtotal(1), subtotal(3));
    assert_eq!(
        (1..=150).map(|i| nq(&format!("count 8 --shard {i}/150")).number()).sum::<u64>(),
        92
    );
}

#[test]
fn a_stopped_count_prints_only_a_lower_bound_on_standard_error() {
    for flags in ["23", "27", "40", "20 --engine sat"] {
        nq(&format!("count {flags} --timeout 0.1 --threads 1"))
            .exits(3)
            .prints("")
            .says("at least");
    }
}
