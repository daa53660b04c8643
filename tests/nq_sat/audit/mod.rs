//! `audit`.

use proptest::prelude::*;
use varisat::{ExtendFormula, Lit, Solver};

use crate::encode::clauses;
use crate::oracle::{Case, attacks, for_seeded};
use crate::support::{ENCODINGS, Ran, fixture, nq, nq_with};

mod class;
#[cfg(unix)]
mod encoders;
mod layouts;
mod numberings;
mod puzzles;
mod rules;
mod strict;
mod written;

impl Ran {
    /// The JSON of a right formula in the plain numbering.
    #[track_caller]
    fn passes(self) -> Self {
        let report = self.json();
        assert!(report["sound"] == true && report["complete"] == true, "{report}");
        assert!(report["verdict"] == "right" && report["numbering"].is_null(), "{report}");
        self
    }
}

pub(crate) fn dimacs(clauses: &[Vec<i64>]) -> String {
    let variables = clauses.iter().flatten().map(|lit| lit.abs()).max().unwrap_or(0);
    let lines = clauses
        .iter()
        .map(|clause| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0\n");
    format!("p cnf {variables} {}\n{}", clauses.len(), lines.collect::<String>())
}

fn audit(n: u32, clauses: &[Vec<i64>]) -> Ran {
    nq_with(&format!("audit - -n {n} --format json"), dimacs(clauses))
}

pub(crate) fn encoded(n: u32, amo: &str) -> Vec<Vec<i64>> {
    clauses(&nq(&format!("encode {n} --amo {amo}")).out)
}

/// Whether the clauses have a model with exactly these queens.
fn allows(clauses: &[Vec<i64>], board: &Case) -> bool {
    let mut solver = Solver::new();
    let unit = |i: u32| {
        vec![
            i64::from(i + 1)
                * if board.queens.contains(&(i / board.n + 1, i % board.n + 1)) { 1 } else { -1 },
        ]
    };
    for clause in (0..board.n * board.n).map(unit).chain(clauses.iter().cloned()) {
        solver.add_clause(
            &clause.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect::<Vec<_>>(),
        );
    }
    solver.solve().unwrap()
}

fn is_solution(board: &Case) -> bool {
    board.queens.len() == board.n as usize
        && board.queens.iter().all(|&a| board.queens.iter().all(|&b| a == b || !attacks(a, b)))
}

/// Checks that each witness in a report is one.
fn assert_witnesses(report: &serde_json::Value, clauses: &[Vec<i64>]) {
    for (verdict, witness, is_lost) in
        [("sound", "false_board", false), ("complete", "lost_solution", true)]
    {
        assert_eq!(report[verdict] == false, !report[witness].is_null());
        if let Some(board) = Some(&report[witness]).filter(|it| !it.is_null()).map(Case::from_json)
        {
            assert_eq!(
                (is_solution(&board), allows(clauses, &board)),
                (is_lost, !is_lost),
                "{report}"
            );
        }
    }
}

#[test]
fn the_usual_mistakes_are_diagnosed() {
    for (name, diagnosis) in [
        (
            "one-diagonal-direction",
            "at most one queen in each diagonal from bottom left to top right",
        ),
        ("no-at-least-one", "at least one queen in each row"),
        ("diagonal-at-least-one", "line 15: 1 8 15 22 29 36 0"),
        ("neighbours-only", "at most one queen in each row"),
        ("reused-helpers", "line 16: -2 38 0\n  line 20: -38 39 0\n  line 38: -10 -39 0\n"),
    ] {
        let ran = nq(&format!("audit {} -n 6", fixture(&format!("audit/{name}.cnf")))).exits(1);
        assert!(ran.out.contains(diagnosis), "{}", ran.out);
    }
    nq(&format!("audit {} -n 6 --format json", fixture("audit/rows-only.cnf"))).exits(0).passes();
}

#[test]
fn every_encoding_passes_and_spare_models_are_noted() {
    for (amo, n) in ENCODINGS.into_iter().flat_map(|amo| [(amo, 8), (amo, 14)]) {
        let ran = audit(n, &encoded(n, amo)).exits(0).passes();
        // In these three the squares determine every helper.
        assert_eq!(
            ran.err.contains("several models"),
            !["pairwise", "ladder", "commander"].contains(&amo),
            "{amo}"
        );
    }
    for n in 1..=3 {
        audit(n, &encoded(n, "pairwise")).exits(0).passes();
    }
}

#[test]
fn rules_that_follow_only_by_counting_are_not_needed() {
    let n = 20;
    let in_one_row = |clause: &Vec<i64>| {
        clause.iter().all(|lit| (lit.abs() - 1) / n == (clause[0].abs() - 1) / n)
    };
    for keeps_rows in [true, false] {
        let mut clauses = encoded(n as u32, "pairwise");
        clauses.retain(|clause| {
            if clause[0] > 0 { in_one_row(clause) } else { keeps_rows || !in_one_row(clause) }
        });
        audit(n as u32, &clauses).exits(0).passes();
    }
}

#[test]
fn random_damage_is_judged_as_brute_force_does() {
    let formulas = ENCODINGS.map(|amo| encoded(4, amo));
    let boards: Vec<_> = (0..1u32 << 16)
        .map(|bits| Case {
            queens: (0..16)
                .filter(|i| bits >> i & 1 == 1)
                .map(|i| (i / 4 + 1, i % 4 + 1))
                .collect(),
            ..Case::empty(4)
        })
        .collect();
    let damage = prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 1..4);
    for_seeded(80, (0..formulas.len(), damage), |(amo, damage)| {
        let mut clauses = formulas[amo].clone();
        for (index, deletes) in damage {
            let index = index.index(clauses.len());
            if deletes { drop(clauses.remove(index)) } else { clauses[index][0] *= -1 }
        }
        let mut solver = Solver::new();
        clauses.iter().for_each(|clause| {
            solver.add_clause(
                &clause.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect::<Vec<_>>(),
            )
        });
        let mut allowed = Vec::new();
        while solver.solve().unwrap() && allowed.len() < 3 {
            let squares = &solver.model().unwrap()[..16];
            allowed.push(
                &boards[squares
                    .iter()
                    .filter(|lit| lit.is_positive())
                    .map(|lit| 1 << lit.index())
                    .sum::<usize>()],
            );
            solver.add_clause(&squares.iter().map(|&lit| !lit).collect::<Vec<_>>());
        }
        let sound = allowed.into_iter().all(is_solution);
        let complete =
            boards.iter().filter(|board| is_solution(board)).all(|board| allows(&clauses, board));
        let report = audit(4, &clauses).exits((!(sound && complete)).into()).json();
        assert_eq!(
            (report["sound"].as_bool(), report["complete"].as_bool()),
            (Some(sound), Some(complete))
        );
        assert_witnesses(&report, &clauses);
    });
}

#[test]
fn a_rare_loss_is_found_on_a_board_too_large_to_list() {
    let rare: Vec<_> = (0..)
        .zip(&nq("solve 16 --first --format list").boards()[0])
        .map(|(row, &col)| -(row * 16 + i64::from(col)))
        .collect();
    let with = |more: &[Vec<i64>]| [&encoded(16, "sequential"), more].concat();
    for clauses in [
        with(std::slice::from_ref(&rare)),
        with(&[vec![-1, 9_000], vec![-9_000, 9_001], vec![-9_001]]),
    ] {
        let report = audit(16, &clauses).exits(1).json();
        assert_witnesses(&report, &clauses);
    }
    // Through a helper that reads many lines, only a sample can be tried.
    let hidden = with(&[[&rare[..], &[9_000]].concat(), vec![-9_000]]);
    let report = audit(16, &hidden).exits(3).json();
    assert!(report["sound"] == true && report["complete"].is_null());
}

#[test]
fn dimacs_as_people_write_it() {
    let clean = dimacs(&encoded(5, "pairwise"));
    let (header, body) = clean.split_once('\n').unwrap();
    for (text, warning) in [
        (format!("\u{feff}c title\r\n{}", clean.replace(' ', "\t").replace('\n', "\r\n")), "mark"),
        (format!("{header}\n{}", body.replace(' ', "\n")), ""),
        (format!("{header}\n{}\n%\n0\n", body.replace('\n', " ")), "does not start a comment"),
        (format!("p  cnf  24  7\nc late comment\n{body}"), "7 clauses"),
        (body.into(), "missing"),
        (clean[..clean.len() - 2].into(), "no closing 0"),
    ] {
        let ran = nq_with("audit - -n 5 --format json", text).exits(0).passes().says(warning);
        assert_eq!(ran.err.is_empty(), warning.is_empty());
    }
    nq_with("audit - -n 5", "p cnf 2 1\n1 x 0").refuses("line 2");
    nq_with("audit - -n 5", "").refuses("no clauses");
}

#[test]
fn slips_of_notation_are_named() {
    let clauses = encoded(4, "pairwise");
    let from_zero: Vec<_> = clauses
        .iter()
        .map(|clause| clause.iter().map(|lit| lit - lit.signum()).collect())
        .collect();
    let ran = nq_with("audit - -n 4", dimacs(&from_zero)).exits(1).says("variables start at 1");
    assert!(ran.out.contains("a square is variable 0, first on line 2"), "{}", ran.out);
    nq_with("audit - -n 4", dimacs(&clauses).replace(" 0\n", "\n"))
        .exits(1)
        .says("must end with 0");
    for n in [2, 3, 5, 8] {
        let ran = nq_with(&format!("audit - -n {n}"), dimacs(&clauses)).exits(1);
        ran.prints(&format!(
            "wrong: this is a right formula, but of the 4x4 board, not the {n}x{n} one.\n"
        ))
        .says(&format!("is -n {n} right?"));
    }
}
