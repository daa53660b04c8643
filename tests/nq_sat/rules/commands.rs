//! The commands under other rules.

use serde_json::json;

use super::oracle::Case;
use crate::support::{Dir, fixture, nq, nq_with};

#[test]
fn what_the_rules_do_not_have_is_refused() {
    for (command, cause) in [
        ("solve 7 --rules torus --pawn a1", "the torus rules have no pawns"),
        ("solve 6x8 --rules torus", "need a square board"),
        ("solve 8 --stars 2", "no stars"),
        ("solve 8 --rules regions", "need a map"),
        ("solve 7 --rules torus --first", "--first is for the classic rules alone"),
        ("solve 6x8 --engine hybrid", "--engine hybrid is for the classic rules alone"),
        ("count 8 --queens 7 --device gpu", "--device gpu is for the classic"),
        (
            "solve 8 --rules torus --engine search --proof p",
            "with --engine search is for the classic",
        ),
        ("solve 8 --card network --engine search", "--card needs the sat, dpll or cdcl engine"),
        ("encode 8 --rules dominate", "give --queens K"),
        ("encode 8 --rules independent --format smt2", "give --queens K"),
        ("solve 8 --rules dominate --proof p", "give --queens K"),
        ("count 8 --rules dominate --proof p", "give --queens K"),
        ("encode 8 --format opb --amo ladder", "go with --format dimacs"),
        ("encode 1001 --format smt2", "limit of n = 1,000"),
        ("solve 8x6 --format list", "try --format json"),
        ("solve 8 --rules dominate --format list", "try --format json"),
        ("draw 8 --pawn a1 --format matrix", "would lose the pawns"),
        ("solve 6x8 --fix 7,1", "off the 6x8 board"),
        ("solve 6x8 --pawn i1", "off the 6x8 board"),
        ("solve 0x8", "outside the limit"),
        ("solve 8x1001", "from 1 to 1000"),
        ("solve 100000000 --pawn 1,1", "from 1 to 1000"),
        ("solve 101 --rules dominate", "from 1 to 100"),
        ("count 65 --queens 9 --engine search", "try --engine sat"),
    ] {
        let dir = Dir::new();
        dir.nq(command).refuses(cause);
        assert_eq!(dir.list("."), ["tmp"], "{command}");
    }
}

#[test]
fn a_number_that_cannot_fit_has_no_solution() {
    let map = fixture("regions.txt");
    for puzzle in [
        "40 --queens 41",
        "20x30 --queens 30",
        "5 --queens 99999999999",
        "3 --rules dominate --queens 10",
        "100 --rules dominate --queens 9",
        "600 --rules torus",
        &format!("{map} --stars 4000000000"),
    ] {
        nq(&format!("solve {puzzle} --format json")).exits(1).prints("");
        assert_eq!(nq(&format!("count {puzzle}")).number(), 0);
    }
    nq("solve 20x30 --queens 30 --engine sat").exits(1);
}

/// Each of these lost an engine for minutes, or would without its theorem.
#[test]
fn large_easy_boards_are_solved() {
    for puzzle in [
        "100 --pawn 40,40",
        "80 --queens 79 --fix 5,5",
        "97 --rules torus",
        "60 --rules superqueens",
        "90x70 --fix 1,1",
        "100 --rules dominate --queens 5000",
    ] {
        let board = nq(&format!("solve {puzzle} --format json")).exits(0).out;
        nq_with("check -", board).exits(0);
    }
}

#[test]
fn a_stop_is_not_none() {
    for command in [
        "solve 52 --rules dominate",
        "count 40 --rules superqueens",
        "count 52 --rules independent",
        "explain 52 --rules dominate",
    ] {
        nq(&format!("{command} --timeout 0.2")).exits(3).prints("").says("timed out");
    }
    nq("solve 52 --rules dominate --timeout 2").exits(3).says("it takes at least");
    let diagonal =
        json!({"n": 40, "rules": "dominate", "queens": Vec::from_iter((1..=40).map(|i| [i, i]))});
    nq_with("check - --timeout 20", diagonal.to_string()).exits(1);
}

#[test]
fn a_rectangle_has_its_own_ranks_and_forms() {
    let expected = json!({"height": 3, "width": 5, "rules": "queens", "queens": [[3, 5]]});
    assert_eq!(nq("draw 3x5 --fix e1 --format json").json(), expected);
    for text in [
        "e1",
        "3,5",
        "_ _ 5",
        "5/5/4Q",
        ".....\n.....\n....Q",
        "3 . . . . .\n2 . . . . .\n1 . . . . Q\n  a b c d e",
        "0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,1",
        r#"{"queens": ["e1"]}"#,
    ] {
        assert_eq!(nq_with("draw 3x5 - --format json", text).exits(0).json(), expected, "{text}");
    }
    // Without the size it may be a square board that was cut short.
    nq_with("solve -", ".....\n.....\n....Q").refuses("put its size, HxW");
    nq_with("solve 3x6 -", ".....\n.....\n....Q").refuses("3x5, not 3x6");
    nq_with("solve 3x5 -", "_ _ 6").refuses("off the 3x5 board");
    assert!(nq("draw 3x5").out.starts_with("n = 3x5\n"));
    assert_eq!(Dir::new().write("3x5", "2 4 1 3").nq("count 3x5").number(), 1);
    assert_eq!(
        nq("solve 8x8 --queens 8 --rules queens --format json").out,
        nq("solve 8 --format json").out
    );
}

#[test]
fn pawns_are_read_from_grids_and_fen() {
    let expected =
        json!({"n": 4, "rules": "queens", "queens": [[1, 1]], "pawns": [[1, 2], [3, 3], [3, 4]]});
    for text in [
        "QP..\n....\n..PP\n....",
        "q p . .\n. . . .\n. . p p\n. . . .",
        "♛,♟,,\n,,,\n,,♙,♙\n,,,",
        "QP2/4/2pP/4 w - - 0 1",
        "n = 4\nqueens: a4\npawns: b4 c2 d2",
        "n = 4\npiece,row,col\nqueen,1,1\npawn,1,2\npawn,3,3\npawn,3,4",
    ] {
        assert_eq!(nq_with("draw - --format json", text).exits(0).json(), expected, "{text}");
    }
    for text in ["p1", "p1\nq11", "P1,", "p 1"] {
        let read = nq_with("draw 20 - --format json", text).exits(0).json();
        assert!(
            read["queens"].as_array().unwrap().contains(&json!([20, 16]))
                && read["rules"].is_null(),
            "{text}"
        );
    }
    nq_with("solve 8 -", "p1\nb4").refuses("p1 is off");
    nq("solve 8 --fix a1 --pawn a1").exits(1).says("a1 stands on a pawn");
}

#[test]
fn check_names_what_each_rule_set_forbids() {
    let map = format!("--puzzle {}", fixture("regions.txt"));
    for (flags, board, flaw) in [
        (
            "--rules torus",
            "2 4 1 3",
            "the queens on 1,2 and 4,3 attack each other along a diagonal",
        ),
        ("--rules superqueens", "2 4 1 3", "the queens on 1,2 and 2,4 are a knight's move apart"),
        ("4 --rules dominate --queens 2", "a1 b2", "no queen attacks d3"),
        ("4 --rules dominate", "a1 b2 c3 d4", "are not the fewest: 3 are enough"),
        ("4 --rules independent --queens 2", "b2 c3", "attack each other"),
        ("4 --queens 3", "a1 b3", "the board has 2 queens, and needs 3"),
        ("4 --queens 1 --pawn a1", "a1", "a1 stands on a pawn"),
        (&map, "1 4 6 3 5 2", "region F has no queen, and needs 1"),
        (&map, "2 3 6 4 5 1", "the queens on 1,2 and 2,3 touch"),
        (
            &map,
            r#"{"n":6,"rules":"torus","queens":[[1,2],[2,4],[3,6],[4,3],[5,5],[6,1]]}"#,
            "other rules",
        ),
    ] {
        let ran = nq_with(&format!("check {flags} -"), board).exits(1);
        assert!(ran.out.contains(flaw), "{flags}: {}", ran.out);
    }
    nq_with("check - --rules regions", "2 4 6 3 5 1").refuses("after --puzzle");
    nq(&format!("check {}", fixture("regions.txt"))).refuses("after --puzzle");
    nq_with("check 4 - --queens 2 --pawn b1", "a1 c1").exits(0);
}

#[test]
fn every_listing_passes_check() {
    let (dir, map) = (Dir::new(), fixture("regions.txt"));
    for (puzzle, formats) in [
        ("5 --rules dominate", "board matrix fen"),
        ("5x7", "board matrix fen list"),
        ("6 --queens 6 --pawn 3,3", "board matrix fen"),
        ("7 --rules torus", "list"),
        ("2x8", "board matrix fen list"),
        ("8x2", "board matrix fen"),
        ("3x8", "board matrix fen list"),
        ("1x8", "board fen list"),
    ] {
        let boards = format!("all {} boards", nq(&format!("count {puzzle}")).number());
        for format in formats.split(' ') {
            dir.nq(&format!("all {puzzle} --format {format} -o boards")).exits(0);
            assert!(dir.nq(&format!("check {puzzle} boards")).exits(0).out.contains(&boards));
        }
        assert!(
            nq_with("check -", nq(&format!("all {puzzle} --format json")).out)
                .exits(0)
                .out
                .contains(&boards)
        );
    }
    let lines = "a8 e6 f5 c3 h1\na8 f6 c4 d3 h1\nh8 c6 f4 e3 a1";
    assert!(nq_with("check 8 - --rules dominate", lines).exits(0).out.contains("all 3 boards"));
    // The fewest beside these givens are more than on the empty board.
    nq_with("check -", nq("solve 5 --rules dominate --fix a1 --fix a2 --fix b1 --format json").out)
        .exits(0);
    for format in ["board", "list", "matrix", "fen", "json"] {
        nq_with(
            &format!("check - --puzzle {map}"),
            nq(&format!("solve {map} --format {format}")).out,
        )
        .exits(0);
    }
}

#[test]
fn explain_names_the_regions_to_blame() {
    // A and B both lie in the top row.
    let ran = nq_with("explain -", "AABBB\nCCCCC\nCCDDD\nDDDEE\nEEEEE").exits(1);
    assert!(
        ran.out.starts_with("none: regions A and B need 1 queen each, and lie within row 1,"),
        "{}",
        ran.out
    );
    assert_eq!(
        nq_with("explain - --format json", "AABBB\nCCCCC\nCCDDD\nDDDEE\nEEEEE").json()["regions"],
        json!([1, 2])
    );
}

/// Checks the board of `solve` with the brute force's own rules, and returns what was said.
fn solved(case: &Case) -> String {
    let ran = nq_with("solve - --format json --stats", case.json()).exits(0);
    let queens: Vec<(i32, i32)> = serde_json::from_value(ran.json()["queens"].clone()).unwrap();
    let queens: Vec<_> = queens.into_iter().map(|(row, col)| (row - 1, col - 1)).collect();
    assert!(case.is_solution(&queens), "{case:?}");
    ran.err
}

#[test]
fn a_torus_is_solved_by_a_line_through_its_givens() {
    for (n, k, givens, blocked) in [
        (101, None, vec![], vec![(0, 0)]),
        (49, None, vec![(0, 0)], vec![(1, 2), (1, 3)]),
        (97, None, vec![(4, 4), (9, 77)], vec![(0, 0)]),
        (35, Some(30), vec![(20, 3)], Vec::from_iter((0..35).map(|col| (5, col)))),
    ] {
        let (givens, blocked) = (givens.into_iter().collect(), blocked.into_iter().collect());
        let case =
            Case { rules: "torus", height: n, width: n, k, givens, blocked, ..Case::default() };
        assert!(solved(&case).contains("engine: formula"), "{case:?}");
    }
}

#[test]
fn large_dominations_are_found_by_local_search() {
    for (rules, height, width, k) in [
        ("independent", 60, 60, 50),
        ("independent", 70, 70, 69),
        ("dominate", 64, 64, 45),
        ("dominate", 60, 90, 52),
    ] {
        let mut case = Case { rules, height, width, k: Some(k), ..Case::default() };
        assert!(solved(&case).contains("engine: local search"), "{case:?}");
        (case.givens, case.blocked, case.pawns) =
            ([(0, 0)].into(), [(7, 9)].into(), [(5, 5)].into());
        solved(&case);
    }
    // It proves nothing, but the SAT solver beside it does: the pawns wall in three corners.
    let walls = [(0, 1), (1, 0), (1, 1), (0, 68), (1, 68), (1, 69), (68, 0), (68, 1), (69, 1)];
    let (rules, pawns) = ("dominate", walls.into());
    let case = Case { rules, height: 70, width: 70, k: Some(2), pawns, ..Case::default() };
    nq_with("solve - --format json", case.json()).exits(1).prints("");
}

#[test]
fn a_far_slower_method_is_announced() {
    for command in ["count 65 --queens 9", "all 70 --rules superqueens --limit 1", "count 129"] {
        nq(&format!("{command} --timeout 2")).says("one by one, which is far slower");
    }
    nq("count 40 --timeout 2").exits(3).says("every solution is visited, which is far slower");
    for command in ["count 65 --queens 2", "count 8 --engine sat", "solve 70 --rules superqueens"] {
        assert_eq!(nq(command).exits(0).err, "");
    }
}
