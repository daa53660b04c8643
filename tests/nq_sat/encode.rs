//! `encode`, read back by the `dimacs` crate and solved apart from the product's own runner.

use nq_sat_encode::{Amo, EncodeOptions, Formula, read_header};
use proptest::prelude::*;
use varisat::{ExtendFormula, Lit, Solver};

use crate::oracle::{Board, Case, attacks, cases, for_seeded};
use crate::support::{ENCODINGS, nq};

/// The clauses, once the `p` line has been found exact.
pub(crate) fn clauses(cnf: &str) -> Vec<Vec<i64>> {
    let dimacs::Instance::Cnf { num_vars, clauses } = dimacs::parse_dimacs(cnf).unwrap() else {
        panic!("not CNF")
    };
    let number = |lit: &dimacs::Lit| {
        lit.var().to_u64() as i64 * if lit.sign() == dimacs::Sign::Pos { 1 } else { -1 }
    };
    let clauses: Vec<Vec<_>> =
        clauses.iter().map(|clause| clause.lits().iter().map(number).collect()).collect();
    assert_eq!(clauses.iter().flatten().map(|lit| lit.unsigned_abs()).max(), Some(num_vars));
    assert!(cnf.contains(&format!("\np cnf {num_vars} {}\n", clauses.len())));
    assert!(clauses.iter().all(|clause| !clause.is_empty()));
    clauses
}

/// The distinct boards of the models, by the documented numbering.
fn boards(case: &Case, compact: bool, cnf: &str) -> Vec<Board> {
    let mut squares: Vec<_> =
        (1..=case.n).flat_map(|row| (1..=case.n).map(move |col| (row, col))).collect();
    squares.retain(|&square| {
        !compact
            || !(case.blocked.contains(&square)
                || case.queens.iter().any(|&given| attacks(given, square)))
    });
    let mut solver = Solver::new();
    for clause in clauses(cnf) {
        solver.add_clause(
            &clause.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect::<Vec<_>>(),
        );
    }
    let mut boards = Vec::new();
    while solver.solve().unwrap() {
        let mut model = solver.model().unwrap();
        model.retain(|lit| lit.is_positive() && lit.index() < squares.len());
        let mut queens = if compact { case.queens.clone() } else { Default::default() };
        queens.extend(model.iter().map(|lit| squares[lit.index()]));
        boards.push(queens.into_iter().map(|(_, col)| col).collect());
        solver.add_clause(&model.into_iter().map(|lit| !lit).collect::<Vec<_>>());
    }
    boards.sort();
    boards
}

#[test]
fn the_models_of_every_variant_are_the_solutions() {
    for_seeded(
        500,
        (cases(2..=9), 0..Amo::ALL.len(), any::<[bool; 2]>()),
        |(case, amo, [compact, breaks])| {
            let mut options =
                EncodeOptions { amo: Some(Amo::ALL[amo]), ..EncodeOptions::default() };
            (options.compact, options.break_symmetry) = (compact, breaks);
            let mut cnf = Vec::new();
            Formula::of(&case.puzzle(), options).unwrap().write_dimacs(&mut cnf).unwrap();
            let cnf = String::from_utf8(cnf).unwrap();
            assert_eq!(read_header(&cnf).unwrap().0, case.puzzle());
            let (n, amo, flags) = (case.n, options.amo.unwrap(), [compact, breaks].map(u8::from));
            let first = format!(
                "c nq-sat 1 n={n} amo={amo} compact={} break-symmetry={}\n",
                flags[0], flags[1]
            );
            assert!(cnf.starts_with(&first), "{first}");

            let (found, expected) = (boards(&case, compact, &cnf), case.solutions());
            if breaks && case.symmetries().len() > 1 {
                assert!(found.iter().all(|board| expected.contains(board)));
                assert_eq!(case.classes(&found), case.classes(&expected));
            } else {
                assert_eq!(found, expected);
            }
        },
    );
}

#[test]
fn breaking_symmetry_drops_most_images() {
    let found = boards(&Case::empty(8), false, &nq("encode 8 --break-symmetry").out);
    assert!((12..=23).contains(&found.len()), "{} of 92 boards are left", found.len());
}

#[test]
fn the_textbook_formula() {
    insta::assert_snapshot!(nq("encode 3 --fix 1,2 --block 3,3").exits(0).out);
    let cnf = nq("encode 8").exits(0).out;
    assert!(cnf.starts_with("c nq-sat 1 n=8 amo=pairwise compact=0 break-symmetry=0\n"));
    assert_eq!(clauses(&cnf).len(), 744);
}

#[test]
fn auto_is_pairwise_up_to_30() {
    assert!(
        nq("encode 30 --fix 1,1 --break-symmetry").out.starts_with("c nq-sat 1 n=30 amo=pairwise ")
    );
    assert!(nq("encode 31").out.starts_with("c nq-sat 1 n=31 amo=commander "));
}

fn projections(cnf: &str) -> [bool; 2] {
    ["\nc ind 1 2 ", "\nc p show 1 2 "].map(|line| cnf.contains(line))
}

/// Counts assignments, helpers and all, as a counter does that misses its line.
fn models(cnf: &str, most: usize) -> usize {
    let mut solver = Solver::new();
    for clause in clauses(cnf) {
        solver
            .add_clause(&Vec::from_iter(clause.iter().map(|&lit| Lit::from_dimacs(lit as isize))));
    }
    let next = |_: &usize| {
        let model = solver.solve().unwrap().then(|| solver.model().unwrap());
        model
            .map(|model| solver.add_clause(&Vec::from_iter(model.into_iter().map(|lit| !lit))))
            .is_some()
    };
    (0..most).take_while(next).count()
}

#[test]
fn a_formula_has_both_projections_exactly_where_a_board_has_several_models() {
    for (amo, n, boards) in ENCODINGS.into_iter().flat_map(|amo| [(amo, 6, 4), (amo, 9, 352)]) {
        let ran = nq(&format!("encode {n} --amo {amo}")).exits(0);
        let has_several = models(&ran.out, boards + 1) > boards;
        assert_eq!(projections(&ran.out), [has_several, true], "{amo} {n}");
        assert_eq!(ran.err.contains("--projection"), has_several);
    }
}

#[test]
fn the_default_formula_suits_every_counter() {
    let solved = nq("solve 40 --format list").boards().remove(0);
    let case = Case { queens: (1..).zip(solved).take(31).collect(), ..Case::empty(40) };
    let ran = nq(&format!("encode {}", case.args())).exits(0);
    assert_eq!((projections(&ran.out), ran.err.as_str()), ([false, true], ""));
    assert_eq!(models(&ran.out, 1_000), case.solutions().len());
    let auto = |n| Formula::of(&Case::empty(n).puzzle(), EncodeOptions::default()).unwrap();
    assert_eq!([9_000, 10_000].map(|n| auto(n).amo()), [Amo::COMMANDER, Amo::PRODUCT]);
    assert_eq!(auto(10_000).projection(), nq_sat_encode::Projection::Show);
}

#[test]
fn the_projection_can_be_chosen() {
    for (lines, expected) in
        [("ind", [true, false]), ("show", [false, true]), ("both", [true; 2]), ("none", [false; 2])]
    {
        let ran = nq(&format!("encode 8 --amo sequential --projection {lines}")).exits(0);
        assert_eq!((projections(&ran.out), ran.err.as_str()), (expected, ""));
        assert_eq!(read_header(&ran.out).unwrap().0.shape(), 8.into());
    }
}

#[test]
fn the_p_line_is_exact_on_long_lines() {
    for amo in ENCODINGS {
        assert!(
            clauses(&nq(&format!("encode 37 --amo {amo} --break-symmetry")).out).len() > 10_000
        );
    }
}

#[test]
fn a_full_board_has_an_empty_compact_formula() {
    assert!(nq("encode 1 --fix 1,1 --compact").exits(0).out.ends_with("\nc p show 0\np cnf 0 0\n"));
}
