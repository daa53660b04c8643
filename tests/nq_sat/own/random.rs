//! Random clauses on top of every kind of formula, against brute force.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::audit::dimacs;
use crate::rules::oracle::{At, Case, Queens, cases};
use crate::rules::outside::boards;
use crate::support::{Dir, ENCODINGS};

/// How a file shows its numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shown {
    Header,
    CompactHeader,
    Map,
    Comments,
    Plain,
    Affine,
    OrderOfClauses,
}

const STATED: [Shown; 3] = [Shown::Header, Shown::CompactHeader, Shown::Map];
const FOUND: [Shown; 4] = [Shown::Comments, Shown::Plain, Shown::Affine, Shown::OrderOfClauses];

type Wish = Vec<(At, bool)>;

/// The variable of each square that has one, from the legend of `--annotate`.
fn legend(text: &str, height: i32) -> BTreeMap<At, i64> {
    let entry = |line: &str| {
        let (variable, square) = line.strip_prefix("c ")?.split_once(" is square ")?;
        let at = match square.trim_matches(['(', ')']).split_once(',') {
            Some((row, col)) => (row.parse::<i32>().ok()? - 1, col.parse::<i32>().ok()? - 1),
            None => {
                (height - square[1..].parse::<i32>().ok()?, i32::from(square.as_bytes()[0] - b'a'))
            }
        };
        Some((at, variable.parse().ok()?))
    };
    text.lines().filter_map(entry).collect()
}

/// Writes `f.cnf`, and gives the flags that it needs and the boards that it must have.
fn write(
    dir: &Dir,
    case: &Case,
    shown: Shown,
    random: &mut Pcg64Mcg,
) -> (&'static str, Vec<Queens>) {
    let amo = ENCODINGS[random.random_range(0..ENCODINGS.len())];
    let card = ["sequential", "totalizer", "network"][random.random_range(0..3)];
    let compact = if shown == Shown::CompactHeader { "--compact" } else { "" };
    dir.write("puzzle", case.json());
    let text = dir.nq(&format!("encode puzzle --annotate --amo {amo} --card {card} {compact}")).out;
    let numbers = |line: &str| {
        line.split(' ').map(|it| it.parse().unwrap()).take_while(|&it| it != 0).collect()
    };
    let mut clauses: Vec<Vec<i64>> =
        text.lines().filter(|it| !it.starts_with(['c', 'p'])).map(numbers).collect();
    let ours = legend(&text, case.height);
    let squares: Vec<At> = ours.keys().copied().collect();
    let highest = clauses.iter().flatten().map(|it| it.abs()).fold(squares.len() as i64, i64::max);

    let mut wishes: Vec<Wish> = Vec::new();
    let mut more = Vec::new();
    for helper in (highest + 1..).take(random.random_range(1..6).min(squares.len())) {
        let literal = |_| (squares[random.random_range(0..squares.len())], random.random_bool(0.3));
        let wish: Wish = (0..1 + helper % 3).map(literal).collect();
        let mut clause =
            Vec::from_iter(wish.iter().map(|&(at, is)| ours[&at] * if is { 1 } else { -1 }));
        // Through a helper of its own, which some boards leave free.
        if random.random() {
            more.push(vec![clause.pop().unwrap(), helper]);
            clause.push(-helper);
        }
        more.push(clause);
        wishes.push(wish);
    }
    let mut expected = case.solutions();
    expected
        .retain(|it| wishes.iter().all(|wish| wish.iter().any(|(at, is)| it.contains(at) == *is)));

    if let Shown::Header | Shown::CompactHeader = shown {
        let appended = if more.is_empty() { String::new() } else { dimacs(&more) };
        dir.write("f.cnf", text + appended.split_once('\n').unwrap_or_default().1);
        return ("", expected);
    }
    let mut names: Vec<i64> = (1..=highest + 6).collect();
    match shown {
        Shown::Plain => {}
        Shown::Affine => {
            names.iter_mut().for_each(|name| *name += 1_000);
            for (&(row, col), &ours) in &ours {
                names[ours as usize - 1] = i64::from(20 * row + col + 7);
            }
        }
        _ => names.shuffle(random),
    }
    let name = |ours: i64| names[ours.unsigned_abs() as usize - 1] * ours.signum();
    clauses.extend(more);
    clauses.iter_mut().flatten().for_each(|literal| *literal = name(*literal));
    let comment = |(&(row, col), &ours)| format!("c {} q_{row}_{col}\n", name(ours));
    let comments: String = ours.iter().map(comment).filter(|_| shown == Shown::Comments).collect();
    dir.write("f.cnf", comments + &dimacs(&clauses));
    dir.write("map", String::from_iter(ours.values().map(|&ours| format!("{} ", name(ours)))));
    (if shown == Shown::Map { "--puzzle puzzle --map map" } else { "--puzzle puzzle" }, expected)
}

fn assert_lists(case: &Case, shown: Shown, engine: &str, random: &mut Pcg64Mcg) -> usize {
    let dir = Dir::new();
    let (flags, expected) = write(&dir, case, shown, random);
    let ran = dir.nq(&format!("all f.cnf {flags} --engine {engine} --format json"));
    let exit = Some(i32::from(expected.is_empty()));
    assert_eq!(
        (ran.code, boards(&ran)),
        (exit, expected.clone()),
        "{case:?} {shown:?} {}",
        ran.err
    );
    expected.len()
}

fn empty(rules: &'static str, height: i32, width: i32, k: Option<usize>) -> Case {
    Case { rules, height, width, k, ..Case::default() }
}

#[test]
fn any_puzzle_under_a_stated_numbering() {
    let (mut random, mut listed) = (Pcg64Mcg::new(26), BTreeMap::new());
    for (i, case) in cases(30).filter(|case| case.wanted().is_some()).enumerate() {
        for (j, shown) in STATED.into_iter().enumerate() {
            let engine = ["sat", "dpll", "cdcl"][(i + j) % 3];
            *listed.entry((case.rules, shown)).or_insert(0) +=
                assert_lists(&case, shown, engine, &mut random);
        }
    }
    assert!(listed.len() == 18 && !listed.values().any(|&boards| boards == 0), "{listed:?}");
}

#[test]
fn every_rule_set_under_a_numbering_that_must_be_found() {
    let regions = Case {
        stars: 1,
        map: (0..36).map(|i| i / 18 * 3 + i % 6 / 2).collect(),
        ..empty("regions", 6, 6, None)
    };
    let puzzles = [
        empty("queens", 7, 7, None),
        Case { givens: [(0, 1)].into(), blocked: [(2, 5)].into(), ..empty("queens", 8, 8, None) },
        empty("queens", 5, 7, None),
        empty("queens", 5, 5, Some(3)),
        empty("torus", 7, 7, None),
        empty("superqueens", 7, 7, Some(4)),
        empty("dominate", 5, 5, Some(3)),
        empty("independent", 5, 5, Some(3)),
        regions,
    ];
    let mut random = Pcg64Mcg::new(27);
    for case in &puzzles {
        // Only where each row has a clause of its own can those show the order.
        let has_rows = case.k.is_none();
        for shown in FOUND.into_iter().filter(|&it| has_rows || it != Shown::OrderOfClauses) {
            let listed: usize = (0..8).map(|_| assert_lists(case, shown, "sat", &mut random)).sum();
            assert!(listed > 0, "{case:?} {shown:?}");
        }
    }
}

#[test]
fn boards_large_enough_for_pieces() {
    let mut random = Pcg64Mcg::new(28);
    let given = Case { givens: [(4, 2)].into(), ..empty("queens", 10, 10, None) };
    for case in [empty("queens", 9, 9, None), given] {
        for shown in STATED.into_iter().chain(FOUND) {
            assert_lists(&case, shown, "sat", &mut random);
        }
    }
}
