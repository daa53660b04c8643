//! Other people's solvers and checkers, under every rule set.

use super::oracle::{Case, Queens, cases};
use crate::proofs::rate_accepts;
use crate::support::{Dir, Ran};

const SAT4J: &str = "java -jar /usr/share/java/org.sat4j.pb.jar";

/// The boards of JSON lines, as they were printed.
pub(super) fn boards_in_order(ran: &Ran) -> Vec<Queens> {
    let queens = |line| {
        let board: serde_json::Value = serde_json::from_str(line).unwrap();
        let queens: Queens = serde_json::from_value(board["queens"].clone()).unwrap();
        queens.into_iter().map(|(row, col)| (row - 1, col - 1)).collect()
    };
    ran.out.lines().map(queens).collect()
}

pub(crate) fn boards(ran: &Ran) -> Vec<Queens> {
    let mut boards = boards_in_order(ran);
    boards.sort();
    boards
}

/// Cases that have a formula and few solutions, each in the file `puzzle`.
fn saved(each: u64) -> impl Iterator<Item = (Dir, Case, Vec<Queens>)> {
    cases(each).filter(|case| case.wanted().is_some()).filter_map(|case| {
        let (dir, all) = (Dir::new(), case.solutions());
        dir.write("puzzle", case.json());
        (all.len() <= 60).then_some((dir, case, all))
    })
}

#[test]
#[ignore = "needs clasp, Sat4j, z3 and cvc5"]
fn opb_and_smt_make_the_round_trip() {
    let mut verdicts = std::collections::BTreeSet::new();
    for (i, (dir, case, all)) in saved(20).enumerate() {
        let flags = ["", "--compact", "--annotate"][i % 3];
        for (format, solver) in
            [("opb", "clasp -n 0 --quiet=0"), ("opb", SAT4J), ("smt2", "z3"), ("smt2", "cvc5")]
        {
            dir.nq(&format!("encode puzzle --format {format} {flags} -o f.{format}")).exits(0);
            let ran = dir
                .sh(&format!("{solver} f.{format} | nq-sat decode --cnf f.{format} --format json"));
            assert_eq!(ran.code, Some(all.is_empty().into()), "{solver} {flags} {case:?}: {ran:?}");
            let found = boards(&ran);
            assert!(if solver.starts_with("clasp") {
                found == all
            } else {
                found.iter().all(|board| all.contains(board))
            });
        }
        verdicts.insert((case.rules, all.is_empty()));
    }
    assert_eq!(verdicts.len(), 12, "{verdicts:?}");
}

#[test]
#[ignore = "needs minisat, cadical and rate"]
fn outside_solvers_list_and_rate_accepts_the_counts() {
    for (i, (dir, case, all)) in saved(25).enumerate() {
        let (solver, card) =
            (["minisat", "cadical"][i % 2], ["sequential", "totalizer", "network"][i % 3]);
        let listed = dir.nq(&format!("all puzzle --solver {solver} --card {card} --format json"));
        assert_eq!(boards(&listed.exits(all.is_empty().into())), all, "{case:?}");
        assert_eq!(
            dir.nq(&format!("count puzzle --card {card} --proof p")).number(),
            all.len() as u64
        );
        assert_eq!(dir.read("p/solutions.txt").lines().count(), all.len());
        let checked = dir.sh("rate p/formula.cnf p/proof.drat");
        assert!(checked.out.contains("s VERIFIED"), "{case:?}: {checked:?}");
    }
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_that_four_queens_cannot_dominate_the_chessboard() {
    let dir = Dir::new();
    dir.nq("solve 8 --rules dominate --queens 4 --proof p").exits(1);
    assert!(rate_accepts(&dir));
    dir.nq("encode 8 --rules dominate --queens 4").prints(&dir.read("p/formula.cnf"));
    dir.nq("solve 8 --rules dominate --queens 5 --proof none")
        .exits(0)
        .says("no proof was written");
}

#[cfg(unix)]
#[test]
fn a_false_model_is_blamed_on_its_solver() {
    let dir = Dir::new();
    dir.write("liar", "echo 's SATISFIABLE'; echo 'v 2 8 9 15 0'; exit 10");
    dir.nq("solve 4 --rules superqueens --solver 'sh liar'").refuses("a knight's move apart");
}

/// OEIS A075458 and A075324: 3 queens dominate 6×6, and it takes 4 that do not attack each other.
#[test]
#[ignore = "needs clasp"]
fn clasp_finds_the_fewest_queens_from_an_objective() {
    let dir = Dir::new();
    for (puzzle, fewest) in [
        ("6 --rules dominate", 3),
        ("6 --rules independent", 4),
        ("5 --rules dominate --fix c3 --block a5 --compact", 3),
    ] {
        dir.nq(&format!("encode {puzzle} --format opb -o f.opb")).exits(0);
        let ran = dir.sh("clasp --quiet=0 f.opb | nq-sat decode --cnf f.opb --format json");
        let ran = ran.exits(0).says(&format!("it takes {fewest} queens and no fewer"));
        assert!(
            ran.out.lines().last().unwrap().contains(&format!("\"k\":{fewest},")),
            "{}",
            ran.out
        );
    }
}

#[test]
fn only_the_solver_calls_a_dominating_set_the_smallest() {
    let dir = Dir::new();
    assert!(dir.nq("encode 3 --rules dominate --format opb").out.contains("\nmin: +1 x1 +1 x2 +1"));
    dir.nq("encode 3 --rules dominate --format opb -o f.opb").exits(0);
    let model = |queens: &[u32]| {
        let sign = |square| if queens.contains(&square) { "" } else { "-" };
        format!("v{}\n", String::from_iter((1..=9).map(|it| format!(" {}x{it}", sign(it)))))
    };
    let decoded = |answer: String, format| {
        dir.nq_with(&format!("decode --cnf f.opb --format {format}"), answer)
    };
    for answer in
        [model(&[1, 9]) + "s SATISFIABLE", model(&[1, 3, 9]) + &model(&[1, 9]) + "s UNKNOWN"]
    {
        let ran = decoded(answer, "svg").exits(3).says("2 queens are not the fewest: 1 will do");
        assert!(!ran.out.contains("fewest"));
    }
    decoded(format!("o 1\no 2\n{}s OPTIMUM FOUND", model(&[1, 9])), "json").exits(3);
    decoded(model(&[1, 9]) + "s OPTIMUM FOUND", "json").refuses("but this is a solution: (2,2)");
    decoded(model(&[5]) + "s SATISFIABLE", "json").exits(0);
    let both = decoded(model(&[1, 9]) + &model(&[5]) + "s OPTIMUM FOUND", "json").exits(0);
    assert_eq!(both.says("it takes 1 queen and no fewer").out.lines().count(), 2);
    decoded(model(&[1]) + "s OPTIMUM FOUND", "json").refuses("not a solution");
}
