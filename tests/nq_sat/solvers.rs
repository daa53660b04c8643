//! `--solver`, with scripts that misbehave and with the real ones.

use std::process::Stdio;

use crate::oracle::Case;
use crate::support::{Dir, ENCODINGS, Ran, wait_until};

const REAL: [&str; 6] = ["z3", "minisat", "cadical", "picosat", "cryptominisat5", "clasp"];

fn scripted(command: &str, script: &str) -> Ran {
    let dir = Dir::new();
    let ran = dir
        .write("solver", script)
        .nq(&format!("{command} --format list --solver 'sh solver \"an argument\"'"));
    assert_eq!(dir.list("tmp"), [""; 0]);
    ran
}

#[test]
fn a_command_gets_its_arguments_and_then_the_formula() {
    let script = "test \"$1\" = 'an argument' && grep -q '^p cnf 16 84$' \"$2\" && echo s SATISFIABLE && echo v 2 8 9 15 0";
    scripted("solve 4", script).exits(0).prints("[2, 4, 1, 3]\n");
    scripted("solve 3", "echo s UNSATISFIABLE; exit 20").exits(1).prints("[-1]\n");
    scripted("solve 4", "echo s UNKNOWN").exits(3).prints("");
    scripted("all 4", "echo c out of time").exits(3).prints("");
}

#[test]
fn any_command_can_ask_for_a_result_file() {
    let dir = Dir::new();
    dir.write("solver", "echo SATISFIABLE; test -s \"$1\" && test -n \"$2\" && printf 'SAT\\n2 8 9 15 0\\n' > \"${2#out=}\"; exit 10");
    let solve = |command| dir.nq(&format!("solve 4 --format list --solver '{command}'"));
    solve("sh solver").refuses("try `sh solver {cnf} {result}`");
    solve("sh solver {cnf} {result}").exits(0).prints("[2, 4, 1, 3]\n");
    solve("sh solver {cnf} out={result} {other}").exits(0).prints("[2, 4, 1, 3]\n");
    solve("sh solver {result}").refuses("needs {cnf}");
}

/// Each script does what the real program was seen to do.
#[cfg(unix)]
#[test]
fn solvers_with_habits_are_known_by_name() {
    let dir = Dir::new();
    let glucose = "test $# = 2 -a \"$1\" = -model || kill -ABRT $$; echo s UNSATISFIABLE; exit 20";
    let maple = "echo SATISFIABLE; printf 'SAT\\n2 8 9 15 0\\n' > \"$2\"; exit 10";
    for (name, script, code) in [
        ("glucose", glucose, 1),
        ("glucose-3.0_static", glucose, 1),
        ("glucose4", "echo c; echo '*** INTERRUPTED ***'; exit 1", 3),
        ("glucose-wrapper", "test $# = 1 && echo v 2 8 9 15 0", 0),
        ("maplesat_static", maple, 0),
        ("MapleSAT", maple, 0),
    ] {
        dir.write("script", format!("#!/bin/sh\n{script}"));
        let n = if code == 1 { 3 } else { 4 };
        let line = format!("cp script {name}; chmod +x {name}; nq-sat solve {n} --solver ./{name}");
        dir.sh(&line).exits(code);
    }
    scripted("solve 1 --fix 1,1", "kill -SEGV $$").exits(0).prints("[1]\n");
    dir.nq("encode 1 --fix 1,1 --compact -o full.cnf").exits(0);
    dir.nq_with("decode --cnf full.cnf", "s SATISFIABLE\nv \n").exits(0).prints("Q\n");
    dir.nq_with("decode -n 4", "s SATISFIABLE\nv \n").refuses("cut short");
    scripted("solve 4", "echo s SATISFIABLE; echo 'v '").refuses("not a solution");
}

#[test]
fn a_solver_that_fails_is_an_error_with_its_last_words() {
    Dir::new().nq("solve 4 --solver no-such-solver").refuses("`no-such-solver` could not be run");
    for script in [
        "kill -SEGV $$",
        "echo s UNSATISFIABLE; kill -ABRT $$",
        "echo s UNSATISFIABLE; exit 1",
        "echo s SATISFIABLE; exit 10",
        "echo v 1 6 11 16 0",
        "echo v 2 8 9 0",
        "true",
        "echo usage: solver FILE",
        "echo s UNKNOWN; exit 134",
    ] {
        let ran = scripted("solve 4", &format!("seq 1000 >&2; echo last words >&2; {script}"))
            .refuses("1000\nlast words");
        assert!(ran.err.len() < 400, "{}", ran.err);
    }
    scripted("all 4", "echo v 2 8 9 15 0")
        .exits(2)
        .prints("[2, 4, 1, 3]\n")
        .says("blocking clause");
}

const NO: &str = "echo s UNSATISFIABLE";

#[test]
fn a_no_that_our_engines_refute_is_an_error() {
    let dir = Dir::new();
    dir.write("no", NO).write("proving", format!("echo 0 > $2; {NO}"));
    dir.nq("encode 6 -o own.cnf").exits(0);
    for command in [
        "solve 8",
        "solve 300",
        "solve 8 --fix b4 --fix d5",
        "solve 7 --rules torus",
        "solve 5 --rules dominate",
        "solve 5 --rules dominate --block a1",
        "all 6",
        "count 8",
        "count 9 --fundamental",
        "count 6 --per-square",
        "count 6 --proof p",
        "count 4..5",
        "solve own.cnf",
        "count own.cnf",
    ] {
        dir.nq(&format!("{command} --solver 'sh no'")).refuses("solver `sh no` says");
    }
    dir.nq("solve 8 --solver 'sh proving {cnf} {proof}' --proof p").refuses("this is a solution");
    assert!(!dir.path("p").exists());
    assert_eq!(dir.nq("solve 3 --solver 'sh no'").exits(1).err, "nq-sat: no solution\n");
}

#[test]
fn a_listing_that_ends_too_soon_is_an_error() {
    let once = format!("if test -e done; then {NO}; else touch done; echo v 2 8 9 15 0; fi");
    let ran = scripted("all 4", &once).exits(2).prints("[2, 4, 1, 3]\n");
    ran.says("no other solution, but this is a solution: (1,3) (2,1) (3,4) (4,2)");
    Dir::new().write("once", once).nq("count 4 --solver 'sh once'").refuses("no other solution");
}

#[test]
fn a_no_that_stays_open_is_said_to_be_the_solver_s() {
    let dir = Dir::new();
    // Out of reach of every engine.
    dir.write("no", NO).nq("generate 40 --kind diagonals --diagonals 40 --seed 1 -o hard").exits(0);
    dir.nq("solve hard --solver 'sh no'").exits(1).says("is the word of solver `sh no`");
    dir.nq("solve hard --solver 'sh no' --timeout 0.5").exits(3);
    dir.nq("encode hard -o hard.cnf").exits(0);
    dir.nq_with("decode --cnf hard.cnf", "UNSAT").exits(1).says("the solver says");
}

#[test]
fn decode_holds_a_no_against_the_formula() {
    let dir = Dir::new();
    for (format, more) in
        [("dimacs", "1 0\n"), ("opb", "+1 x1 >= 1 ;\n"), ("smt2", "(assert x1)\n")]
    {
        let decoded = |text: String| dir.write("f", text).nq_with("decode --cnf f", "UNSAT\n");
        let encoded = |n| dir.nq(&format!("encode {n} --format {format}")).exits(0).out;
        decoded(encoded(6)).refuses("this is a solution");
        decoded(encoded(3)).exits(1).says("no solution");
        // No solution of the 6x6 board has a queen in a corner.
        let ran = decoded(encoded(6) + more).exits(1).says("the formula has no model");
        assert!(!ran.err.contains("no solution"));
    }
    dir.nq_with("decode", "UNSAT\n").exits(1).says("the solver says");
}

#[test]
#[ignore = "needs picosat"]
fn a_real_solver_under_an_assumption_is_caught() {
    Dir::new().nq("count 8 --solver 'picosat -a 1'").refuses("no other solution");
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_of_a_solver_outlives_a_stop() {
    for (command, signal) in [
        ("solve 8", "TERM"),
        ("all 10", "INT"),
        ("compare 8", "TERM"),
        ("solve 8 --timeout 1", "CONT"),
    ] {
        let dir = Dir::new();
        dir.write("solver", "trap '' TERM INT; sleep 600 & echo $$ $! >> pids; wait")
            .write("pids", "");
        let child = dir
            .command(&format!("{command} --solver 'sh solver'"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| dir.read("pids").ends_with('\n'));
        dir.sh(&format!("kill -{signal} {}", child.id()));
        Ran::from(child.wait_with_output().unwrap()).exits(3);
        assert_eq!(dir.list("tmp"), [""; 0]);
        let is_gone = |pid| {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z "))
        };
        let pids = dir.read("pids");
        wait_until(|| pids.split_whitespace().all(is_gone));
    }
}

#[test]
#[ignore = "needs minisat, cadical, picosat, cryptominisat5, clasp and z3"]
fn the_real_solvers_solve_and_list() {
    let dir = Dir::new();
    for solver in REAL {
        let run = |command: &str| dir.nq(&format!("{command} --solver {solver} --format list"));
        assert!(Case::empty(40).is_solved_by(&run("solve 40").exits(0).boards()[0]));
        run("solve 3").exits(1);
        run("solve 8 --fix 1,1 --fix 2,2").exits(1);
        run("all 1 --fix 1,1").exits(0).prints("[1]\n");
        assert_eq!(run("all 6 --amo sequential").exits(0).boards(), Case::empty(6).solutions());
        assert_eq!(run("all 9").exits(0).boards(), Case::empty(9).solutions());
        assert!(
            dir.nq(&format!("compare 8 --amo ladder --solver {solver} --format csv"))
                .exits(0)
                .out
                .contains(",sat,8,")
        );
    }
    assert_eq!(dir.list("tmp"), [""; 0]);
}

#[test]
#[ignore = "needs minisat"]
fn the_round_trip_through_minisat() {
    let round_trip = |encode: &str, decode: &str| {
        Dir::new().sh(&format!("nq-sat encode {encode} > q.cnf; minisat q.cnf q.out > log; nq-sat decode q.out --format list {decode}"))
    };
    assert!(Case::empty(8).is_solved_by(&round_trip("8", "").exits(0).boards()[0]));
    round_trip("3", "").exits(1);
    for amo in ENCODINGS {
        round_trip(&format!("8 --fix 1,1 --fix 2,5 --compact --amo {amo}"), "--cnf q.cnf")
            .prints("[1, 5, 8, 6, 3, 7, 2, 4]\n");
    }
}

#[test]
#[ignore = "needs cryptominisat5"]
fn a_projecting_solver_finds_92_boards_under_every_encoding() {
    for amo in ENCODINGS {
        let dir = Dir::new();
        let log = dir
            .sh(&format!(
                "nq-sat encode 8 --amo {amo} > q.cnf; cryptominisat5 --verb 0 --maxsol 1000 q.cnf"
            ))
            .out;
        assert_eq!(log.matches("s SATISFIABLE").count(), 92, "{amo}");
        assert_eq!(
            dir.nq_with("decode --cnf q.cnf --format list", log).boards(),
            Case::empty(8).solutions()
        );
    }
}
