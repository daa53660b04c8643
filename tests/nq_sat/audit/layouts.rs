//! Layouts other than a variable for each square in order.

use std::collections::BTreeSet;

use rand::Rng;

use super::dimacs;
use super::written::{Kind, Without, Written};
use crate::oracle::Case;
use crate::support::{Dir, fixture, nq, nq_with, repository, table};

const FOUND: [(Kind, &str); 5] = [
    (Kind::Log, "log"),
    (Kind::Order, "order"),
    (Kind::Lines, "queens' lines"),
    (Kind::Negated, "negated"),
    (Kind::Unordered, "direct"),
];

const RULES: [Without; 4] = [Without::Columns, Without::Falling, Without::Rising, Without::Domain];

fn agrees_with_brute_force(kind: Kind, largest: i64) {
    let (dir, name) = (Dir::new(), FOUND.iter().find(|it| it.0 == kind).unwrap().1);
    let seeds = std::env::var("NQ_SAT_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    let (mut failures, mut wrong) = (Vec::new(), 0);
    for n in 4..=largest {
        let solutions = BTreeSet::from_iter(Case::empty(n as u32).solutions());
        for seed in 0..seeds {
            let without = if seed % 12 < 4 { RULES[seed as usize % 12] } else { Without::Nothing };
            let mut work = Written::new(kind, n, seed * 16 + n as u128, without);
            let is_damaged = seed % 12 > 5;
            if is_damaged {
                work.damage();
            }
            let boards = work.boards();
            let is_right = boards.as_ref() == Some(&solutions);
            wrong += usize::from(!is_right);
            dir.write("f.cnf", work.dimacs());
            let size =
                if is_right && work.random.random() { String::new() } else { format!("-n {n}") };
            let audit = dir.nq(&format!("audit f.cnf {size} --format json"));
            let all = dir.nq(&format!("all f.cnf {size} --format list"));
            // The board may be turned, so only the boards of a right formula are known.
            let is_listed = match &boards {
                Some(boards) => {
                    all.code == Some(boards.is_empty().into())
                        && all.boards().len() == boards.len()
                        && all.boards().iter().all(|it| solutions.contains(it))
                }
                None => all.code == Some(2),
            };
            if audit.code != Some((!is_right).into())
                || !is_listed
                || (is_right && audit.json()["layout"] != name)
            {
                failures.push(format!("{kind:?}, n = {n}, seed {seed}: right is {is_right}, audit {size} exits {:?}, all {:?} ({is_listed})", audit.code, all.code));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(wrong as i64 > 3 * (largest - 3));
}

#[test]
fn log_agrees_with_brute_force() {
    agrees_with_brute_force(Kind::Log, 9);
}

#[test]
fn order_agrees_with_brute_force() {
    agrees_with_brute_force(Kind::Order, 9);
}

#[test]
fn queens_lines_agree_with_brute_force() {
    agrees_with_brute_force(Kind::Lines, 6);
}

#[test]
fn negated_agrees_with_brute_force() {
    agrees_with_brute_force(Kind::Negated, 9);
}

#[test]
fn no_order_agrees_with_brute_force() {
    agrees_with_brute_force(Kind::Unordered, 9);
}

#[test]
fn queens_lines_on_a_larger_board_are_never_misjudged() {
    for (without, verdicts) in [(Without::Nothing, [0, 3]), (Without::Rising, [1, 3])] {
        let ran = nq_with("audit - -n 7", Written::new(Kind::Lines, 7, 1, without).dimacs());
        assert!(verdicts.contains(&ran.code.unwrap()), "{ran:?}");
    }
}

#[test]
fn what_modelling_tools_write_is_understood() {
    let rows = table(&repository().join("fixtures/tools/expected.tsv"));
    assert_eq!(rows.len(), 8);
    for row in rows {
        let (file, n) = (fixture(&format!("tools/{}", row[0])), &row[1]);
        let Ok(boards) = row[2].parse::<u64>() else {
            let text = nq(&format!("audit {file} -n {n}")).exits(1).out;
            assert!(text.starts_with("wrong: helper variables collide with squares"), "{text}");
            continue;
        };
        nq(&format!("audit {file} -n {n}")).exits(0);
        assert_eq!(nq(&format!("audit {file} --format json")).exits(0).json()["n"].to_string(), *n);
        assert_eq!(nq(&format!("count {file}")).number(), boards);
    }
}

#[test]
fn a_layout_that_is_not_found_is_no_fault_and_a_map_states_it() {
    let dir = Dir::new();
    for (n, solutions) in [(5, 10), (6, 4), (7, 40), (8, 92)] {
        for seed in 0..4 {
            let work = Written::new(Kind::Gray, n, seed, Without::Nothing);
            dir.write("gray.cnf", work.dimacs()).write("map", work.map());
            let report = dir
                .nq(&format!("audit gray.cnf -n {n} --format json"))
                .exits(3)
                .says("--map")
                .json();
            assert!(report["models"] == solutions && report["solutions"] == solutions, "{report}");
            assert!(
                dir.nq("audit gray.cnf").code > Some(1),
                "without its size it is no fault either"
            );
            dir.nq(&format!("all gray.cnf -n {n}")).refuses("no layout was found");
            assert_eq!(
                dir.nq("audit gray.cnf --map map --format json").exits(0).json()["layout"],
                "map"
            );
            assert_eq!(dir.nq("count gray.cnf --map map").number(), solutions);
            dir.write("gray.cnf", Written::new(Kind::Gray, n, seed, Without::Rising).dimacs());
            assert!(
                dir.nq("audit gray.cnf --map map")
                    .exits(1)
                    .out
                    .contains("from bottom left to top right")
            );
        }
    }
}

#[test]
fn a_map_of_terms_is_read_as_people_write_it() {
    let (dir, work) = (Dir::new(), Written::new(Kind::Lines, 4, 0, Without::Nothing));
    let map = work.map();
    dir.write("f.cnf", work.dimacs());
    let table =
        String::from_iter(map.lines().map(|row| format!("| {} |\n", row.replace(' ', " | "))));
    let spaced = map.replace(' ', ", ").replace('&', " & ").replace('|', " | ");
    let bracketed = String::from_iter(
        map.lines().map(|row| format!("({})\r\n", row.replace(' ', ");(").replace('|', ")|("))),
    );
    for text in [&map, &table, &spaced, &bracketed] {
        dir.write("map", text).nq("audit f.cnf --map map").exits(0);
    }
    for (text, cause) in [
        ("1& 2\n3 4", "line 1"),
        ("1&x 2\n3 4", "found `1&x`"),
        ("1&2|1&-2\n3&4|3&-4", "put spaces"),
    ] {
        dir.write("map", text).nq("audit f.cnf --map map").refuses(cause);
    }
}

#[test]
fn every_command_takes_every_layout() {
    let (dir, case) = (Dir::new(), Case::empty(5));
    let with_given: Vec<_> =
        case.solutions().into_iter().filter(|it| it[0] == 2 && it[2] != 1).collect();
    for (kind, _) in FOUND {
        let work = Written::new(kind, 5, 3, Without::Nothing);
        dir.write("f.cnf", work.dimacs()).write("map", work.map());
        for engine in ["sat", "dpll", "cdcl"] {
            assert_eq!(
                dir.nq(&format!("all f.cnf --engine {engine} --format list")).exits(0).boards(),
                case.solutions(),
                "{kind:?} {engine}"
            );
            assert!(case.is_solved_by(
                &dir.nq(&format!("solve f.cnf --engine {engine} --format list")).exits(0).boards()
                    [0]
            ));
        }
        for map in ["", "--map map"] {
            assert_eq!(
                dir.nq(&format!("all f.cnf {map} --fix 1,2 --block 3,1 --format list"))
                    .exits(0)
                    .boards(),
                with_given,
                "{kind:?}"
            );
        }
        assert_eq!(
            dir.nq("count f.cnf --per-square").exits(0).out,
            dir.nq("count 5 --per-square").out
        );
        let trace = nq_with(
            "trace - --all --engine cdcl",
            Written::new(kind, 4, 3, Without::Nothing).dimacs(),
        )
        .exits(0)
        .out;
        assert!(trace.lines().last().unwrap().starts_with("Found 2 solutions"), "{kind:?}");
        assert!(dir.nq("compare f.cnf 5 --amo pairwise").exits(0).out.contains("file, varisat"));
        let mut solver = varisat::Solver::new();
        solver.add_dimacs_cnf(work.dimacs().as_bytes()).unwrap();
        assert!(solver.solve().unwrap());
        let model = String::from_iter(solver.model().unwrap().iter().map(|it| format!("{it} ")));
        let board = dir
            .write("result", format!("SAT\n{model}0\n"))
            .nq("decode result --cnf f.cnf --format list")
            .exits(0)
            .boards();
        assert!(case.is_solved_by(&board[0]));
    }
}

#[test]
fn a_trace_says_what_each_variable_means() {
    for (kind, words) in [
        (Kind::Log, "(bit 2 of the column of rank 5)"),
        (Kind::Order, "(the queen of rank 5 is on "),
        (Kind::Lines, "(queen 1 is in rank 5)"),
        (Kind::Negated, "(no queen on a5)"),
    ] {
        let text =
            nq_with("trace -", Written::new(kind, 5, 0, Without::Nothing).dimacs()).exits(0).out;
        assert!(text.contains(words) && text.contains("that puts a queen on"), "{text}");
        let board = text.rsplit_once("obey every rule").unwrap().1;
        assert_eq!((board.matches('Q').count(), board.matches('x').count()), (5, 20), "{board}");
    }
}

#[test]
fn a_code_of_another_size_is_named() {
    for kind in [Kind::Log, Kind::Order] {
        for (n, asked) in [(6, 8), (8, 7), (7, 8), (8, 6)] {
            let text = nq_with(
                &format!("audit - -n {asked}"),
                Written::new(kind, n, 1, Without::Nothing).dimacs(),
            )
            .exits(1)
            .out;
            assert!(
                text.contains(&format!("a right formula, but of the {n}x{n} board")),
                "{kind:?} {asked}: {text}"
            );
        }
    }
}

/// The pairwise formula over any numbers, with the signs of each kind of clause.
fn pairwise(
    n: i64,
    number: impl Fn(i64, i64) -> i64,
    row_sign: i64,
    signs_in_row: [i64; 2],
) -> String {
    let mut clauses: Vec<Vec<_>> =
        (1..=n).map(|row| (1..=n).map(|col| row_sign * number(row, col)).collect()).collect();
    let squares: Vec<_> = (1..=n).flat_map(|row| (1..=n).map(move |col| (row, col))).collect();
    for (place, &(r, c)) in squares.iter().enumerate() {
        for &(s, d) in squares[..place]
            .iter()
            .filter(|&&(s, d)| r == s || c == d || (r - s).abs() == (c - d).abs())
        {
            let [a, b] = if r == s { signs_in_row } else { [-1, -1] };
            clauses.push(vec![a * number(r, c), b * number(s, d)]);
        }
    }
    dimacs(&clauses)
}

#[test]
fn wrong_signs_in_the_rows_get_a_verdict() {
    for n in [4, 6, 8, 9] {
        for (row_sign, signs) in
            [(-1, [-1, -1]), (1, [1, 1]), (1, [1, -1]), (-1, [1, 1]), (-1, [-1, 1])]
        {
            let text = nq_with(
                &format!("audit - -n {n}"),
                pairwise(n, |row, col| (row - 1) * n + col, row_sign, signs),
            )
            .exits(1)
            .out;
            assert!(text.starts_with("wrong: ") && text.contains("This takes square"), "{text}");
        }
    }
}

#[test]
fn the_classic_mistakes_are_named() {
    for n in [5, 8] {
        let short_rows = pairwise(n, |row, col| (row - 1) * (n - 1) + col, 1, [-1, -1]);
        let products = pairwise(n, |row, col| row * col, 1, [-1, -1]);
        for (text, squares) in [
            (short_rows, format!("(1,{n}) and (2,1) share variable {n}")),
            (products, "(1,2) and (2,1) share variable 2".into()),
        ] {
            for size in [format!("-n {n}"), String::new()] {
                let out = nq_with(&format!("audit - {size}"), text.clone()).exits(1).out;
                assert!(out.starts_with(&format!("wrong: the squares {squares}")), "{out}");
            }
            nq_with("solve -", text).refuses(&squares);
        }
    }
    for n in [5, 6, 7, 9] {
        let out = nq_with("audit -", Written::new(Kind::Log, n, 0, Without::Domain).dimacs())
            .exits(1)
            .out;
        assert!(out.starts_with("wrong: unused bit patterns are not forbidden"), "{out}");
    }
}

#[test]
fn spare_bit_patterns_may_stand_for_columns() {
    let mut clauses = Vec::new();
    let denied = |row: i64, number: i64| {
        (0..3).map(move |bit| (3 * row + bit + 1) * if number >> bit & 1 == 1 { -1 } else { 1 })
    };
    for (r, s) in (0..6).flat_map(|r| (0..r).map(move |s| (r, s))) {
        for (a, b) in (0..64).map(|both: i64| (both / 8, both % 8)) {
            if [0, r - s].contains(&(a % 6 - b % 6).abs()) {
                clauses.push(denied(r, a).chain(denied(s, b)).collect());
            }
        }
    }
    nq_with("audit - -n 6", dimacs(&clauses)).exits(0);
    assert_eq!(nq_with("count -", dimacs(&clauses)).number(), 4);
}

#[test]
fn comments_that_name_every_square_are_believed() {
    let number = |row: i64, col: i64| ((row - 1) * 6 + col) * 5 % 37;
    let comments = String::from_iter(
        (0..36).map(|at| format!("c {} q_{}_{}\n", number(at / 6 + 1, at % 6 + 1), at / 6, at % 6)),
    );
    // Most of these clauses lie on no line.
    let mut clauses: Vec<Vec<_>> = (1..=4)
        .flat_map(|row| (1..=5).map(move |col| vec![-number(row, col), -number(row + 2, col + 1)]))
        .collect();
    clauses.push((1..=6).map(|col| number(1, col)).collect());
    let report = nq_with("audit - --format json", comments + &dimacs(&clauses)).exits(1).json();
    assert_eq!(report["numbering"], "as the comments say");
}

/// Gives a formula helpers, by writing each of its long clauses as two.
fn with_helpers(clauses: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    let mut helper = clauses.iter().flatten().map(|it| it.abs()).max().unwrap();
    let mut split = Vec::new();
    for mut clause in clauses {
        if clause.len() > 3 && clause.iter().any(|&it| it < 0) {
            helper += 1;
            split.push([clause.split_off(2), vec![-helper]].concat());
            clause.push(helper);
        }
        split.push(clause);
    }
    split
}

#[test]
fn queens_may_be_put_in_order() {
    for (n, seed) in [4, 5, 6].into_iter().flat_map(|n| (0..4).map(move |seed| (n, seed))) {
        for (without, exit) in [(Without::Nothing, 0), (Without::Falling, 1)] {
            let mut work = Written::new(Kind::Lines, n, seed, without);
            work.order_the_queens();
            let clauses = if seed % 2 == 0 { work.clauses } else { with_helpers(work.clauses) };
            let report = nq_with("audit - --format json", dimacs(&clauses)).exits(exit).json();
            assert!(report["layout"] == "queens' lines" && report["complete"] == true, "{report}");
        }
    }
}

#[test]
fn a_square_can_be_fixed_beside_helpers() {
    let expected: Vec<_> = Case::empty(6).solutions().into_iter().filter(|it| it[0] == 2).collect();
    for kind in [Kind::Log, Kind::Order] {
        let text = dimacs(&with_helpers(Written::new(kind, 6, 0, Without::Nothing).clauses));
        assert_eq!(nq_with("all - --fix 1,2 --format list", text).exits(0).boards(), expected);
    }
}
