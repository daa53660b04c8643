//! `explain`.

use nq_sat_api::explain;
use nq_sat_api::explain::Verdict;
use nq_sat_run::Settings;

use crate::oracle::{Case, board_of, cases, for_seeded};
use crate::support::nq;

fn assert_minimal(case: &Case, culprits: &Case, has_solution: impl Fn(&Case) -> bool) {
    assert!(
        culprits.n == case.n
            && culprits.queens.is_subset(&case.queens)
            && culprits.blocked.is_subset(&case.blocked)
    );
    assert!(!has_solution(culprits));
    assert!(culprits.each_without_one().iter().all(has_solution), "{culprits:?}");
}

#[test]
fn explanations_agree_with_brute_force() {
    for_seeded(400, cases(1..=8), |case| {
        let all = case.solutions();
        match explain(&case.puzzle(), Default::default(), &Settings::default()).unwrap().verdict() {
            Verdict::None { culprits, .. } => {
                assert_minimal(&case, &Case::of(culprits), |case| !case.solutions().is_empty())
            }
            Verdict::Unique(solution) => assert_eq!([board_of(solution)], all[..]),
            Verdict::Several { boards: solutions, forced } => {
                let [a, b] = solutions.each_ref().map(board_of);
                assert!(a < b && all.contains(&a) && all.contains(&b));
                let is_forced = |&(row, col): &(u32, u32)| {
                    !case.queens.contains(&(row, col))
                        && all.iter().all(|board| board[row as usize - 1] == col)
                };
                assert!(
                    (1..)
                        .zip(a)
                        .filter(is_forced)
                        .eq(forced.iter().map(|square| (square.row.0 + 1, square.col.0 + 1)))
                );
            }
        }
    });
}

#[test]
fn the_three_verdicts_in_json() {
    let json = |flags| nq(&format!("explain 8 --format json {flags}"));
    json("--fix 1,1 --fix 2,5")
        .exits(0)
        .prints("{\"verdict\":\"unique\",\"solutions\":[[1,5,8,6,3,7,2,4]]}\n");
    json("--fix b4 --fix d5").exits(0).prints("{\"verdict\":\"several\",\"solutions\":[[5,1,8,4,2,7,3,6],[5,7,1,4,2,8,6,3]],\"forced\":[[1,5]]}\n");
    assert_eq!(json("--fix 1,1 --fix 2,7").exits(0).json()["verdict"], "several");
    let none = json("--fix 1,1 --fix 2,3 --fix 7,2").exits(1).json();
    assert_eq!(
        (none["verdict"].as_str(), Case::from_json(&none["culprits"]).queens.len()),
        (Some("none"), 2)
    );
    nq("explain 3 --fix 1,1 --format json")
        .exits(1)
        .prints("{\"verdict\":\"none\",\"culprits\":{\"n\":3,\"queens\":[]}}\n");
}

#[test]
fn large_boards_are_explained_too() {
    let case = Case { queens: [(1, 1), (5, 5), (9, 2)].into(), ..Case::empty(3_000) };
    let culprits = Case::from_json(
        &nq(&format!("explain {} --format json", case.args())).exits(1).json()["culprits"],
    );
    assert_eq!(culprits.queens, [(1, 1), (5, 5)].into());
    let several = nq("explain 3000 --format json").exits(0).json();
    assert_eq!(
        (several["verdict"].as_str(), several["forced"].as_array().map(Vec::len)),
        (Some("several"), Some(0))
    );
}
