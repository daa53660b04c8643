//! Rows or columns that share too few other lines.

use std::cell::Cell;
use std::collections::BTreeSet;

use nq_sat_board::{Crowd, Direction, Stop};
use proptest::prelude::*;

use crate::oracle::{At, Case, attacks, for_seeded};
use crate::support::{Dir, fixture, nq};

fn line(direction: Direction, n: u32, (row, col): At) -> u32 {
    match direction {
        Direction::Row => row - 1,
        Direction::Column => col - 1,
        Direction::Falling => row + n - col - 1,
        Direction::Rising => row + col - 2,
    }
}

/// The crossing lines that the open squares of some lines lie on.
fn reached(case: &Case, lines: &[u32], direction: Direction, crossing: Direction) -> Vec<u32> {
    let squares = (1..=case.n).flat_map(|row| (1..=case.n).map(move |col| (row, col)));
    let is_open = |square: &At| {
        !case.blocked.contains(square) && !case.queens.iter().any(|&given| attacks(given, *square))
    };
    let own = squares.filter(is_open).filter(|&at| lines.contains(&line(direction, case.n, at)));
    own.map(|at| line(crossing, case.n, at)).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_crowd_is_found_exactly_where_some_set_of_lines_is_one() {
    let boards =
        (4..=7u32).prop_flat_map(|n| {
            let squares = |most| prop::collection::btree_set((1..=n, 1..=n), 0..=most);
            (squares(1), squares((n * n * 3 / 4) as usize))
                .prop_map(move |(queens, blocked)| Case { n, blocked: &blocked - &queens, queens })
        });
    let several = Cell::new(0);
    for_seeded(1_500, boards, |case| {
        let has_crowd = [Direction::Row, Direction::Column].into_iter().any(|direction| {
            let held = Vec::from_iter(case.queens.iter().map(|&at| line(direction, case.n, at)));
            (1..1u32 << case.n).any(|set| {
                let lines = (0..case.n).filter(|line| set >> line & 1 == 1 && !held.contains(line));
                let lines: Vec<_> = lines.collect();
                let mut others = Direction::ALL.into_iter().filter(|&other| other != direction);
                others.any(|other| reached(&case, &lines, direction, other).len() < lines.len())
            })
        });
        let found = Crowd::find(case.puzzle().classic().unwrap(), &Stop::default());
        assert_eq!(found.is_some(), has_crowd);
        if let Some(Crowd { direction, lines, crossing, shared, .. }) = found {
            assert_eq!(reached(&case, &lines, direction, crossing), shared);
            assert_eq!(shared.len() + 1, lines.len());
            assert!(case.solutions().is_empty());
            several.set(several.get() + usize::from(lines.len() > 1));
        }
    });
    assert!(several.get() > 50);
}

#[test]
fn explain_names_the_rows_and_the_columns() {
    let file = fixture("stalls/pigeonhole-30.json");
    let text = nq(&format!("explain {file}")).exits(1).out;
    assert!(text.contains("14 rows 1, 3, 5,") && text.contains("13 columns: 2, 4, 6,"), "{text}");
    let json = nq(&format!("explain {file} --format json")).exits(1).json();
    let [rows, columns] = [1..28, 2..27].map(|lines| Vec::from_iter(lines.step_by(2)));
    assert_eq!(json["crowd"], serde_json::json!({"of": "rows", "rows": rows, "columns": columns}));
    assert_eq!(json["minimal"], false);
    assert_eq!(Case::from_json(&json["culprits"]).blocked.len(), 14 * 17);

    let small = "explain 6 --block a1 --block a2 --block a3 --block a4 --block a5 --block c1 --block c2 --block c3 --block c4 --block c5";
    assert!(nq(small).exits(1).out.contains(
        "2 columns a and c need a queen each, but their open squares lie on only 1 rank: 6"
    ));
    assert!(nq(&format!("{small} --format json")).json().get("minimal").is_none());
}

#[test]
fn crowds_are_seen_on_a_board_of_any_size() {
    let dir = Dir::new();
    for (facts, words) in [
        ("board(20000). block(101..114, 14..n).", "14 rows 101 to 114 need"),
        ("board(20000). block(14..n, 101..114). queen(500, 700).", "only 13 rows: 1 to 13"),
        ("board(300). block(1..200, 200..n).", "columns 200 to 300"),
    ] {
        dir.write("puzzle", facts);
        for command in [
            "solve puzzle --format json",
            "solve puzzle --engine hybrid --format json",
            "all puzzle --format json",
        ] {
            dir.nq(command).exits(1).prints("");
        }
        dir.nq("count puzzle").exits(0).prints("0\n");
        let text = dir.nq("explain puzzle").exits(1).out;
        assert!(text.contains(words), "{text:.300}");
    }
    let band = (1..=40).flat_map(|row| (1..=90u32).map(move |col| (row, col)));
    let blocked = band.filter(|&(row, col)| !(row + 1..row + 40).contains(&col)).collect();
    let text = nq(&format!("explain {}", Case { blocked, ..Case::empty(90) }.args())).exits(1).out;
    assert!(text.contains("39 falling diagonals: from (1,40) to (1,2)"), "{text}");
}

/// The last 14 rows have just 14 columns, so a queen there in any row above leaves a crowd.
#[test]
fn the_first_solution_is_found_behind_a_crowd() {
    let planted = nq("solve 30 --seed 3 --format list").boards().remove(0);
    let confined = |&(row, col): &At| row > 16 && !planted[16..].contains(&col);
    let squares = (1..=30).flat_map(|row| (1..=30).map(move |col| (row, col)));
    let case = Case { blocked: squares.filter(confined).collect(), ..Case::empty(30) };
    let first = nq(&format!("solve {} --first --format list", case.args())).exits(0).boards();
    // With those columns closed above, there is no crowd, and the textbook's order finds it.
    let above = (1..=16).flat_map(|row| planted[16..].iter().map(move |&col| (row, col)));
    let closed = Case { blocked: above.chain(case.blocked).collect(), ..Case::empty(30) };
    let by_textbook = nq(&format!("solve {} --engine forward --format list", closed.args()));
    assert_eq!(first, by_textbook.exits(0).boards());
}
