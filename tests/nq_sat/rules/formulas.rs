//! The formulas of every rule set, read back by another parser and solved model by model.

use std::collections::BTreeSet;

use nq_sat_api::decode::{Decoded, Numbered};
use nq_sat_api::encode::{Amo, Card, Language};
use nq_sat_api::{EncodeOptions, Input, Puzzle, decode, encode};
use varisat::{ExtendFormula, Lit, Solver};

use super::oracle::{Queens, cases, queens_of};
use crate::support::{Dir, nq, nq_with};

fn dimacs_of(puzzle: &Puzzle, options: EncodeOptions) -> String {
    let mut text = Vec::new();
    encode(puzzle, Language::Dimacs, options).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The board of each model, helpers and all, so that a board with two models comes twice.
fn boards_of_models(cnf: &str) -> Vec<Queens> {
    let lines = cnf.lines().filter(|line| !line.starts_with('c'));
    let mut numbers = lines.map(|line| {
        line.split(' ').filter_map(|word| word.parse::<isize>().ok()).collect::<Vec<_>>()
    });
    let (sizes, mut solver) = (numbers.next().unwrap(), Solver::new());
    let clauses: Vec<Vec<_>> = numbers
        .map(|clause| clause.into_iter().take_while(|&l| l != 0).map(Lit::from_dimacs).collect())
        .collect();
    let highest =
        clauses.iter().flatten().map(|literal| literal.index() as isize + 1).max().unwrap_or(0);
    assert!(
        highest <= sizes[0] && clauses.len() as isize == sizes[1] && !clauses.contains(&Vec::new()),
        "{cnf}"
    );
    (1..=sizes[0])
        .map(Lit::from_dimacs)
        .for_each(|variable| solver.add_clause(&[variable, !variable]));
    clauses.iter().for_each(|clause| solver.add_clause(clause));
    let (numbered, mut boards) = (
        Numbered::by_text(Input::new("cnf", cnf), &Default::default(), &Default::default())
            .unwrap()
            .0,
        Vec::new(),
    );
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        let answer: String = model.iter().map(|literal| format!("{literal} ")).collect();
        let decoded = decode(
            &Input::new("model", format!("v {answer}0")),
            Some(&numbered),
            &Default::default(),
        );
        let Ok(Decoded::Boards { solutions, .. }) = decoded else { panic!("{decoded:?}\n{cnf}") };
        boards.push(queens_of(&solutions[0]));
        solver.add_clause(&model.into_iter().map(|literal| !literal).collect::<Vec<_>>());
    }
    boards.sort();
    boards
}

#[test]
fn each_solution_is_one_model() {
    let mut used = BTreeSet::new();
    for (i, case) in cases(200).enumerate().filter(|(_, case)| case.wanted().is_some()) {
        let (puzzle, all, seed) = (case.puzzle(), case.solutions(), i / 6);
        if all.len() > 200 || puzzle.classic().is_some() {
            continue;
        }
        let mut options = EncodeOptions {
            amo: [None, Some(Amo::LADDER)][seed / 12 % 2],
            ..EncodeOptions::default()
        };
        (options.card, options.compact, options.annotate) =
            (Some(Card::ALL[seed % 3]), seed / 3 % 2 == 0, seed / 6 % 2 == 0);
        let cnf = dimacs_of(&puzzle, options);
        assert_eq!(boards_of_models(&cnf), all, "{case:?} {options:?}");
        assert_eq!(
            Numbered::by_text(
                Input::new("cnf", cnf.clone()),
                &Default::default(),
                &Default::default()
            )
            .unwrap()
            .0
            .puzzle(),
            &puzzle
        );
        used.extend((cnf.contains(" card=") && !all.is_empty()).then_some((case.rules, seed % 3)));

        options.break_symmetry = true;
        let classes = |boards: &[Queens]| {
            BTreeSet::from_iter(boards.iter().map(|queens| case.least_image(queens)))
        };
        assert_eq!(
            classes(&boards_of_models(&dimacs_of(&puzzle, options))),
            classes(&all),
            "{case:?}"
        );
    }
    assert_eq!(used.len(), 6 * 3, "{used:?}");
}

#[test]
fn annotating_adds_only_comments() {
    for (puzzle, remarks) in [
        (
            "4 --fix 1,2 --block 4,4",
            [
                "c 7 is square (2,3)\n",
                "c row 2: at least one queen\n5 6 7 8 0\n",
                "c the blocked squares: no queen\n-16 0\n",
            ],
        ),
        (
            "2x3 --rules superqueens",
            [
                "c 4 is square a1\n",
                "c rank 1: exactly one queen\n4 5 6 0\n",
                "c the knight's move from a2 to c1: at most one queen\n-1 -6 0\n",
            ],
        ),
        (
            "3 --rules dominate --queens 2",
            [
                "c Variables from 10 on are helpers.\n",
                "c b3 and the squares that attack it: at least one queen\n1 2 3 4 5 6 8 0\n",
                "c the board: exactly 2 queens\n",
            ],
        ),
    ] {
        let [plain, annotated] =
            ["", "--annotate"].map(|flag| nq(&format!("encode {puzzle} {flag}")).exits(0).out);
        let is_kept = |line: &&str| {
            !line.starts_with("c ") || line.starts_with("c nq-sat") || line.starts_with("c p ")
        };
        assert!(annotated.lines().filter(is_kept).eq(plain.lines()));
        assert!(remarks.iter().all(|remark| annotated.contains(remark)), "{annotated}");
    }
}

/// `Header::parse` is what the release decodes with.
#[test]
fn a_reader_of_version_1_refuses_the_header_of_other_rules() {
    for puzzle in [
        "5 --rules torus",
        "4x5",
        "5 --queens 4",
        "5 --pawn 2,2",
        "5 --format opb",
        "5 --format smt2",
    ] {
        let formula = nq(&format!("encode {puzzle}")).exits(0).out;
        assert!(formula.contains(" nq-sat 2 ") && !formula.contains(" nq-sat 1 "));
    }
}

#[test]
fn a_damaged_header_is_refused() {
    let (dir, whole) = (Dir::new(), nq("encode 4x5 --pawn 2,2 --fix 1,2").out);
    for (from, to, cause) in [
        ("nq-sat 2", "nq-sat 3", "version 1 and 2, not 3"),
        ("rules=queens", "rules=kings", "`kings` is not a rule set"),
        ("rules=queens", "rules=regions", "expected `stars=`"),
        ("height=4", "height=4000000000", "outside the limit"),
        (" k=4", "", "expected `k=`"),
        ("pawns 2,2", "pawns 5,2", "line 3: `5,2` is not a square of the 4x5 board"),
        ("c nq-sat end\n", "", "cut short"),
    ] {
        dir.write("f.cnf", whole.replace(from, to))
            .nq_with("decode --cnf f.cnf", "UNSAT")
            .refuses(cause);
    }
}

#[test]
fn decode_reads_the_answers_of_opb_and_smt_solvers() {
    let dir = Dir::new();
    dir.nq("encode 1x3 --format opb -o f").exits(0);
    let decoded = |answer: &str| dir.nq_with("decode --cnf f --format fen", answer);
    for (answer, boards) in [
        ("c Answer: 1\nv x1 -x2\nv -x3\nc Answer: 2\nv -x1 -x2 x3\ns SATISFIABLE\n", "Q2\n2Q\n"),
        ("s SATISFIABLE\nv -x1 x2 -x3 \nc Total wall clock time\n", "1Q1\n"),
        (
            "sat\n(\n  (define-fun x3 () Bool\n    true)\n  (define-fun x1 () Bool\n    false)\n  (define-fun n ((x!0 Bool)) Int\n    (ite x!0 1 0))\n)\n",
            "2Q\n",
        ),
        ("sat\n(model\n(define-fun x1 () Bool false)\n(define-fun x2 () Bool true)\n)\n", "1Q1\n"),
        ("sat\n((x1 true)\n (x2 false)\n (x3 false))\n", "Q2\n"),
    ] {
        decoded(answer).exits(0).prints(boards);
    }
    nq_with("decode", "unsat\n(error \"line 9 column 10: model is not available\")\n").exits(1);
    decoded("unknown\n(error \"model is not available\")\n").exits(3);
    decoded("s SATISFIABLE\nv x1 -x2").refuses("cut short");
    decoded("sat\n(\n(define-fun x1 () Bool true)\n").refuses("cut short");
    decoded("v x1 x2 -x3").refuses("not a solution");
    for format in ["opb", "smt2"] {
        let formula = nq(&format!("encode 4 --format {format}")).out;
        decoded(&formula).refuses("this is a formula");
        nq_with("solve -", formula).refuses("this is a formula");
    }
}
