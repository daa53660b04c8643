//! What `--annotate` and `trace` say of helper variables, and what `encode` says of a formula.

use std::collections::BTreeSet;

use varisat::{ExtendFormula, Lit, Solver};

use crate::support::{ENCODINGS, nq, nq_with};

type Squares = BTreeSet<(i32, i32)>;

/// Reads `a8 to c8, e7 and rank 5 to rank 3` as a person would.
fn squares_of(area: &str, n: i32) -> Squares {
    let board = || (1..=n).flat_map(|row| (1..=n).map(move |col| (row, col)));
    let mut squares = Squares::new();
    for run in area.replace(" and ", ", ").replace(" or ", ", ").split(", ") {
        let row = |rank: &str| n + 1 - rank.parse::<i32>().unwrap();
        let col = |letter: &str| i32::from(letter.as_bytes()[0] - b'a') + 1;
        let square = |name: &str| (row(&name[1..]), col(name));
        match Vec::from_iter(run.split(' '))[..] {
            ["the", "board"] => squares.extend(board()),
            ["rank", a, "to", "rank", b] => {
                squares.extend(board().filter(|it| (row(a)..=row(b)).contains(&it.0)))
            }
            ["column", a, "to", "column", b] => {
                squares.extend(board().filter(|it| (col(a)..=col(b)).contains(&it.1)))
            }
            [only] => squares.extend([square(only)]),
            [first, "to", last] => {
                let ((top, left), (bottom, right)) = (square(first), square(last));
                let (down, across) = (bottom - top, right - left);
                let step = |i| (top + i * down.signum(), left + i * across.signum());
                squares.extend((0..=down.abs().max(across.abs())).map(step));
            }
            _ => panic!("{area}"),
        }
    }
    squares
}

/// The value that a meaning demands of its helper, if it demands any.
fn demanded(meaning: &str, model: &[Lit], n: i32) -> Option<bool> {
    let has_queen =
        |&(row, col): &(i32, i32)| model[((row - 1) * n + col - 1) as usize].is_positive();
    let Some((what, area)) = meaning.split_once(" on ") else {
        let holds = |input: &str| {
            let name = input.trim_start_matches("not ");
            let value = match name.strip_prefix('#') {
                Some(helper) => model[helper.parse::<usize>().unwrap() - 1].is_positive(),
                None => squares_of(name, n).iter().all(has_queen),
            };
            value == (name == input)
        };
        return Some(meaning.split(" or ").any(holds));
    };
    if area.contains("more square") {
        return None;
    }
    let squares = squares_of(area, n);
    let queens = squares.iter().filter(|it| has_queen(it)).count();
    Some(match Vec::from_iter(what.split(' '))[..] {
        ["a", "queen"] => queens > 0,
        ["no", "queen"] => queens == 0,
        ["at", "least", k, _] => queens >= k.parse().unwrap(),
        ["fewer", "than", k, _] => queens < k.parse().unwrap(),
        ["bit", bit, .., unit] => {
            let place = squares.iter().position(has_queen)? / if unit == "pair" { 2 } else { 1 };
            place >> bit.parse::<u32>().unwrap() & 1 == 1
        }
        _ => panic!("{meaning}"),
    })
}

#[test]
fn every_helper_can_have_the_value_that_its_meaning_demands() {
    let amos = ENCODINGS.map(|amo| (10, format!("--amo {amo}")));
    let cards = ["sequential", "totalizer", "network"].into_iter().flat_map(|card| {
        let terms = ["--rules dominate --queens 4", "--queens 4", "--queens 5 --pawn c3 --pawn d5"];
        terms.map(|terms| (6, format!("{terms} --card {card}")))
    });
    for (n, flags) in amos.into_iter().chain(cards) {
        let (text, mut solver) = (nq(&format!("encode {n} {flags} --annotate")).out, Solver::new());
        for line in text.lines().filter(|line| !line.starts_with(['c', 'p'])) {
            let numbers = line.split(' ').map(|it| it.parse().unwrap()).take_while(|&it| it != 0);
            solver.add_clause(&Vec::from_iter(numbers.map(Lit::from_dimacs)));
        }
        let meanings = text.lines().filter_map(|line| line.split_once(" stands for "));
        let meanings = Vec::from_iter(meanings.map(|(_, meaning)| meaning));
        for _ in 0..30 {
            solver.assume(&[]);
            assert!(solver.solve().unwrap());
            let model = solver.model().unwrap();
            let (board, helpers) = model.split_at((n * n) as usize);
            assert_eq!(helpers.len(), meanings.len(), "{flags}");
            let values = helpers.iter().zip(&meanings).filter_map(|(helper, meaning)| {
                Some(helper.var().lit(demanded(meaning, &model, n)?))
            });
            solver.assume(&Vec::from_iter(board.iter().copied().chain(values)));
            assert!(solver.solve().unwrap(), "{flags}");
            solver.add_clause(&Vec::from_iter(board.iter().map(|&it| !it)));
        }
    }
}

#[test]
fn a_trace_says_what_a_helper_means() {
    // Sinz's third helper of a row is about its first three squares.
    assert!(nq("trace 8 --amo sequential").out.contains("#67 (a queen on a8 to c8) is true"));
}

#[test]
fn comments_name_squares_as_a_trace_does() {
    for (puzzle, first, row) in [
        ("4", "a4", "rank 4"),
        ("4 --fix b4", "a4", "rank 4"),
        ("4 --fix 1,2", "(1,1)", "row 1"),
        ("4 --fix 0,1 --base 0", "(0,0)", "row 0"),
        ("4 --rules superqueens", "a4", "rank 4"),
    ] {
        let trace = nq(&format!("trace {puzzle}")).out;
        assert!(trace.contains(&format!("¬{first}")) && trace.contains(row), "{trace}");
        for format in ["dimacs", "opb", "smt2"] {
            let text = nq(&format!("encode {puzzle} --annotate --format {format}")).out;
            assert!(text.contains(&format!("1 is square {first}\n")), "{text}");
            assert!(text.contains(&format!(" {row}: ")), "{text}");
        }
    }
}

#[test]
fn the_comments_alone_say_which_way_up_the_board_is() {
    for (n, given) in [(8, "b8"), (28, "ab27")] {
        let text = nq(&format!("encode {n} --annotate")).out.replace("c nq-sat", "c was");
        // Without its unit clause the formula is symmetric, and needs no numbering.
        let command = format!("solve - --fix {given} --format json");
        let ran = nq_with(&command, text + "-1 0\n").exits(0);
        let queen = if n == 8 { "[1,2]" } else { "[2,28]" };
        assert!(ran.out.contains(queen), "{}", ran.out);
    }
}

#[test]
fn a_formula_that_is_not_what_was_asked_for_says_so() {
    for (terms, note) in [
        ("5 --queens 6", "unit clause and its negation"),
        ("4 --fix a4 --fix c3 --compact", "unit clause and its negation"),
        ("7 --amo product", "those of pairwise"),
        ("6 --amo commander", "those of pairwise"),
        ("5 --queens 4", ""),
        ("7 --amo commander", ""),
        ("7 --amo pairwise", ""),
    ] {
        assert_eq!(
            nq(&format!("encode {terms}")).exits(0).says(note).err.is_empty(),
            note.is_empty()
        );
    }
}
