//! `solve` and `all`, on every engine.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use nq_sat_api::generate::Kind;
use nq_sat_api::settings::VectorPath;
use nq_sat_api::{Error, Solution, SolveOptions};
use nq_sat_board::Stopped;
use nq_sat_run::{Count, Engine, Settings, enumerate, solve, solve_with_tail};
use proptest::prelude::*;

use crate::oracle::{ALL, Board, Case, FUNDAMENTAL, board_of, cases, for_seeded};
use crate::support::{Dir, ENCODINGS, nq, nq_with};

pub(crate) fn on(engine: Engine) -> Settings {
    Settings { engine: Some(engine), ..Settings::default() }
}

pub(crate) fn listing(case: &Case, fundamental: bool, settings: &Settings) -> Vec<Board> {
    let mut boards = Vec::new();
    let count = enumerate(&case.puzzle(), fundamental, settings, &mut |solution| {
        boards.push(board_of(solution));
        ControlFlow::Continue(())
    });
    assert_eq!(count.unwrap(), Count::Exact(boards.len() as u128));
    boards
}

pub(crate) fn sorted<B: Ord>(mut boards: Vec<B>) -> Vec<B> {
    boards.sort();
    boards
}

fn found(solution: Option<Solution>) -> Option<Board> {
    solution.as_ref().map(board_of)
}

#[test]
fn every_engine_agrees_with_brute_force() {
    for_seeded(300, cases(1..=10), |case| {
        let expected = case.solutions();
        for settings in [Engine::Sat, Engine::Search].map(on) {
            assert_eq!(sorted(listing(&case, false, &settings)), expected);
            assert_eq!(sorted(listing(&case, true, &settings)), case.classes(&expected));
        }
        for settings in [Engine::Sat, Engine::Search, Engine::Hybrid].map(on) {
            let board = found(solve(&case.puzzle(), Default::default(), &settings).unwrap());
            assert!(board.map_or(expected.is_empty(), |board| expected.contains(&board)));
        }
        assert_eq!(
            found(
                solve(&case.puzzle(), SolveOptions { first: true }, &Settings::default()).unwrap()
            )
            .as_ref(),
            expected.first()
        );
    });
}

/// Boards that are mostly blocked fill every width of the search's vectors, yet stay easy for SAT.
#[test]
fn search_on_every_path_agrees_with_sat_on_wide_sparse_boards() {
    let sparse = (9..=128u32)
        .prop_flat_map(|n| (Just(n), prop::collection::btree_set((1..=n, 1..=n), 2 * n as usize)));
    for_seeded(60, sparse, |(n, mut open)| {
        let planted =
            found(solve(&Case::empty(n).puzzle(), Default::default(), &on(Engine::Sat)).unwrap())
                .unwrap();
        open.extend((1..).zip(planted));
        let all = (1..=n).flat_map(|row| (1..=n).map(move |col| (row, col)));
        let case = Case {
            blocked: all.filter(|square| !open.contains(square)).collect(),
            ..Case::empty(n)
        };
        let mut settings = on(Engine::Search);
        settings.vectors = VectorPath::PORTABLE;
        let portable = listing(&case, false, &settings);
        assert_eq!(sorted(portable.clone()), sorted(listing(&case, false, &on(Engine::Sat))));
        for path in VectorPath::available() {
            settings.vectors = path;
            assert_eq!(listing(&case, false, &settings), portable);
        }
    });
}

#[test]
fn listings_match_the_published_counts() {
    for (n, engine) in (1..=11).flat_map(|n| [(n, "sat"), (n, "search")]) {
        for (flag, table) in [("", ALL), ("--fundamental", FUNDAMENTAL)] {
            let expected = table[n - 1] as usize;
            let boards = nq(&format!("all {n} --engine {engine} --format list {flag}"))
                .exits((expected == 0).into())
                .boards();
            assert_eq!((boards.len(), BTreeSet::from_iter(&boards).len()), (expected, expected));
            assert!(boards.iter().all(|board| Case::empty(n as u32).is_solved_by(board)));
        }
    }
}

#[test]
fn enumerating_twice_gives_the_same_boards() {
    let settings = Settings::default();
    for case in [6, 10].map(Case::empty) {
        assert_eq!(listing(&case, false, &settings), listing(&case, false, &settings));
    }
}

#[test]
fn every_encoding_lists_the_same_boards() {
    for (amo, n) in ENCODINGS.into_iter().flat_map(|amo| [(amo, 8), (amo, 9)]) {
        assert_eq!(
            nq(&format!("all {n} --amo {amo} --format list")).exits(0).boards(),
            Case::empty(n).solutions()
        );
    }
}

#[test]
fn output_does_not_depend_on_the_threads() {
    let dir = Dir::new();
    dir.nq("generate 26 --kind diagonals --diagonals 15 --seed 1 -o hard").exits(0);
    for command in [
        "all 11",
        "all 13 --engine search --format list",
        "solve hard",
        "solve 26 --first",
        "generate 16 --seed 1",
    ] {
        let alone = dir.nq(&format!("{command} --threads 1")).exits(0).out;
        for threads in [2, 7] {
            assert!(
                dir.nq(&format!("{command} --threads {threads}")).exits(0).out == alone,
                "{command}"
            );
        }
    }
}

#[test]
fn small_boards_use_the_textbook_loop() {
    nq("all 6 --stats").exits(0).says("engine: sat\nsolver calls: 5\nblocking clauses: 4\n");
}

#[test]
fn auto_picks_the_documented_engine() {
    for (command, engine) in [
        ("solve 8", "sat"),
        ("solve 100 --fix 1,1", "search"),
        ("solve 150 --fix 1,1", "sat"),
        ("all 12 --fix 1,1", "search"),
        ("all 11 --fix 1,1", "sat"),
        ("solve 30 --fix 1,1", "search"),
        ("solve 8 --first", "search"),
        ("solve 5000", "formula"),
        ("solve 5000 --fix 1,1", "hybrid"),
        ("solve 5000 --engine hybrid", "hybrid"),
        ("solve 300 --amo auto", "sat"),
        ("count 8", "search"),
        ("count 8 --amo ladder", "sat"),
        ("all 70 --limit 1", "sat"),
    ] {
        nq(&format!("{command} --stats")).exits(0).says(&format!("engine: {engine}\n"));
    }
}

#[test]
fn limit_gives_so_many_boards_on_any_size() {
    for flags in ["", "--fundamental", "--engine search", "--engine search --fundamental"] {
        for n in [12, 24, 25, 63] {
            let boards = nq(&format!("all {n} --limit 3 --format list {flags}")).exits(0).boards();
            assert_eq!(BTreeSet::from_iter(&boards).len(), 3);
            assert!(boards.iter().all(|board| Case::empty(n).is_solved_by(board)));
        }
    }
    assert_eq!(nq("all 100 --limit 3").exits(0).boards().len(), 3);
    assert_eq!(nq("all 6 --limit 9 --format list").exits(0).boards().len(), 4);
}

#[test]
fn first_matches_the_published_solutions() {
    // OEIS A141843.
    for (n, first) in [
        (1, "[1]"),
        (2, "[-1]"),
        (3, "[-1]"),
        (4, "[2, 4, 1, 3]"),
        (12, "[1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4]"),
    ] {
        nq(&format!("solve {n} --first --format list"))
            .exits((first == "[-1]").into())
            .prints(&format!("{first}\n"));
    }
}

#[test]
fn conflicting_givens_are_named_and_leave_no_solution() {
    for n in [8, 30, 100_000] {
        let puzzle = format!("{n} --fix 1,1 --fix 3,3");
        nq(&format!("solve {puzzle} --format list")).exits(1).prints("[-1]\n").says("1,1 and 3,3");
        nq(&format!("all {puzzle} --format json")).exits(1).prints("");
        nq(&format!("count {puzzle}")).exits(0).prints("0\n");
        nq(&format!("encode {puzzle} --compact")).exits(0);
    }
    nq("solve 8 --fix b4 --block b4").exits(1).says("b4 stands on a blocked square");
    nq("count 8 --fix b4 --fix 5,2 --fix d5").exits(0).prints("2\n");
}

fn hybrid(case: &Case) -> Option<Board> {
    found(solve(&case.puzzle(), Default::default(), &on(Engine::Hybrid)).unwrap())
}

#[test]
fn hybrid_agrees_with_brute_force_when_it_guesses() {
    let seen = RefCell::new(BTreeSet::new());
    for_seeded(600, (cases(5..=10), 1..5u32), |(case, tail)| {
        let (expected, settings) = (case.solutions(), Settings::default());
        let board = solve_with_tail(&case.puzzle(), tail, &settings).unwrap();
        let board = board.map(|board| board_of(&board));
        assert!(board.as_ref().map_or(expected.is_empty(), |board| expected.contains(board)));
        let attempts = settings.monitor.stats().into_iter().find(|stat| stat.0 == "attempts");
        let attempts: u32 = attempts.map_or(0, |stat| stat.1.parse().unwrap());
        seen.borrow_mut().insert((board.is_some(), attempts.min(2)));
    });
    // A first guess that held, and guesses that were taken back before a yes and before a no.
    assert!([(true, 1), (true, 2), (false, 2)].iter().all(|kind| seen.borrow().contains(kind)));
}

#[test]
fn hybrid_completes_large_boards() {
    for n in [161, 700, 50_000] {
        let whole = hybrid(&Case::empty(n)).unwrap();
        assert!(Case::empty(n).is_solved_by(&whole));
        let mirrored = (1..).zip(whole).map(|(row, col)| (row, n + 1 - col));
        let case = Case { queens: mirrored.step_by(2).collect(), ..Case::empty(n) };
        assert!(case.is_solved_by(&hybrid(&case).unwrap()));
    }
}

#[test]
fn hybrid_keeps_the_last_squares_of_tight_lines_and_proves_when_they_clash() {
    let n = 20_000;
    let confined = |rows: &[(u32, u32)]| {
        let blocked = rows.iter().flat_map(|&(row, open)| {
            (1..=n).filter(move |&col| col != open).map(move |col| (row, col))
        });
        Case { blocked: blocked.collect(), ..Case::empty(n) }
    };
    let solvable = confined(&[(19_000, 7), (15_000, 9_000)]);
    assert!(solvable.is_solved_by(&hybrid(&solvable).unwrap()));
    let column = Case {
        blocked: solvable.blocked.iter().map(|&(row, col)| (col, row)).collect(),
        ..Case::empty(n)
    };
    assert!(column.is_solved_by(&hybrid(&column).unwrap()));
    assert_eq!(hybrid(&confined(&[(19_000, 7), (15_000, 7)])), None);
    assert_eq!(hybrid(&confined(&[(19_000, 0)])), None);
}

#[test]
fn a_large_list_is_read_solved_and_checked() {
    let solved = nq("solve 200000").exits(0).out;
    let mut given: Vec<_> = solved.trim().trim_matches(['[', ']']).split(", ").collect();
    given.iter_mut().enumerate().filter(|(row, _)| row % 10 != 3).for_each(|(_, col)| *col = "_");
    let queens =
        (1..).zip(&given).filter_map(|(row, col)| Some((row, col.parse().ok()?))).collect();
    let boards = nq_with("solve -", given.join(" ")).exits(0).boards();
    assert!(Case { queens, ..Case::empty(200_000) }.is_solved_by(&boards[0]));
}

#[test]
fn a_stop_is_never_none_or_an_exact_count() {
    for engine in [Engine::Sat, Engine::Search, Engine::Hybrid] {
        let settings = on(engine);
        settings.stop.request();
        let puzzle = Case::empty(if engine == Engine::Hybrid { 1_000 } else { 12 }).puzzle();
        let solved = solve(&puzzle, Default::default(), &settings);
        assert!(matches!(solved, Err(Error::Stopped(Stopped::Interrupted))));
        if engine != Engine::Hybrid {
            let count = nq_sat_run::count(&puzzle, &Default::default(), &settings).unwrap();
            assert_eq!(count, Count::AtLeast(0, Stopped::Interrupted));
        }
    }
}

#[test]
fn the_library_stops_varisat_in_the_middle_of_a_search() {
    let hard =
        nq_sat_api::generate(40, Kind::Diagonals(Some(40)), 1, &Settings::default()).unwrap();
    let mut settings = on(Engine::Sat);
    settings.stop = settings.stop.child(Some(std::time::Duration::from_millis(300)));
    let solved = solve(&hard, Default::default(), &settings);
    assert!(matches!(solved, Err(Error::Stopped(Stopped::Timeout))));
}
