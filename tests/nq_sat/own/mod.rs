//! A formula as FILE.

use crate::audit::{dimacs, encoded};
use crate::oracle::Case;
use crate::proofs::rate_accepts;
use crate::rules::oracle::cases;
use crate::support::{Dir, Ran, fixture, nq, nq_with};

mod random;

const FALSE_MODEL: &str = "has a model that is not a solution";

fn with(n: u32, more: &[&[i64]]) -> String {
    dimacs(&[encoded(n, "pairwise"), more.iter().map(|it| it.to_vec()).collect()].concat())
}

/// The usual rules, which a switch turns off for just this board.
fn allowing_also(n: i64, queens: &[(i64, i64)]) -> String {
    let (switch, mut clauses) = (n * n + 1, encoded(n as u32, "pairwise"));
    clauses.iter_mut().for_each(|clause| clause.push(switch));
    for square in 0..n * n {
        let sign = if queens.contains(&(square / n, square % n)) { 1 } else { -1 };
        clauses.push(vec![-switch, sign * (square + 1)]);
    }
    let header = nq(&format!("encode {n}")).out.lines().next().unwrap().to_owned();
    header + "\n" + &dimacs(&clauses)
}

#[test]
fn one_false_board_among_the_solutions_spoils_every_count() {
    for (n, engines) in [(6, &["sat", "dpll", "cdcl"][..]), (9, &["sat", "cdcl"]), (12, &["sat"])] {
        let first = &nq(&format!("solve {n} --first --format list")).boards()[0];
        let solution = Vec::from_iter((0..).zip(first.iter().map(|&col| i64::from(col) - 1)));
        let diagonal = (0..n).map(|i| (i, i)).collect();
        // A clause against the solution's queens alone would hide the first two.
        let one_more = |at| [&solution[..], &[at]].concat();
        for queens in
            [one_more((0, n - 1)), one_more((n - 1, 0)), solution[1..].to_vec(), vec![], diagonal]
        {
            for engine in engines {
                let ran = nq_with(&format!("count - --engine {engine}"), allowing_also(n, &queens));
                let drawn = ran.refuses(FALSE_MODEL).says("audit").err;
                assert_eq!(drawn.split_once('\n').unwrap().1.matches('Q').count(), queens.len());
            }
        }
    }
}

#[test]
fn a_formula_in_which_nothing_propagates_is_counted_too() {
    // The switch is off in every model, and no single value shows it.
    let mut clauses = encoded(11, "pairwise");
    clauses.iter_mut().for_each(|clause| clause.push(122));
    clauses.extend(
        [[123, 124], [123, -124], [-123, 124], [-123, -124]].map(|[a, b]| vec![-122, a, b]),
    );
    let header = nq("encode 11").out.lines().next().unwrap().to_owned();
    // OEIS A000170.
    assert_eq!(nq_with("count -", header + "\n" + &dimacs(&clauses)).number(), 2_680);
}

#[test]
fn a_given_that_the_clauses_forget_is_a_false_model() {
    let dir = Dir::new();
    for (n, engine) in [(6, "dpll"), (6, "cdcl"), (6, "sat"), (10, "sat")] {
        dir.write("puzzle", format!("n = {n}\n1,2")).write("f.cnf", with(n, &[]));
        dir.nq(&format!("count f.cnf --puzzle puzzle --engine {engine}")).refuses(FALSE_MODEL);
    }
}

#[test]
fn bare_clauses_can_be_appended() {
    let corner = Case { queens: [(1, 1)].into(), ..Case::empty(8) }.solutions().len() as u64;
    let ours = nq("encode 8").out;
    assert_eq!(nq_with("count -", format!("{ours}1 0\n")).says("744 clauses").number(), corner);
    assert_eq!(nq_with("count -", format!("{ours}%\n0\n\n1 0\n")).number(), corner);
    nq_with("count -", format!("{ours}p cnf 1 1\n1 0\n")).refuses("second `p` line");
    let bare = with(8, &[&[1]]).split_once('\n').unwrap().1.to_owned();
    assert_eq!(nq_with("count -", bare).says("8x8").number(), corner);
}

#[test]
fn squares_of_the_flags_are_unit_clauses() {
    let nauck = Case { queens: [(5, 2), (4, 4)].into(), ..Case::empty(8) }.solutions().len() as u64;
    let tens = fixture("homework/tens.cnf");
    assert_eq!(nq(&format!("count {tens} --fix b4 --fix d5")).number(), nauck);
    let compact = nq("encode 8 --fix b4 --compact").out;
    for (flags, count) in
        [("--fix d5 --fix b4 --block b5", nauck), ("--fix b5", 0), ("--block b4", 0)]
    {
        assert_eq!(nq_with(&format!("count - {flags}"), compact.clone()).number(), count);
    }
}

#[test]
fn squares_need_a_map_where_a_turn_may_change_the_boards() {
    let count = |queens: &[(u32, u32)]| {
        Case { queens: queens.iter().copied().collect(), ..Case::empty(8) }.solutions().len() as u64
    };
    let (dir, nauck) = (Dir::new(), count(&[(5, 2), (4, 4)]));
    let from_a1 =
        (0..8).rev().flat_map(|rank| (1..=8).map(move |file| format!("{} ", 8 * rank + file)));
    dir.write("map", String::from_iter(from_a1)).write("b4", "n = 8\nb4");
    for amo in ["pairwise", "sequential"] {
        // Where a1 is variable 1, b4 is 26. Where a8 is, that is b5.
        let rules = encoded(8, amo);
        dir.write("f", dimacs(&[rules.clone(), vec![vec![26]]].concat()))
            .write("g", dimacs(&rules));
        for command in
            ["solve f --fix d5", "all f --block a1", "count f --per-square", "compare f --fix d5"]
        {
            dir.nq(command).refuses("--map plain");
        }
        assert_eq!(dir.nq("count f").number(), count(&[(5, 2)]));
        assert_eq!(dir.nq("count f --fix d5 --map map").number(), nauck);
        assert_eq!(dir.nq("count f --fix d5 --puzzle b4").number(), nauck);
        assert_eq!(dir.nq("count f --fix d5 --map plain").number(), count(&[(4, 2), (4, 4)]));
        assert_eq!(dir.nq("count g --fix b4 --fix d5").number(), nauck);
        dir.nq("count g --per-square").exits(0);
    }
    // No turn changes a clause over all four corners.
    dir.write("corner", with(8, &[&[1, 8, 57, 64]]));
    assert_eq!(dir.nq("count corner --fix a1").number(), count(&[(8, 1)]));
    dir.nq(&format!("audit {} --map plain", fixture("homework/tens.cnf"))).exits(1);
}

#[test]
fn small_boards_and_counters_do_not_mislead_the_numbering() {
    let dir = Dir::new();
    for case in cases(25).filter(|case| case.k.is_some() && case.givens.is_empty()) {
        dir.write("puzzle", case.json());
        let text = dir.nq("encode puzzle --card sequential").exits(0).out;
        dir.write(
            "f.cnf",
            String::from_iter(text.split_inclusive('\n').filter(|it| !it.starts_with('c'))),
        );
        assert_eq!(
            dir.nq("count f.cnf --puzzle puzzle").number(),
            case.solutions().len() as u64,
            "{case:?}"
        );
        dir.nq("audit f.cnf --puzzle puzzle").exits(0);
    }
}

#[test]
fn no_model_is_said_of_the_formula() {
    // No piece of so large a board could be tried one by one.
    let text = with(24, &[&[577, 578], &[577, -578], &[-577, 578], &[-577, -578]]);
    for command in ["solve", "all"] {
        let ran = nq_with(&format!("{command} - -n 24"), text.clone()).exits(1);
        assert!(!ran.says("the formula has no model").err.contains("no solution"));
    }
    assert_eq!(nq_with("count -", text).number(), 0);
    let trace = nq_with("trace -", with(4, &[&[1]])).exits(1).out;
    assert!(
        trace.contains("a4 has a queen (line 86)") && trace.contains("The formula has no model")
    );
}

#[test]
fn what_would_change_the_clauses_is_refused() {
    let ours = nq("encode 6").out;
    for (command, cause) in [
        ("solve - --amo pairwise", "--amo cannot go with a formula"),
        ("solve - --card network", "--card cannot go with a formula"),
        ("all - --fundamental", "--fundamental cannot go with a formula"),
        ("count - --fundamental", "--fundamental cannot go with a formula"),
        ("compare - --amo ladder", "--amo cannot go with a formula"),
        ("count - --shard 1/2", "--shard"),
        ("solve - --first", "--first"),
        ("solve - --engine search", "sat, dpll or cdcl"),
        ("trace - --engine backtrack", "sat, dpll or cdcl"),
        ("count 7 -", "its header has the 6x6 board"),
        ("count - --rules torus", "its header has the queens rules"),
        ("explain -", "this is a formula"),
    ] {
        nq_with(command, ours.clone()).refuses(cause);
    }
    nq("count 6 --map m").refuses("go with a formula");
    let homework = |name| format!("count 8 {}", fixture(&format!("homework/{name}.cnf")));
    nq(&format!("count 8 {}", fixture("audit/gray-code.cnf"))).refuses("--map");
    nq(&homework("six-not-eight")).refuses("of the 6x6 board");
}

#[test]
fn the_order_does_not_depend_on_the_threads() {
    let text = with(11, &[]);
    let list = |threads| nq_with(&format!("all - --format list --threads {threads}"), text.clone());
    // OEIS A000170.
    assert_eq!(list(1).prints(&list(3).out).boards().len(), 2_680);
    assert_eq!(nq_with("all - --limit 2 --format list", with(24, &[])).exits(0).boards().len(), 2);
}

#[test]
fn a_trace_has_the_users_numbering_and_our_sentences() {
    let tens = fixture("homework/tens.cnf");
    let first = nq(&format!("trace {tens} --format json --limit 1")).exits(3).json();
    assert_eq!(first["literal"], 11);
    let start = nq(&format!("trace {tens} --limit 1")).out.replace('\n', " ");
    assert!(
        start.contains("is 10 * row + column, so that a8 is 11, b8 is 12 and a7 is 21."),
        "{start}"
    );
    let steps = |ran: Ran| ran.exits(0).out.split_once("what happens").unwrap().1.to_owned();
    for engine in ["dpll", "cdcl"] {
        let ours = steps(nq(&format!("trace 6 --engine {engine} --all")));
        assert_eq!(steps(nq_with(&format!("trace - --engine {engine} --all"), with(6, &[]))), ours);
    }
}

#[test]
fn a_trace_keeps_the_steps_up_to_a_false_model() {
    let (dir, wrong) = (Dir::new(), fixture("homework/one-diagonal-direction.cnf"));
    let text = nq(&format!("trace {wrong} --all")).exits(2).says(FALSE_MODEL).out;
    assert!(
        text.contains("guess") && text.lines().last().unwrap().starts_with("The formula is wrong")
    );
    assert!(text.contains("wrong     every clause is true, but the queens on "), "{text}");
    dir.nq(&format!("trace {wrong} --all --format html -o page.html")).exits(2);
    assert!(dir.read("page.html").trim_end().ends_with("</html>"));
}

#[test]
fn a_formula_is_raced_beside_our_encodings() {
    let csv =
        nq_with("compare - 6 --amo pairwise,ladder --format csv", with(6, &[&[1]])).exits(0).out;
    let column = |name| {
        let at = csv.lines().next().unwrap().split(',').position(|it| it == name).unwrap();
        Vec::from_iter(csv.lines().skip(1).map(|row| row.split(',').nth(at).unwrap()))
    };
    assert_eq!(column("amo"), ["file", "pairwise", "ladder"]);
    assert_eq!(column("verdict"), ["unsat", "sat", "sat"]);
}

#[test]
fn decode_takes_the_numbering_from_anyones_formula() {
    let (columns, tens) = ([1, 5, 8, 6, 3, 7, 2, 4], fixture("homework/tens.cnf"));
    let model = |columns: &[i32]| {
        let queens = (1..).zip(columns).map(|(row, col)| format!("{} ", 10 * row + col));
        format!("SAT\n{}0\n", String::from_iter(queens))
    };
    for size in ["", "-n 8"] {
        let ran = nq_with(&format!("decode --cnf {tens} {size} --format list"), model(&columns));
        assert_eq!(ran.exits(0).boards(), [columns.map(|it| it as u32)]);
    }
    nq_with(&format!("decode --cnf {tens}"), model(&columns[1..])).refuses("audit");
    nq_with(&format!("decode --cnf {tens}"), "UNSAT\n").refuses("this is a solution");
    nq_with("decode -n 8", model(&columns)).refuses("--cnf");
}

#[test]
#[ignore = "needs rate and cadical"]
fn proofs_and_outside_solvers_are_about_the_users_clauses() {
    let dir = Dir::new();
    dir.write("none.cnf", with(6, &[&[1]])).write("some.cnf", with(6, &[&[-2]]));
    dir.nq("solve none.cnf --proof p").exits(1);
    assert!(rate_accepts(&dir) && dir.read("p/formula.cnf") == dir.read("none.cnf"));
    let left = Case { blocked: [(1, 2)].into(), ..Case::empty(6) }.solutions().len() as u64;
    assert_eq!(dir.nq("count some.cnf --proof p").number(), left);
    assert!(rate_accepts(&dir));
    assert_eq!(dir.nq("count some.cnf --solver cadical").number(), left);
    dir.write("wrong.cnf", allowing_also(6, &[]));
    dir.nq("count wrong.cnf --solver cadical").refuses(FALSE_MODEL);
}
