//! Easy requests that a search would take years for. Each has a time limit far above what it needs.

use std::collections::BTreeSet;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::oracle::Case;
use super::outside::boards_in_order;
use crate::support::{Dir, Ran, nq};

fn in_time(args: &str) -> Ran {
    nq(&format!("{args} --timeout 120"))
}

fn big_number(args: &str) -> u128 {
    in_time(args).exits(0).out.trim().parse().unwrap()
}

fn choose(all: u128, some: u128) -> u128 {
    (1..=some).fold(1, |ways, taken| ways * (all + 1 - taken) / taken)
}

/// The boards of a listing, which are all different and all solutions.
fn boards(case: &Case, command: &str) -> usize {
    let dir = Dir::new();
    let ran = dir
        .write("puzzle", case.json())
        .nq(&format!("{command} puzzle --format json --timeout 120"));
    let all = boards_in_order(&ran.exits(0));
    for board in &all {
        assert!(case.is_solution(board), "{board:?}");
    }
    assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
    all.len()
}

#[test]
fn regions_that_crowd_some_lines_are_seen_and_named() {
    // The first 17 regions are bands across the first 16 columns, and the others share the rest.
    let region = |row: u32, col: u32| if col < 16 { row * 17 / 25 } else { 17 + row * 8 / 25 };
    for (is_transposed, lines) in [(false, "columns"), (true, "rows")] {
        let label =
            |a, b| char::from(b'A' + if is_transposed { region(b, a) } else { region(a, b) } as u8);
        let map = Vec::from_iter((0..25).map(|a| String::from_iter((0..25).map(|b| label(a, b)))));
        let dir = Dir::new();
        let run = |job| {
            dir.write("map", map.join("\n")).nq(&format!("{job} map --rules regions --timeout 120"))
        };
        run("solve").exits(1);
        run("count").exits(0).prints("0\n");
        let names = "A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P and Q";
        let reason =
            format!("none: regions {names} need 1 queen each, and lie within {lines} 1, 2, ");
        assert!(run("explain").out.starts_with(&reason), "{:?}", run("explain"));
    }
}

#[test]
fn a_large_torus_lists_its_lines_first() {
    let torus = |n| Case { rules: "torus", height: n, width: n, ..Case::default() };
    assert_eq!(boards(&torus(97), "all --limit 300"), 300);
    assert_eq!(boards(&Case { givens: [(3, 5)].into(), ..torus(97) }, "all --limit 20"), 20);
    assert_eq!(in_time("explain 97 --rules torus --format json").json()["verdict"], "several");

    // Only two lines are open. The engine finds both again, and neither may come twice.
    let mut case = torus(29);
    case.blocked =
        case.squares().filter(|(row, col)| [2, 3].iter().all(|by| by * row % 29 != *col)).collect();
    let by_sat = Dir::new().write("puzzle", case.json()).nq("count puzzle --engine sat").number();
    assert_eq!((boards(&case, "all") as u64, by_sat >= 2), (by_sat, true));
}

#[test]
fn a_large_board_of_superqueens_needs_no_constraints() {
    let case = |height, width| Case { rules: "superqueens", height, width, ..Case::default() };
    let marked =
        Case { givens: [(0, 0), (7, 3)].into(), blocked: [(1, 4)].into(), ..case(300, 300) };
    let fewer = Case { k: Some(190), pawns: [(5, 5)].into(), ..case(200, 260) };
    for case in [case(1_000, 1_000), marked, fewer] {
        assert_eq!((boards(&case, "solve"), boards(&case, "all --limit 3")), (1, 3));
    }
    in_time("solve 1000 --rules superqueens --stats").exits(0).says("engine: local search");
}

/// Every number of queens, on boards with all eight symmetries, with some, and with none.
#[test]
fn classes_of_many_dominating_queens_agree_with_brute_force() {
    let mut random = Pcg64Mcg::new(3);
    for (height, width, way) in
        [(4, 4, 0), (4, 4, 1), (4, 4, 2), (4, 4, 3), (3, 5, 0), (3, 5, 2), (3, 3, 1)]
    {
        let mut case = Case { rules: "dominate", height, width, ..Case::default() };
        let (row, col) = (random.random_range(0..height), random.random_range(0..width));
        match way {
            1 => case.givens = [(row, row)].into(),
            2 => case.pawns = [(row, col), (height - 1 - row, width - 1 - col)].into(),
            3 => case.blocked = [(0, 1)].into(),
            _ => {}
        }
        for k in 1..=(height * width) as usize {
            case.k = Some(k);
            let all = case.solutions();
            let classes = all.iter().filter(|&queens| case.least_image(queens) == *queens).count();
            let dir = Dir::new();
            dir.write("puzzle", case.json());
            let counts =
                ["", "--fundamental"].map(|flag| dir.nq(&format!("count puzzle {flag}")).number());
            assert_eq!(counts, [all.len() as u64, classes as u64], "{case:?}");
        }
    }
}

#[test]
fn dense_dominations_are_summed() {
    // 29 empty squares cannot hold the 34 that see an edge of the 12×12 board.
    assert_eq!(big_number("count 12 --rules dominate --queens 115"), choose(144, 29));
    // So any 6 squares of 64 may be empty. Burnside's lemma, for the half turn and the two mirrors, and the diagonals.
    let on_diagonal: u128 = (0..=3).map(|pairs| choose(28, pairs) * choose(8, 6 - 2 * pairs)).sum();
    let classes = (choose(64, 6) + 3 * choose(32, 3) + 2 * on_diagonal) / 8;
    assert_eq!(big_number("count 8 --rules dominate --queens 58 --fundamental"), classes);
    // A shard visits the classes, and takes no shortcut.
    for puzzle in
        ["6 --rules dominate --queens 7", "5 --rules dominate --queens 9", "12 --queens 4"]
    {
        let args = format!("count {puzzle} --fundamental");
        assert_eq!(big_number(&args), big_number(&format!("{args} --shard 1/1")), "{puzzle}");
    }
}

#[test]
fn classes_of_two_queens_are_not_visited() {
    // On an even side, two queens that mirror each other attack each other, unless a half turn exchanges them.
    let n = 400;
    let (all, turned) = (n * (n - 1) * (n - 2) * (3 * n - 1) / 6, (n * n - 2 * n) / 2);
    assert_eq!(big_number("count 400 --queens 2 --fundamental"), (all + turned) / 8);
}

#[test]
fn many_small_pieces_keep_their_order_on_threads() {
    let listing =
        |threads| in_time(&format!("all 3x70 --format list --threads {threads}")).exits(0).out;
    // OEIS A061989.
    assert_eq!(listing(1).lines().count(), 70 * 70 * 70 - 9 * 70 * 70 + 30 * 70 - 36);
    assert_eq!(listing(1), listing(4));
}
