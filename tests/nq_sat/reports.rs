//! What contests, courses and other programs print, and the slips that people make with arguments.

use crate::oracle::Case;
use crate::support::{Dir, Ran, fixture, nq, nq_with};

fn report(command: &str, file: &str) -> Ran {
    nq(&format!("{command} {}", fixture(&format!("reports/{file}"))))
}

/// Lists every text whose check does not exit so, with these words in its output or its notes.
#[track_caller]
fn checks(code: i32, texts: &[(&str, &str, &str)]) {
    let wrong = texts.iter().filter_map(|(flags, text, words)| {
        let ran = nq_with(&format!("check {flags} -"), *text);
        let is_right = ran.code == Some(code) && format!("{}{}", ran.err, ran.out).contains(words);
        (!is_right).then(|| format!("{text}\n=> {ran:?}\n\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn givens(flags: &str, text: &str) -> (Vec<(u32, u32)>, Ran) {
    let ran = nq_with(&format!("draw {flags} - --format json"), text).exits(0);
    (Case::from_json(&ran.json()).queens.into_iter().collect(), ran)
}

#[test]
fn the_reported_files() {
    for (command, file, code, words) in [
        ("check", "numbered-listing.txt", 0, "all 4 boards"),
        ("check --base 0 5", "nested-pairs.txt", 0, "all 3 boards"),
        ("check 5", "answer-set-per-line.txt", 0, "all 4 boards"),
        ("check", "trailing-total.txt", 0, "all 3 boards"),
        ("check", "flatzinc-array1d.txt", 0, "the board is"),
        ("check 6", "squares-run-together.txt", 0, "the board is"),
        ("check --base 0 5", "merged-false-valid.txt", 1, "board 2: it repeats board 1"),
        ("draw --format list", "named-values.txt", 0, "[4, 1, 5, 2, 6, 3]"),
    ] {
        assert!(report(command, file).exits(code).out.contains(words), "{file}");
    }
    report("count --base 0 6", "size-count-header.txt").refuses("line 1").says("`blocked:`");
    for file in ["star-reserved.txt", "star-reserved-quiet.txt"] {
        report("count", file).refuses("`*` may be a queen");
    }
}

#[test]
fn boards_are_not_merged_into_one_that_passes() {
    let (twice, halves) = ("board 2: it repeats board 1", "2 of 2 boards");
    checks(
        1,
        &[
            ("4", "[[(1,2),(2,4)], [(3,1),(4,3)]]", halves),
            ("4", "[(1,2),(2,4)]\n[(3,1),(4,3)]", halves),
            ("4", "[\n [\n  [1,2],\n  [2,4],  # top\n ],\n [\n  [3,1],\n  [4,3]\n ]\n]", halves),
            ("4", "[[\"b4\",\"d3\"],[\"a2\",\"c1\"]]", halves),
            ("4", "[{(1,2)}, {(2,4),(3,1),(4,3)}]", halves),
            ("4", "[[(1,2),(2,4),(3,1),(4,3)], []]", "board 2: row 1 has no queen"),
            ("4", "[[b4,d3,a2,c1],[c1,b4,d3,a2]]", twice),
            ("4", "b4 d3 a2 c1 b4 d3 a2 c1", twice),
            ("4", "1,2\n2,4\n3,1\n4,3\n4,3\n3,1\n2,4\n1,2", twice),
            ("4", "b4 d3 a2 c1\nb4 d3", "1 of 2 boards"),
            ("4", "q(1,2) q(2,4) q(3,1) q(4,3)\nq(4,3) q(1,2) q(2,4) q(3,1)", twice),
            ("4", "Answer: 1\nq(1,2)\nq(2,4)\nAnswer: 2\nq(3,1)\nq(4,3)", halves),
            ("", "[{1: 2, 2: 4, 3: 1, 4: 3}, {4: 3, 3: 1, 2: 4, 1: 2}]", twice),
            ("4", "[{1: 2, 2: 4}, {3: 1, 4: 3}]", halves),
            // One line is one board, however many queens it has.
            ("4", "b4 d3 a2 c1 c4 a3 d2 b1", "1 of 1 board"),
            ("4", "q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,1)", "1 of 2 boards"),
            (
                "4",
                "b4 d3 a2 c1\nc4 a3 d2\nc4 a3 d2 b1",
                "board 2: rank 1 has no queen\ninvalid: 1 of 3",
            ),
        ],
    );
}

#[test]
fn one_board_may_be_wrapped() {
    let one = "the board is a complete solution";
    checks(
        0,
        &[
            ("4", "b4 d3\na2 c1", one),
            ("4", "[(1,2), (2,4),\n (3,1), (4,3)]", one),
            ("4", "(1,2) (2,4)\n(3,1) (4,3)", one),
            ("4", "[[(1,2)], [(2,4)], [(3,1)], [(4,3)]]", one),
            ("4", "queen(1,2) queen(2,4)\nqueen(3,1) queen(4,3)\nSATISFIABLE", one),
            (
                "4",
                "Answer: 1\n\nqueen(1,2) queen(2,4)\n\nqueen(3,1) queen(4,3)\n\nSATISFIABLE",
                one,
            ),
            ("4", "b4 d3 a2 c1 c1", one),
        ],
    );
}

#[test]
fn separate_lists_are_never_one_puzzle() {
    for text in ["[[(1,1),(2,5)], [(3,8),(4,6)]]", "[[1,1]]\n[[2,5]]", "Board 1: a1\nBoard 2: b5"] {
        nq_with("count 8 -", text).refuses("several lists");
    }
    nq_with("solve 4 -", "b4 d3 a2 c1\nc4 a3 d2 b1").refuses("2 boards");
}

#[test]
fn captured_answers_of_clingo_minizinc_and_z3() {
    let folder = crate::support::repository().join("fixtures/answers");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap()).collect();
    assert!(files.len() > 10);
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let ran = nq_with("check 6 -", text.as_str());
        assert!(ran.code == Some(0) && ran.out.contains("all 4 boards"), "{file:?}: {ran:?}");
        assert_ne!(nq_with("check 7 -", text).code, Some(0));
    }
}

#[test]
fn values_and_arrays_as_programs_print_them() {
    for (flags, text) in [
        ("", "{0: 1, 1: 3, 2: 0, 3: 2}"),
        ("", "{3: 3, 0: 2, 2: 1, 1: 4}"),
        ("", "Solution: {1: 2, 2: 4, 3: 1, 4: 3}"),
        ("--base 0", "{1: 1, 2: 3, 3: 0, 4: 2}"),
        ("", "{'Q1': 2, 'Q2': 4, 'Q3': 1, 'Q4': 3}"),
        ("", "{\n  \"1\": 2,\n  \"2\": 4,\n  \"3\": 1,\n  \"4\": 3\n}"),
        ("", "{'n': 4, 'queens': [(1, 2), (2, 4), (3, 1), (4, 3)]}"),
        ("4", "{(0, 1): True, (1, 3): True, (2, 0): True, (3, 2): True, (0, 0): False}"),
        ("", "sat\n[Q_4 = 3, Q_1 = 2,\n Q_3 = 1, Q_2 = 4]"),
        ("", "[q__0 = 1, q__1 = 3, q__2 = 0, q__3 = 2]"),
        ("", "q[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3\nFound 1 solution"),
        ("4", "x_1_2 = 1.0\nx_2_4 = 1.0\nx_3_1 = 1.0\nx_4_3 = 1.0"),
        ("", "((Q_1 2)\n (Q_2 4)\n (Q_3 1)\n (Q_4 3))"),
        ("", "1 -> 2, 2 -> 4, 3 -> 1, 4 -> 3"),
        ("", "q = [0: 1, 1: 3, 2: 0, 3: 2];\n----------"),
        ("", "q = array1d(0..3, [1, 3, 0, 2]);"),
        ("", "n = 4;\nq = array1d(1..4,\n [2, 4, 1, 3]);"),
        ("4", "b4d3a2c1"),
        ("4", "Solution 1: B4D3A2C1"),
        ("4", "Qb4Qd3Qa2Qc1"),
        ("4", "{queen(1,2), queen(2,4), queen(3,1), queen(4,3)}"),
        ("4", "Answer: 1\nqueen(1) -queen(1,1) queen(1,2) queen(2,4) queen(3,1) queen(4,3)"),
    ] {
        assert_eq!(givens(flags, text).0, [(1, 2), (2, 4), (3, 1), (4, 3)], "{text}");
    }
    // Beside a board to check, the other variables of a program change nothing.
    for text in [
        "sat\n[k = 7, Q_4 = 3, Q_1 = 2,\n Q_3 = 1, Q_2 = 4]",
        "at(1,2) at(2,4) at(3,1) at(4,3)",
        "Answer: 1\ndim(1) dim(2) dim(3) dim(4) board(1,1) on(1,2) on(2,4) on(3,1) on(4,3)",
        "up = array1d(1..4, [3, 6, 4, 7]);\nq = array1d(1..4, [2, 4, 1, 3]);",
    ] {
        nq_with("check 4 -", text).exits(0);
        nq_with("count 4 -", text).refuses("line");
    }
    nq_with("count 4 -", "[Q_1 = 2, Q_2 = 4,\n Q_3 = x, Q_4 = 3]").refuses("line 2");
    assert_eq!(givens("8", "{5: 2}").0, [(5, 2)]);
    assert_eq!(givens("", "{1: 2, 2: None, 3: 1, 4: 0, 5: 0}").0, [(1, 2), (3, 1)]);
    checks(
        2,
        &[
            ("", "{1: 2, 2: 4, 4: 3}", "N is needed"),
            ("", "{1: 1, 2: 2, 3: 0, 4: 3}", "--base"),
            ("4", "{1: 2, 2: 4, 2: 1, 4: 3}", "two values"),
            ("4", "{1: 2, 2: 4, 3: 1, 5: 3}", "row 5 is off"),
            ("4", "[r_1 = 1, r_2 = 2, c_1 = 2, c_2 = 4]", "another kind"),
            ("", "q = array1d(1..5, [2, 4, 1, 3]);", "4 entries"),
            (
                "",
                "a = array1d(1..4, [2, 4, 1, 3]);\nb = array1d(1..4, [1, 1, 1, 1]);",
                "`a` and `b`",
            ),
            ("4", "Answer: 1\nqueen(1,1,2) queen(2,2,4)", "queen(1,1,2)"),
            ("4", "Answer: 1\nqueen(1,2) queen(2,x)", "line 2"),
            ("4", "queen(1,2) quen(2,4)", "`quen(2,4)`"),
            ("", "board(4). board(8).", "not 4x4"),
            ("4", "b4d3a2c5", "c5 is off"),
        ],
    );
}

#[test]
fn serial_numbers_and_totals_are_no_columns() {
    let two = "all 2 boards";
    checks(
        0,
        &[
            ("", "1 2 4 1 3\n2 3 1 4 2", two),
            ("4", "7,2,4,1,3\n8,3,1,4,2\n2", two),
            ("", "n = 4\n1 [2, 4, 1, 3]\n2 [3, 1, 4, 2]", two),
            ("--base 0", ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1", two),
            ("", "3\t2 4 1 3\n17\t3 1 4 2", two),
            ("", "SOLN   COLUMN\n #   1 2 3 4\n\n 1   2 4 1 3", "the board is"),
            ("", "1\n2 4 1 3\n2\n3 1 4 2\n2", two),
            ("", "2\n2 4 1 3\n3 1 4 2", two),
            ("", "[2, 4, 1, 3]\n[3, 1, 4, 2]\n\n2", two),
            ("", "2413\n3142\n2", two),
            ("", "2 4 1 3\n1", "the board is"),
            ("4", "1 b4 d3 a2 c1\n2 c4 a3 d2 b1\n2", two),
            ("4", "1 (1,2) (2,4) (3,1) (4,3)\n2 (1,3) (2,1) (3,4) (4,2)", two),
            ("", "Q....\n..Q..\n....Q\n.Q...\n...Q.\n10", "the board is"),
            // Real boards of five, whose first columns happen to count up.
            ("", "1 3 5 2 4\n2 4 1 3 5", two),
            ("", "5 2 4 1 3", "the board is"),
        ],
    );
    checks(
        1,
        &[
            ("", "1 2 4 1 3\n2 3 1 2 4", "board 2: the queens on 2,1 and 3,2"),
            ("", "1 2 4 1 3", "1 of 1 board"),
            ("5", "1 2 4 1 3\n2 3 1 4 2", "2 of 2 boards"),
            ("", "2 4 1 3\n3 1 4 2\n1", "line 3 gives the total as 1"),
            ("", "1 4 0 0 3\n2 4 0 0 3", "2 of 2 boards"),
        ],
    );
    checks(
        2,
        &[("4", "5 2 4 1 3", "5x5, not 4x4"), ("4", "b4 d3 a2 c1\n3\nc4 a3 d2 b1", "line 2")],
    );
}

#[test]
fn a_header_of_size_and_count_is_refused() {
    for (flags, text) in [
        ("8 --base 0", "8 2\n0 1\n3 3"),
        ("", "8 2\n1 1\n3 4"),
        ("8", "8 2\n1 2\n3 4"),
        ("8", "8 1\n2 3\n8 1\n1 1\n0 0"),
        ("8", "8 2\n1 1\n3 4"),
        ("8", "8 0"),
        ("8", "8 2\nb4 d5"),
        ("4", "4 2\n2 4 1 3\n3 1 4 2"),
    ] {
        nq_with(&format!("count {flags} -"), text).refuses("line 1").says("header");
    }
    for text in
        ["8 3\n1 1\n3 4", "8,2\n1,1\n3,4", "(8, 2)\n(1, 1)\n(3, 4)", "row col\n8 2\n1 1\n3 4"]
    {
        assert_eq!(givens("8", text).1.err, "");
    }
}

#[test]
fn the_files_of_other_jobs_are_named() {
    let dir = Dir::new();
    dir.nq("encode 8 -o q8.cnf").exits(0);
    dir.nq("count 6 --journal journal").exits(0);
    dir.write("short.cnf", "c mine\np cnf 4 1\n1 2 3 4 0").write("out", "SAT\n-1 2 -3 -4 0");
    for command in ["explain", "draw 8", "check", "encode"] {
        dir.nq(&format!("{command} q8.cnf")).refuses("is a formula").says("decode --cnf");
        dir.nq(&format!("{command} short.cnf")).refuses("is a formula");
    }
    for command in ["solve", "count 8", "encode"] {
        dir.nq(&format!("{command} out")).refuses("nq-sat decode");
        dir.nq(&format!("{command} journal")).refuses("nq-sat merge");
    }
}

#[test]
fn squares_are_named_as_the_user_wrote_them() {
    nq("solve 8 --fix a1 --fix h8").exits(1).says("h8 and a1 attack");
    nq("solve 30 --fix aa1 --fix 30,1").exits(1).says("30,1 and aa1 attack");
    nq("solve 8 --base 0 --fix 0,0 --block 0,0").exits(1).says("queen on 0,0 stands");
    nq_with("solve 8 -", "b4 b5").exits(1).says("b5 and b4 attack");
    nq_with("solve 8 - --base 0", "board(8). q(1,1). q(1,2).").exits(1).says("1,1 and 1,2");
    let explained = |flags| nq(&format!("explain 8 {flags}")).out;
    assert!(explained("--fix a8 --fix c7").contains("the queens on a8 and c7."));
    assert!(explained("--fix b4 --fix d5").contains("has a queen on e8."));
    assert!(explained("--base 0 --fix 4,1 --fix 3,3").contains("has a queen on (0,4)."));
    checks(
        1,
        &[
            (
                "--base 0",
                "[0, 1, -1, -1]",
                "0,0 and 1,1 attack each other along a diagonal\nboard 1: row 2",
            ),
            ("4", "a1 b2", "b2 and a1 attack"),
        ],
    );
}

#[test]
fn slips_in_arguments_get_advice() {
    nq("solve 8 --fix b4 d5").refuses("--fix d5");
    nq("all 8 --block 1,1 2,2").refuses("--block 2,2");
    nq("solve 1..12").refuses("seq 1 12");
    nq("count 4-9").refuses("count 4..9");
    nq("count 8 9").refuses("one size");
    nq("solve n=8").refuses("bare number: 8");
    nq("solve 1e6").refuses("plain digits");
    nq("solve 1,000,000").refuses("plain digits");
    nq("solve '[2, _, _, _]'").refuses("standard input");
    nq("solve 8 search").refuses("--engine");
    nq("compare 20 --solver search").refuses("search is an engine");
    nq("solve 8 --solver ladder").refuses("--amo");
    nq("solve b4.txt").refuses("os error 2");
}

#[test]
fn every_command_takes_its_size_after_n_too() {
    nq("count -n 8").exits(0).prints("92\n");
    nq_with("count -n 8 -", "b4 d5").exits(0).prints("2\n");
    nq_with("check -n 4 -", "b4 d3 a2 c1").exits(0);
    assert_eq!(nq("generate -n 8 --seed 1").exits(0).out, nq("generate 8 --seed 1").out);
    assert!(nq("compare -n 6 --amo ladder --format csv").exits(0).out.contains("\n6,ladder"));
    nq("count 6 -n 8").refuses("6, and as -n 8");
}

#[test]
fn audit_tells_a_square_that_is_paired_with_itself_once() {
    let out = report("audit -n 6", "self-pair.cnf").exits(1).out;
    assert_eq!(out.matches("-2 -2 0   pairs (1,2) with itself").count(), 1, "{out}");
    assert!(!out.contains("(1,2) and (1,2)"));
}
