//! `trace`. The page is driven by the tests in tests/pages.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::oracle::{At, Case, attacks, cases, for_seeded};
use crate::support::{Dir, ENCODINGS, fixture, nq};

mod replay;

use replay::{events, read};

fn count(events: &[Value], kind: &str) -> usize {
    events.iter().filter(|event| event["event"] == kind).count()
}

#[test]
fn backtracking_takes_the_steps_that_the_textbooks_count() {
    for (all, tested, placed, solutions) in [("", 876, 113, 1), ("--all", 15_720, 2_056, 92)] {
        let events =
            events(&nq(&format!("trace 8 --engine backtrack {all} --format json")).exits(0));
        let (places, rejects) = (count(&events, "place"), count(&events, "reject"));
        assert_eq!((places + rejects, places), (tested, placed));
        assert_eq!(count(&events, "solution"), solutions);
        let text = nq(&format!("trace 8 --engine backtrack {all}")).out;
        assert!(text.ends_with(&format!("{tested} squares tested and {placed} queens placed.\n")));
    }
}

/// Checks each step on a board of its own, and gives the solutions.
fn replay_on_board(case: &Case, events: &[Value]) -> Vec<Vec<u32>> {
    let (mut queens, mut solutions): (Vec<At>, _) =
        (case.queens.iter().copied().collect(), Vec::new());
    for event in events {
        let is_open = |square: At| {
            !case.blocked.contains(&square) && !queens.iter().any(|&by| attacks(by, square))
        };
        match event["event"].as_str().unwrap() {
            "place" => {
                assert!(is_open(read(&event["square"])), "{event}");
                queens.push(read(&event["square"]));
            }
            "remove" => assert_eq!(queens.pop(), Some(read(&event["square"]))),
            "reject" => {
                let by = read(&event["by"]);
                assert!(queens.contains(&by) && attacks(by, read(&event["square"])), "{event}");
            }
            "wipeout" => {
                let row = read(&event["row"]);
                assert!(queens.iter().all(|queen| queen.0 != row), "{event}");
                assert!(!(1..=case.n).any(|col| is_open((row, col))), "{event}");
            }
            "solution" => {
                let mut sorted = queens.clone();
                sorted.sort_unstable();
                assert_eq!(read::<Vec<At>>(&event["queens"]), sorted);
                solutions.push(sorted.iter().map(|queen| queen.1).collect());
            }
            other => assert_eq!(other, "none"),
        }
    }
    solutions
}

#[test]
fn the_steps_of_the_searches_are_true() {
    for_seeded(60, cases(1..=7), |case| {
        let all = case.solutions();
        for engine in ["backtrack", "forward"] {
            let trace = |format| {
                nq(&format!("trace {} --engine {engine} --all --format {format}", case.args()))
                    .exits(all.is_empty().into())
            };
            let events = events(&trace("json"));
            assert_eq!(replay_on_board(&case, &events), all);
            assert_eq!(events.last().unwrap()["event"] == "none", all.is_empty());
            assert_eq!(count(&events, if engine == "forward" { "reject" } else { "wipeout" }), 0);
            assert_eq!(trace("text").out.matches(" solution  ").count(), all.len());
        }
    });
}

#[test]
fn the_steps_of_the_solvers_follow_from_the_formula() {
    for_seeded(70, (cases(1..=7), 0..ENCODINGS.len()), |(case, amo)| {
        let args = format!("{} --amo {}", case.args(), ENCODINGS[amo]);
        let all = case.solutions().into_iter().map(|board| (1..).zip(board).collect());
        replay::check(&Dir::new(), &args, case.n, all.collect());
    });
    let all = Case::empty(8).solutions().into_iter().map(|board| (1..).zip(board).collect());
    replay::check(&Dir::new(), "8", 8, all.collect());
}

#[test]
fn the_solvers_trace_every_rule_set() {
    for case in
        crate::rules::oracle::cases(12).filter(|case| case.stars == 1 || case.map.is_empty())
    {
        let all = case.solutions();
        let mut puzzle = Vec::new();
        let (known, dir) = (case.puzzle(), Dir::new());
        let printer = nq_sat_api::draw::Printer::new(nq_sat_api::draw::Format::JSON, &known);
        printer.unwrap().print_puzzle(&mut puzzle).unwrap();
        dir.write("puzzle.json", puzzle);
        // `encode` needs the number that `trace` finds by itself.
        let queens = match (known.queens(), all.first()) {
            (Some(_), _) => String::new(),
            (None, first) => format!(" --queens {}", first.map_or(1, Vec::len)),
        };
        let trace = |args: &str| dir.nq(&format!("trace puzzle.json{args} --format json")).out;
        assert_eq!(trace(""), trace(&queens));
        let from_one = |queens: Vec<(i32, i32)>| {
            queens.into_iter().map(|(row, col)| (row as u32 + 1, col as u32 + 1)).collect()
        };
        let all = all.into_iter().map(from_one).collect();
        replay::check(&dir, &format!("puzzle.json{queens}"), case.width as u32, all);
    }
}

#[test]
fn steps_are_told_in_the_words_of_the_board() {
    let map = fixture("regions.txt");
    for (args, sentence) in [
        ("4", "rank 3 has only d3 left, so a queen goes there          a3 ∨ b3 ∨ c3 ∨ d3\n"),
        ("4 --fix 1,2", "a queen is given on (1,2)"),
        ("4 --fix 0,1 --base 0", "the queen on (0,1) closes (0,0), (0,2) and (0,3) in row 0"),
        ("4 --block b4", "b4 is blocked"),
        ("4 --engine cdcl", "a4 can never have a queen"),
        ("4 --engine cdcl --all", "solution 1 must not come again"),
        ("4 --engine cdcl --all", "in any further solution, "),
        ("20 --engine cdcl", "restart: take back"),
        (
            "4 --amo sequential",
            "a4 has a queen, so #17 (a queen on a4) is true (rank 4: at most one queen)",
        ),
        ("4 --engine forward", "rank 2 has no square left"),
        ("4 --engine forward --base 1 --block 4,4", "row 3 has no square left"),
        ("4 --all", "end       nothing is left to try, so there is no other solution\nFound 2"),
        ("4 --pawn b3 --queens 4", "a pawn stands on b3"),
        ("6 --rules superqueens", "the queen on a6 closes c5 and b4 by a knight's move"),
        ("3 --rules dominate", "suppose that a3 has a queen"),
        (&format!("{map} --rules regions"), "in region A"),
    ] {
        let text = nq(&format!("trace {args}")).out;
        assert!(text.contains(sentence), "{text}");
    }
    let four = nq("trace 4").exits(0).out;
    assert!(four.lines().count() <= 64, "{four}");
}

#[test]
fn a_limit_or_a_stop_is_never_none() {
    let whole = events(&nq("trace 3 --format json").exits(1));
    assert_eq!(whole.last(), Some(&json!({"event": "none"})));
    let limited = |steps| nq(&format!("trace 3 --format json --limit {steps}"));
    assert_eq!(events(&limited(whole.len()).exits(1)), whole);
    let cut = limited(whole.len() - 1).exits(3).says("--limit");
    assert_eq!(events(&cut), whole[..whole.len() - 1]);
    assert_eq!(nq("trace 30 --format json").exits(3).out.lines().count(), 100_000);

    let dir = Dir::new();
    dir.nq("trace 8 --limit 5 -o cut.txt").exits(3);
    assert!(dir.read("cut.txt").contains("Not finished"));
    let endless = "trace 40 --engine backtrack --limit 1000000 --format html -o page.html";
    dir.nq(&format!("{endless} --timeout 0.2")).exits(3).says("not finished");
    assert!(dir.read("page.html.partial").ends_with("</html>\n"));
}

#[test]
fn what_cannot_be_traced_is_refused() {
    for (args, cause) in [
        ("8 --engine search", "backtrack, forward, dpll, cdcl"),
        ("8 --engine forward --amo ladder", "--amo"),
        ("7 --engine backtrack --rules torus", "classic rules alone"),
        ("8 --limit 0", "--limit"),
        ("101 --format html", "limit of 100"),
        ("8 --format html --limit 1000001", "limit of 1000000"),
        ("1001", "limit of 1000"),
        ("129 --engine backtrack", "limit of 128"),
        ("200 --amo pairwise", "limit of 2000000 clauses"),
    ] {
        nq(&format!("trace {args}")).refuses(cause);
    }
}

/// Each line follows from the one before by the rule of resolution, and the last is what the solver learned.
#[test]
fn resolution_leads_from_each_conflict_to_its_learned_clause() {
    let literals = |text: &str| BTreeSet::from_iter(text.trim().split(" ∨ ").map(String::from));
    let negated =
        |literal: &str| literal.strip_prefix('¬').map_or(format!("¬{literal}"), String::from);
    let (mut clause, mut fixed, mut level, mut steps) = (BTreeSet::new(), BTreeSet::new(), 0, 0);
    let json = events(&nq("trace 6 --engine cdcl --all --format json").exits(0));
    let name = |literal: i64| {
        let (sign, square) = (if literal < 0 { "¬" } else { "" }, literal.unsigned_abs() as u8 - 1);
        format!("{sign}{}{}", char::from(b'a' + square % 6), 6 - square / 6)
    };
    // What is false at level 0, at each conflict.
    let mut at_conflicts = Vec::new();
    for event in &json {
        level = event["level"].as_u64().unwrap_or(level);
        if event["event"] == "propagate" && level == 0 {
            fixed.insert(name(-event["literal"].as_i64().unwrap()));
        } else if event["event"] == "conflict" {
            at_conflicts.push(fixed.clone());
        }
    }
    at_conflicts.reverse();
    for line in nq("trace 6 --engine cdcl --all").out.lines().skip(10) {
        let (words, shown) = line.rsplit_once("  ").unwrap_or_default();
        if words.contains("  conflict  ") {
            fixed = at_conflicts.pop().unwrap();
            clause = &literals(shown) - &fixed;
        } else if let Some((_, words)) = words.split_once("resolve   on ") {
            let (pivot, reason) = words.split_once(", with its reason ").unwrap();
            let mut reason = literals(reason);
            assert!(clause.remove(&negated(pivot)) && reason.remove(pivot), "{line}");
            clause = &(&clause | &reason) - &fixed;
            assert!(literals(shown) == clause || shown.ends_with(" more"), "{line}");
            steps += 1;
        } else if words.contains("  learn  ") {
            assert_eq!(literals(shown), clause, "{line}");
        }
    }
    assert!(steps > 100 && at_conflicts.is_empty());
}

#[test]
fn a_conflict_among_helpers_names_the_queens_and_the_meanings() {
    for amo in ["sequential", "ladder", "product"] {
        let text = nq(&format!("trace 8 --amo {amo}")).out;
        let with_helpers = Vec::from_iter(
            text.lines().filter(|it| it.contains("  conflict  ") && it.contains('#')),
        );
        assert!(!with_helpers.is_empty(), "{amo}");
        for line in with_helpers {
            let (_, rest) = line.split_once("the queens on ").expect(line);
            let [a, b] = [&rest[..2], &rest[7..9]].map(str::as_bytes);
            let (across, down) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
            assert!(
                rest[9..].starts_with(" clash") && (across == down || across * down == 0),
                "{line}"
            );
            assert!(line.contains(" queen on "), "{line}");
        }
    }
    let file = nq("encode 5 --amo sequential --annotate").out;
    let text = crate::support::nq_with("trace -", file).exits(0).out;
    assert!(text.contains("so #27 (a queen on a5 to b5) is true"), "{text}");
}
