//! Formulas of puzzles with givens and blocked squares.

use proptest::prelude::*;

use super::numberings::{Homework, Kind};
use crate::oracle::{Case, cases, for_seeded};
use crate::support::{Dir, ENCODINGS};

fn with_puzzle(case: &Case) -> Dir {
    let dir = Dir::new();
    dir.nq(&format!("draw {} --format json -o puzzle.json", case.args())).exits(0);
    dir
}

#[test]
fn our_formula_of_one_puzzle_is_held_against_another_as_brute_force_does() {
    let pairs = (4..=7u32).prop_flat_map(|n| (cases(n..=n), cases(n..=n), 0..ENCODINGS.len()));
    for_seeded(50, pairs, |(own, other, amo)| {
        let models = own.solutions();
        let mut asked = vec![own.clone(), other, Case::empty(own.n)];
        asked.extend(own.each_without_one().into_iter().take(1));
        for (case, compact) in asked.iter().flat_map(|case| [(case, ""), (case, "--compact")]) {
            let (dir, solutions) = (with_puzzle(case), case.solutions());
            dir.nq(&format!("encode {} --amo {} {compact} -o own.cnf", own.args(), ENCODINGS[amo]))
                .exits(0);
            let sound = models.iter().all(|model| solutions.contains(model));
            let complete = solutions.iter().all(|solution| models.contains(solution));
            let audit = |format| {
                dir.nq(&format!("audit own.cnf --puzzle puzzle.json --format {format}"))
                    .exits((!(sound && complete)).into())
            };
            let report = audit("json").json();
            assert!(report["sound"] == sound && report["complete"] == complete, "{report}");
            for (witness, is_model) in [("false_board", true), ("lost_solution", false)] {
                if let Some(board) =
                    Some(&report[witness]).filter(|it| !it.is_null()).map(Case::from_json)
                {
                    let board: Vec<_> = board.queens.iter().map(|queen| queen.1).collect();
                    assert_eq!(
                        (models.contains(&board), solutions.contains(&board)),
                        (is_model, !is_model)
                    );
                }
            }
            assert_eq!(audit("text").out.contains("sound: yes"), sound);
        }
    });
}

#[test]
fn a_large_compact_formula_passes_against_its_puzzle_alone() {
    let dir = Dir::new();
    let mut board = dir.nq("solve 600 --format json").json();
    board["queens"].as_array_mut().unwrap().retain(|queen| queen[0].as_u64().unwrap() % 15 > 0);
    dir.write("puzzle.json", board.to_string())
        .nq("encode puzzle.json --compact -o own.cnf")
        .exits(0);
    let report = dir.nq("audit own.cnf --puzzle puzzle.json --format json").exits(0).json();
    assert!(report["numbering"].as_str().unwrap().contains("header"));

    dir.nq("encode 8 --fix b4 --compact -o small.cnf").exits(0);
    let text = dir.nq("audit small.cnf").exits(1).says("--puzzle").out;
    assert!(text.contains("no variable for (5,2)"), "{text}");
}

#[test]
fn a_class_may_turn_the_board_of_a_puzzle_any_way() {
    let case = Case { queens: [(5, 2)].into(), blocked: [(1, 5)].into(), ..Case::empty(8) };
    assert!(case.each_without_one().iter().all(|less| less.solutions() != case.solutions()));
    let dir = with_puzzle(&case);
    for (seed, kind) in
        (0..12).flat_map(|seed| [Kind::Affine, Kind::Commented].map(|kind| (seed, kind)))
    {
        let mut work = Homework::new(8, kind, seed, "");
        work.clauses.push(vec![work.variables[33]]);
        let text = work.audit(&dir, "--puzzle puzzle.json").exits(1).out;
        assert!(text.contains("a queen stands on (1,5), which is blocked"), "{text}");
        work.clauses.push(vec![-work.variables[4]]);
        work.audit(&dir, "--puzzle puzzle.json").exits(0);
    }
    let text =
        Homework::new(8, Kind::Plain, 0, "").audit(&dir, "--puzzle puzzle.json").exits(1).out;
    assert!(text.contains("the given queen on (5,2) is missing"), "{text}");
}
