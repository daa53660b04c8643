//! `decode`.

use crate::oracle::Case;
use crate::support::{Dir, fixture, nq, nq_with};

/// [2, 4, 1, 3], with every variable.
const FOUR: &str = "-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16";

#[test]
fn captured_solver_output() {
    let decoded = |name| nq(&format!("decode {} --format list", fixture(name))).exits(0);
    decoded("solver-output/minisat-6.result").prints("[5, 3, 1, 6, 4, 2]\n");
    for name in ["solver-output/picosat-6-all.out", "solver-output/clasp-6-all.out"] {
        assert_eq!(decoded(name).boards(), Case::empty(6).solutions());
    }
}

#[test]
fn a_header_of_version_1_still_decodes() {
    let (model, cnf) = (fixture("stored/header-1.model"), fixture("stored/header-1.cnf"));
    let ran = nq(&format!("decode {model} --cnf {cnf} --format json")).exits(0);
    ran.prints("{\"n\":8,\"queens\":[[1,5],[2,1],[3,8],[4,4],[5,2],[6,7],[7,3],[8,6]],\"blocked\":[[8,1]]}\n");
}

#[test]
fn models_as_solvers_and_scripts_print_them() {
    let utf16 = |text: String| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let outputs: [Vec<u8>; 7] = [
        format!("SAT\r\n{FOUR} 0\r\n").into(),
        format!("s SATISFIABLE\nv {FOUR}\n").into(),
        format!("v {FOUR} 0\nv {FOUR} 0\ns UNSATISFIABLE\n").into(),
        format!("v {FOUR} 0\ns UNKNOWN\n").into(),
        format!("{FOUR} 0").into(),
        format!("[{}]\n", FOUR.replace(' ', ", ")).into(),
        utf16(format!("SAT\r\n{FOUR} 0\r\n")),
    ];
    for output in outputs {
        nq_with("decode --format list", output).exits(0).prints("[2, 4, 1, 3]\n");
    }
    nq_with("decode -n 4 --format list", "v 2 8 9 15 17 -18 0").exits(0).prints("[2, 4, 1, 3]\n");
}

#[test]
fn verdicts_without_a_model() {
    nq_with("decode --format list", "UNSAT\n").exits(1).prints("[-1]\n");
    nq_with("decode -n 8", "s UNSATISFIABLE\n").exits(1).prints("").says("audit");
    assert!(!nq_with("decode -n 3", "s SOLUTIONS 0\n").exits(1).err.contains("audit"));
    for log in ["INDET\n", "s UNKNOWN\n", "c 12 conflicts\n"] {
        nq_with("decode --format list", log).exits(3).prints("");
    }
}

#[test]
fn bad_models_are_errors() {
    for (flags, output, cause) in [
        ("", "", "empty"),
        ("", "s SATISFIABLE\n", "no model"),
        ("", "v 2 8 9 15 0\n", "--cnf"),
        ("", "p cnf 1 1\n1 0\n", "a formula"),
        ("-n 4", "c\nv 2 8 9 15 -2 0\n", "line 2: the model has variable 2 both"),
        ("-n 4", "v -1 2 8 9 15\n", "cut short"),
        ("-n 4", "v 1 6 11 16 0\n", "1,1 and 2,2"),
        ("-n 4", "v 2 8 9 15 0\nv 2 8 9 0\n", "line 2: the model is not a solution: row 4"),
        ("-n 4", "v 2 8 nine 15 0\n", "`nine`"),
    ] {
        nq_with(&format!("decode {flags}"), output).refuses(cause);
    }
}

#[test]
fn the_header_holds_the_model_to_the_puzzle() {
    let dir = Dir::new();
    dir.nq("encode 4 --fix 1,3 -o cnf").exits(0);
    dir.nq_with("decode --cnf cnf", format!("{FOUR} 0")).refuses("1,3 is missing");
    let cnf = dir.read("cnf");
    for (damaged, cause) in [
        (cnf.replace("nq-sat 1", "nq-sat 9"), "version"),
        (cnf.replace("queens 1,3", "queens 1,5"), "line 2"),
        (cnf[..70].into(), "line 2"),
    ] {
        dir.write("cnf", damaged).nq_with("decode --cnf cnf", format!("{FOUR} 0")).refuses(cause);
    }
}

#[test]
fn only_the_header_of_a_long_formula_is_read() {
    for format in ["dimacs", "opb", "smt2"] {
        let formula = nq(&format!("encode 200 --rules torus --format {format}")).exits(0).out;
        let start = nq_sat_formats::load_header(formula.as_bytes()).unwrap();
        assert!(start.len() < formula.len() / 2, "{format}");
        let (puzzle, _) = nq_sat_encode::read_header(&start).unwrap();
        assert_eq!((puzzle.rules().name(), puzzle.shape().side()), ("torus", Some(200)));
    }
}
