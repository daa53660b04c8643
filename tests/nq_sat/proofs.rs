//! `--proof`, checked by `rate`.

use crate::encode::clauses;
use crate::oracle::{Case, cases, for_seeded};
use crate::support::{Dir, ENCODINGS};

pub(crate) fn rate_accepts(dir: &Dir) -> bool {
    dir.sh("rate p/formula.cnf p/proof.drat").out.contains("s VERIFIED")
}

/// What `encode` writes for the puzzle with the options in the formula's first line.
fn encoded_like(dir: &Dir, puzzle: &str, formula: &str) -> String {
    let first: Vec<_> = formula.lines().next().unwrap().split([' ', '=']).collect();
    dir.nq(&format!(
        "encode {puzzle} --amo {} {}",
        first[6],
        if first[8] == "1" { "--compact" } else { "" }
    ))
    .out
}

#[test]
fn the_formula_of_a_proof_is_the_one_that_encode_writes() {
    let dir = Dir::new();
    for (puzzle, flags) in [
        ("3", ""),
        ("8 --fix 1,1 --fix 2,3", "--amo binary"),
        ("6 --fix 1,1", "--engine search"),
        ("500 --fix 1,1 --fix 2,2", ""),
    ] {
        dir.nq(&format!("solve {puzzle} {flags} --proof p")).exits(1);
        let formula = dir.read("p/formula.cnf");
        assert_eq!(formula, encoded_like(&dir, puzzle, &formula));
        assert_eq!(formula.contains("compact=1"), puzzle.starts_with("500"));
        assert_eq!(dir.read("p/proof.drat").lines().last().map(str::trim), Some("0"));
    }
    dir.nq("solve 8 --proof new/p").exits(0);
    assert_eq!(dir.list(""), ["p", "tmp"]);
}

#[test]
fn a_certificate_lists_each_solution_and_blocks_it() {
    let dir = Dir::new();
    dir.nq("count 7 --proof p").prints("40\n");
    let boards: Vec<Vec<u32>> = dir
        .read("p/solutions.txt")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let blocking = boards
        .iter()
        .map(|board| (0..).zip(board).map(|(row, &col)| -(7 * row + i64::from(col))).collect());
    let expected: Vec<_> = clauses(&dir.nq("encode 7").out).into_iter().chain(blocking).collect();
    assert_eq!(clauses(&dir.read("p/formula.cnf")), expected);
    assert_eq!(
        std::collections::BTreeSet::from_iter(boards),
        Case::empty(7).solutions().into_iter().collect()
    );
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_every_proof() {
    for_seeded(150, (cases(1..=9), 0..ENCODINGS.len()), |(case, amo)| {
        let (dir, expected) = (Dir::new(), case.solutions().len());
        let amo = format!("--amo {}", ENCODINGS[amo]);
        assert_eq!(
            dir.nq(&format!("count {} {amo} --proof p", case.args())).number(),
            expected as u64
        );
        assert!(rate_accepts(&dir));
        for flags in [&amo, "--engine search", "--first"].iter().filter(|_| expected == 0) {
            dir.nq(&format!("solve {} {flags} --proof p", case.args())).exits(1);
            assert!(rate_accepts(&dir), "{flags}");
        }
    });
}

#[test]
#[ignore = "needs rate"]
fn rate_rejects_a_certificate_that_lacks_a_solution() {
    let dir = Dir::new();
    dir.nq("count 8 --proof p").prints("92\n");
    let formula = dir.read("p/formula.cnf").replace("p cnf 64 836", "p cnf 64 835");
    dir.write("p/formula.cnf", format!("{}\n", formula.trim_end().rsplit_once('\n').unwrap().0));
    assert!(!rate_accepts(&dir));
}
