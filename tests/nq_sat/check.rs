//! `check`.

use nq_sat_api::Square;
use proptest::prelude::*;

use crate::oracle::{Case, cases, for_seeded};
use crate::support::{Dir, nq, nq_with};

#[test]
fn verify_agrees_with_the_definition() {
    let boards = cases(1..=6).prop_flat_map(|case| {
        let shuffled = Just(Vec::from_iter(1..=case.n)).prop_shuffle();
        let near = Case::empty(case.n).solutions().into_iter().chain([vec![1]]).collect::<Vec<_>>();
        (
            Just(case),
            prop_oneof![shuffled, prop::sample::select(near), prop::collection::vec(1..8u32, 0..8)],
        )
    });
    for_seeded(3_000, boards, |(case, board)| {
        let queens = Vec::from_iter((0..).zip(&board).map(|(row, col)| Square::new(row, col - 1)));
        assert_eq!(case.puzzle().verify(&queens).is_ok(), case.is_solved_by(&board));
    });
}

#[test]
fn our_own_listings_pass_in_every_format() {
    for format in ["board", "list", "matrix", "json", "fen"] {
        let listing = nq(&format!("all 8 --format {format}")).out;
        assert!(nq_with("check -", listing).exits(0).out.contains("92 boards"));
    }
}

#[test]
fn listings_of_other_programs() {
    for (flags, listing) in [
        ("", "Solution 1: 2 4 1 3\nSolution 2: 3 1 4 2\nTotal: 2 solutions in 0.1 s"),
        (
            "",
            "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\nSolution 2:\n..Q.\nQ...\n...Q\n.Q..\n2 solutions",
        ),
        ("", ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..\n"),
        ("", "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]"),
        ("--base 0", "[(1, 3, 0, 2), (2, 0, 3, 1)]"),
        ("", "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n=========="),
        ("", "2413\n3142\n"),
        ("", "[2, 4, 1, 3]\nSolution 2: [3, 1, 4, 2]"),
        ("", "--- 1 ---\n2 4 1 3\n--- 2 ---\n3 1 4 2"),
        ("", "1) 2 4 1 3\n2) 3 1 4 2"),
        ("4", "# 1\n1,2\n2,4\n3,1\n4,3\n# 2\n1,3\n2,1\n3,4\n4,2"),
        ("4", "b4 d3 a2 c1\nc4 a3 d2 b1"),
        ("4", "1,2\n2,4\n3,1\n4,3\n\n1,3\n2,1\n3,4\n4,2"),
        ("4", "[(1, 2), (2, 4), (3, 1), (4, 3)]\n[(1, 3), (2, 1), (3, 4), (4, 2)]"),
        (
            "4",
            "Solving...\nAnswer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nAnswer: 2\nqueen(1,3) queen(2,1) queen(3,4) queen(4,2)\nSATISFIABLE",
        ),
    ] {
        let ran = nq_with(&format!("check {flags} -"), listing);
        assert!(ran.code == Some(0) && ran.out.contains("all 2 boards"), "{listing}\n{ran:?}");
    }
}

#[test]
fn faults_are_named() {
    let dir = Dir::new();
    dir.write("puzzle", ".Q..\n#...\n....\n....");
    let ran = dir.nq_with(
        "check - --puzzle puzzle",
        "[2, 4, 1, 3]\n[3, 1, 4, 2]\n[2, 3, _, 3]\n[2, 4, 1, 3]",
    );
    insta::assert_snapshot!(ran.exits(1).out);
    dir.write("puzzle", "b4").nq_with("check - --puzzle puzzle", "[2, 4, 1, 3]").exits(0);
    nq_with("check -", "[2, 4, 1, 3]\n[1, 3, 5, 2, 4]").exits(1);
}

#[test]
fn no_board_or_a_damaged_one_is_an_error() {
    nq_with("check -", "").refuses("empty");
    nq_with("check -", ".Q..\n...Q\nQ...\n..Q.\n\n[2, 3, 4, 2]").refuses("line 6");
    nq_with("check -", "No solutions found").refuses("no board");
    nq_with("check -", "2 4 1 3\n3 1 4 oops").refuses("line 2");
    nq_with("check -", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n").refuses("line 7");
}

fn listing(boards: &[Vec<u32>]) -> String {
    boards.iter().map(|board| format!("{board:?}\n")).collect()
}

#[test]
fn a_listing_that_must_be_whole_is_held_against_brute_force() {
    let all = Vec::from_iter(Case::empty(8).solutions());
    nq_with("check - --all", listing(&all)).exits(0);
    nq_with("check -", listing(&all[2..])).exits(0);
    let report = nq_with("check - --all --format json", listing(&all[2..])).exits(1).json();
    let mut first: Vec<Vec<u32>> = serde_json::from_value(report["first_missing"].clone()).unwrap();
    first.sort();
    assert_eq!(
        (&report["boards"], &report["missing"], &first[..]),
        (&90.into(), &2.into(), &all[..2])
    );
    // Neither a repeat nor a false board stands in for one that is missing.
    for stand_in in [all[1].clone(), (1..=8).collect()] {
        let text = listing(&[&[stand_in], &all[1..]].concat());
        let report = nq_with("check - --all --format json", text).exits(1).json();
        assert_eq!((&report["valid"], &report["missing"]), (&false.into(), &1.into()));
    }
    for none in ["", "[]\n", "[-1]\n"] {
        nq_with("check 3 - --all", none).exits(0);
        assert!(nq_with("check 4 - --all", none).exits(1).out.contains("lacks 2 of 2 solutions"));
    }
}

#[test]
fn every_solution_and_every_class_under_any_rules() {
    let dir = Dir::new();
    for case in crate::rules::oracle::cases(12) {
        let all = case.solutions();
        if all.len() < 2 || all.len() > 300 {
            continue;
        }
        dir.write("puzzle", case.json());
        let check = |boards: &[Vec<(i32, i32)>], flag: &str| {
            let line = |queens: &Vec<(i32, i32)>| {
                let queens = Vec::from_iter(queens.iter().map(|&(row, col)| [row + 1, col + 1]));
                serde_json::json!({"height": case.height, "width": case.width, "queens": queens})
                    .to_string()
                    + "\n"
            };
            let command = format!("check - --puzzle puzzle {flag} --format json");
            let report = dir.nq_with(&command, String::from_iter(boards.iter().map(line))).json();
            (report["valid"] == true, report["missing"].as_u64().unwrap())
        };
        assert_eq!(
            (check(&all, "--all"), check(&all[1..], "--all")),
            ((true, 0), (false, 1)),
            "{case:?}"
        );
        // The last of each class, where `all` prints the least.
        let classes = std::collections::BTreeMap::from_iter(
            all.iter().map(|it| (case.least_image(it), it.clone())),
        );
        let one_each = Vec::from_iter(classes.into_values());
        assert_eq!(check(&one_each, "--fundamental"), (true, 0), "{case:?}");
        assert_eq!(check(&one_each[1..], "--fundamental"), (false, 1), "{case:?}");
        assert_eq!(check(&all, "--fundamental"), (all.len() == one_each.len(), 0), "{case:?}");
    }
}

#[test]
fn several_listings_get_a_row_each() {
    let (dir, all) = (Dir::new(), Vec::from_iter(Case::empty(6).solutions()));
    dir.write("whole", listing(&all)).write("=short", listing(&all[1..]));
    dir.nq("check 6 whole =short --all --format csv").exits(1).prints(
        "file,valid,boards,missing,reason,error\nwhole,true,4,0,,\n'=short,false,3,1,it lacks 1 of 4 solutions,\n",
    );
    dir.nq("check whole =short")
        .exits(0)
        .prints("whole   valid    4 boards\n=short  valid    3 boards\n");
    let rows = dir.nq("check whole absent =short --all --format json").exits(2).out;
    let rows: Vec<serde_json::Value> = rows.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row["valid"].as_bool())),
        [Some(true), None, Some(false)]
    );
    assert_eq!(rows[1]["file"], "absent");
}
