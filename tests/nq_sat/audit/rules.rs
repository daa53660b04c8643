//! `audit` under every rule set, with symmetry breaking, and what it says besides the verdict.

use std::collections::BTreeSet;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use varisat::{ExtendFormula, Lit, Solver};

use super::{dimacs, encoded};
use crate::encode::clauses;
use crate::rules::oracle::{At, Case, Queens, cases};
use crate::support::{Dir, ENCODINGS, nq, nq_with};

/// The boards of a formula in the plain numbering, up to the first that is no solution.
fn boards_of(clauses: &[Vec<i64>], case: &Case) -> BTreeSet<Queens> {
    let mut solver = Solver::new();
    let squares: Vec<At> = case.squares().collect();
    solver.new_var_iter(squares.len()).for_each(drop);
    for clause in clauses {
        solver.add_clause(&Vec::from_iter(clause.iter().map(|&it| Lit::from_dimacs(it as isize))));
    }
    let mut boards = BTreeSet::new();
    while solver.solve().unwrap() {
        let model = &solver.model().unwrap()[..squares.len()];
        let queens = model.iter().filter(|it| it.is_positive()).map(|it| squares[it.index()]);
        let queens: Queens = queens.collect();
        boards.insert(queens.clone());
        if !case.is_solution(&queens) {
            break;
        }
        solver.add_clause(&Vec::from_iter(model.iter().map(|&it| !it)));
    }
    boards
}

#[test]
fn damage_under_any_rules_is_judged_as_brute_force_does() {
    let (dir, mut random) = (Dir::new(), Pcg64Mcg::new(26));
    let mut verdicts = BTreeSet::new();
    for (i, case) in cases(40).filter(|case| case.wanted().is_some()).enumerate() {
        dir.write("puzzle.json", case.json());
        let options = format!("--amo {}", ENCODINGS[i % ENCODINGS.len()]);
        let text = dir.nq(&format!("encode puzzle.json {options}")).exits(0).out;
        let ran = dir.nq_with("audit - --puzzle puzzle.json --format json", text.clone());
        ran.exits(0).passes();

        let mut clauses = clauses(&text);
        for _ in 0..random.random_range(1..4).min(clauses.len() - 1) {
            let at = random.random_range(0..clauses.len());
            if random.random() { drop(clauses.remove(at)) } else { clauses[at][0] *= -1 }
        }
        let map = (1..=case.squares().count()).map(|it| format!("{it} "));
        dir.write("map", map.collect::<String>());
        let ran =
            dir.nq_with("audit - --puzzle puzzle.json --map map --format json", dimacs(&clauses));
        let (report, boards) = (ran.json(), boards_of(&clauses, &case));
        let sound = boards.iter().all(|board| case.is_solution(board));
        assert_eq!(report["sound"], sound, "{case:?} {report}");
        if sound {
            let complete = boards.len() == case.solutions().len();
            assert_eq!(report["complete"], complete, "{case:?} {report}");
            ran.exits((!complete).into());
        }
        verdicts.insert((case.rules, sound));
    }
    assert_eq!(verdicts.len(), 12);
}

#[test]
fn the_flags_or_the_header_name_the_rules() {
    let torus = nq("encode 7 --rules torus").out;
    nq_with("audit - --format json", torus.clone()).exits(0).passes();
    nq_with("audit - -n 7", torus.clone()).exits(1).says("its header has the torus rules");
    nq_with("audit - --rules torus", dimacs(&clauses(&torus))).exits(0);
    let classic = dimacs(&encoded(7, "pairwise"));
    let report = nq_with("audit - -n 7 --rules torus --format json", classic).exits(1).json();
    assert_eq!(report["false_board"]["rules"], "torus");

    for terms in ["--rules dominate --queens 3", "--queens 2", "--pawn b2", "--rules superqueens"] {
        let bare = dimacs(&clauses(&nq(&format!("encode 4x6 {terms}")).out));
        nq_with(&format!("audit - -n 4x6 {terms}"), bare.clone()).exits(0);
        assert_ne!(nq_with("audit - -n 4x6", bare).code, Some(0));
    }
    nq_with("audit - --rules dominate", torus.clone()).refuses("--queens");
    nq_with("audit - --pawn b2", torus).refuses("-n");
}

#[test]
fn sound_symmetry_breaking_passes_as_fundamental() {
    let with_units = |units: &[i64]| {
        let units = units.iter().map(|&it| vec![it]);
        dimacs(&Vec::from_iter(encoded(8, "pairwise").into_iter().chain(units)))
    };
    // Each class has a member whose top queen is in the left half, and some have none in the corner.
    nq_with("audit - -n 8", with_units(&[-5, -6, -7, -8])).exits(1);
    nq_with("audit - -n 8 --fundamental", with_units(&[-5, -6, -7, -8])).exits(0);
    nq_with("audit - -n 8 --fundamental", with_units(&[1])).exits(1);
    for terms in ["9", "7 --rules torus", "5 --rules dominate --queens 3"] {
        let text = nq(&format!("encode {terms} --break-symmetry")).exits(0).out;
        nq_with("audit -", text.clone()).exits(1);
        nq_with("audit - --fundamental", text).exits(0);
    }
}

/// The pairwise formula, less the pairs of squares that are dropped.
fn without(n: i64, is_dropped: impl Fn((i64, i64), (i64, i64)) -> bool) -> String {
    let square = |literal: i64| ((-literal - 1) / n, (-literal - 1) % n);
    let mut clauses = encoded(n as u32, "pairwise");
    clauses.retain(|it| it[0] > 0 || !is_dropped(square(it[0]), square(it[1])));
    dimacs(&clauses)
}

#[test]
fn every_missing_rule_is_named() {
    let rooks = without(6, |a, b| a.0 != b.0 && a.1 != b.1);
    let report = nq_with("audit - -n 6 --strict --format json", rooks.clone()).exits(1).json();
    assert_eq!(report["missing_rules"].as_array().unwrap().len(), 2);
    let row = nq_with("audit - -n 6 --format csv", rooks).out;
    assert!(
        row.contains("top left to bottom right; at most one queen in each diagonal from bottom")
    );
}

#[test]
fn an_encoder_that_is_right_by_luck_has_its_pairs_counted() {
    for n in 4..=10 {
        let is_at_corner =
            |(row, col): (i64, i64)| row.min(n - 1 - row) + col.min(n - 1 - col) == 1;
        let text = without(n, |a, b| {
            is_at_corner(a) && is_at_corner(b) && (a.0 - b.0).abs() == 1 && (a.1 - b.1).abs() == 1
        });
        let ran = nq_with("audit - --strict --format json", text).exits((n == 10).into());
        if (7..10).contains(&n) {
            assert_eq!((ran.json()["implied_only"].as_u64(), &*ran.err), (Some(4), ""));
        }
    }
    let whole = nq_with("audit - --strict --format json", without(8, |_, _| false)).exits(0);
    assert_eq!((whole.json()["implied_only"].as_u64(), &*whole.err), (Some(0), ""));
}
