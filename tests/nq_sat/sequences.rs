//! `count A..B` and `count --per-square`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use nq_sat_api::Settings;
use nq_sat_api::count::count_per_square;
use nq_sat_api::settings::Engine;

use crate::engines::on;
use crate::oracle::{ALL, FUNDAMENTAL};
use crate::rules::oracle::{Case, Queens, cases};
use crate::support::{Dir, fixture, nq, nq_with};

fn b_file(first: usize, counts: &[u64]) -> String {
    (first..).zip(counts).map(|(n, count)| format!("{n} {count}\n")).collect()
}

#[test]
fn a_range_is_a_b_file() {
    nq("count 1..13").exits(0).prints(&b_file(1, &ALL[..13]));
    nq("count 4..12 --fundamental").exits(0).prints(&b_file(4, &FUNDAMENTAL[3..12]));
    nq("count 6..6 --engine sat").exits(0).prints("6 4\n");
    // OEIS A051906, A002564 and A047659.
    nq("count 5..11 --rules torus").prints(&b_file(5, &[10, 0, 28, 0, 0, 0, 88]));
    nq("count 1..8 --rules dominate").prints(&b_file(1, &[1, 4, 1, 12, 186, 4, 86, 4_860]));
    nq("count 1..7 --queens 3").prints(&b_file(1, &[0, 0, 0, 24, 204, 1_024, 3_628]));
}

#[test]
fn each_size_is_printed_as_soon_as_it_is_known() {
    let dir = Dir::new();
    let mut child = dir.command("count 7..60").stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(2);
    assert_eq!(lines.map(Result::unwrap).collect::<Vec<_>>(), ["7 40", "8 92"]);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_stopped_range_keeps_its_lines_and_the_old_file() {
    let dir = Dir::new();
    let ran = dir.write("b", "old").nq("count 1..60 --timeout 2 -o b").exits(3);
    let (kept, finished) = (dir.read("b"), dir.read("b.partial"));
    assert!(kept == "old" && finished.starts_with(&b_file(1, &ALL[..8])), "{finished}");
    let ran = ran.says(&format!("before n = {} are counted", finished.lines().count() + 1));
    ran.says("the count is unknown, and at least");
    assert!(!dir.nq("count 30..31 --timeout 0.2 -o b").exits(3).err.contains("b.partial"));
    assert_eq!(dir.read("b.partial"), finished);
}

#[test]
fn a_b_file_can_start_at_its_offset() {
    // OEIS A000170 and A036464.
    nq("count 0..5").exits(0).prints("0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n");
    nq("count 0..4 --queens 2").exits(0).prints("0 0\n1 0\n2 0\n3 8\n4 44\n");
    nq("count 0..0 --queens 0").exits(0).prints("0 1\n");
}

#[test]
fn what_makes_no_sense_is_refused_at_once() {
    for (args, cause) in [
        ("8..4", "did you mean 4..8?"),
        ("0", "outside the limit"),
        ("0..0 --rules regions", "need a map"),
        ("4..", "A..B, such as"),
        ("3x3..3x8", "square boards"),
        ("4..8x8", "A..B, such as"),
        ("1..1001 --rules torus", "from 1 to 1000"),
        ("4..8 --rules regions", "need a map"),
        ("4..8 --fix 1,1", "counts empty boards"),
        ("4..8 file", "counts empty boards"),
        ("4..8 --shard 1/2", "for one size"),
        ("4..8 --journal j", "for one size"),
        ("4..8 --per-square", "for one size"),
        ("8 --format svg", "--per-square"),
        ("8 --per-square --fundamental", "--per-square cannot go with --fundamental"),
        ("8 --per-square --shard 1/2", "--per-square cannot go with --shard"),
        ("8 --per-square --journal j", "--per-square cannot go with --journal"),
        ("8 --per-square --proof p", "--per-square cannot go with --proof"),
        ("8 --per-square --engine tabu", "cannot go with --engine tabu"),
        ("1001 --per-square", "limit of 1000 rows"),
    ] {
        let dir = Dir::new();
        dir.nq(&format!("count {args}")).refuses(cause);
        assert_eq!(dir.list("."), ["tmp"], "{args}");
    }
    Dir::new().write("4..8", "n = 6").nq("count 4..8").prints("4\n");
}

fn table(case: &Case, solutions: &[Queens]) -> Vec<Vec<u128>> {
    let mut table = vec![vec![0; case.width as usize]; case.height as usize];
    solutions.iter().flatten().for_each(|&(row, col)| table[row as usize][col as usize] += 1);
    table
}

#[test]
fn every_square_agrees_with_brute_force() {
    let torus = Case { rules: "torus", height: 7, width: 7, ..Case::default() };
    for case in cases(150).chain([Case { k: Some(3), ..torus.clone() }, torus]) {
        let (puzzle, all) = (case.puzzle(), case.solutions());
        let mut methods = vec![Settings::default(), on(Engine::Search)];
        methods.extend((all.len() < 300).then(|| on(Engine::Sat)));
        methods.extend(puzzle.classic().map(|_| on(Engine::Dp)));
        for settings in methods {
            let report = count_per_square(&puzzle, &settings).unwrap();
            assert_eq!(report.counts().count, all.len() as u128, "{case:?}");
            assert_eq!(report.counts().squares, table(&case, &all), "{case:?}");
        }
    }
}

/// The textbook's count on bits, from the squares of the next row that are attacked in each direction.
fn completions(all: u32, columns: u32, falling: u32, rising: u32) -> u64 {
    let (mut open, mut count) = (all & !(columns | falling | rising), u64::from(columns == all));
    while open != 0 {
        let queen = open & open.wrapping_neg();
        count += completions(all, columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
        open ^= queen;
    }
    count
}

#[test]
fn larger_boards_have_the_right_corners() {
    // The first is counted in one pass, and the second square by square.
    for (n, count) in [(13, 73_712), (16, 14_772_512)] {
        let json = nq(&format!("count {n} --per-square --format json")).exits(0).json();
        assert_eq!(json["count"], count);
        assert_eq!(json["squares"][n - 1][0], completions((1 << n) - 1, 1, 2, 0));
    }
    // A corner queen leaves all but 3 · 64 other squares, and the middle one all but 4 · 64.
    let json = nq("count 65 --queens 2 --per-square --format json").json();
    assert_eq!([&json["squares"][0][0], &json["squares"][32][32]], [4_224 - 192, 4_224 - 256]);
}

#[test]
fn squares_whose_sum_is_past_128_bits_are_counted() {
    // Any 11 squares may stay empty, so a square has a queen in C(9999, 11) sets.
    let expected = (1..=11).fold(1u128, |ways, k| ways * (10_000 - k) / k);
    let ran = nq("count 100 --rules dominate --queens 9989 --per-square").exits(0);
    assert!(ran.out.split_whitespace().map(|it| it.parse()).eq(vec![Ok(expected); 10_000]));
}

#[test]
fn the_formats_show_the_same_numbers() {
    nq("count 4 --per-square").exits(0).prints("0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n");
    nq("count 2 --per-square --format json").prints("{\"count\":0,\"squares\":[[0,0],[0,0]]}\n");
    let numbers =
        Vec::from_iter(nq("count 8 --per-square").out.split_whitespace().map(String::from));
    let svg = nq("count 8 --per-square --format svg").exits(0).out;
    let shown = svg.split("</text>").filter_map(|text| Some(text.rsplit_once('>')?.1));
    assert!(shown.take(64).eq(&numbers) && svg.contains("in 92 solutions"), "{svg}");
    nq("count 3 --per-square --format svg").exits(0);
    nq("count 30 --per-square --timeout 0.2").exits(3).prints("").says("the count is unknown");
    nq(&format!("count {} --rules regions --per-square", fixture("regions.txt"))).exits(0);
}

/// The clauses need not have the symmetries of the board.
#[test]
fn the_squares_of_a_formula_are_its_own() {
    let formula = nq("encode 4").out + "2 0\n";
    nq_with("count - --per-square", formula).prints("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
}
