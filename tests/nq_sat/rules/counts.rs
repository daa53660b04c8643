//! Published counts.

use crate::public_data::data;
use crate::support::{Dir, nq, table};

fn rows_of(name: &str) -> Vec<Vec<String>> {
    table(&data(name)).split_off(1)
}

#[test]
fn some_counts_of_oeis() {
    for (puzzle, count) in [
        ("13 --rules torus", 4_524),               // A051906
        ("14 --rules superqueens", 5_180),         // A051223
        ("12 --rules dominate", 8),                // A002564
        ("8 --rules dominate --fundamental", 638), // A002563
        ("12 --rules independent", 840),           // A002568
        ("10 --queens 5", 1_535_440),              // A348129
        ("8x12", 195_270),                         // A269133
        ("17 --queens 2", 17 * 16 * 15 * 50 / 6),  // A036464, on wider sets
        ("25 --queens 2", 25 * 24 * 23 * 74 / 6),
        ("50 --queens 2", 50 * 49 * 48 * 149 / 6),
    ] {
        assert_eq!(nq(&format!("count {puzzle}")).number(), count, "{puzzle}");
    }
}

/// The longest side that takes about a second, for each sequence that grows fast.
fn is_quick(sequence: &str, arguments: &str) -> bool {
    let n: u32 = arguments.split([' ', 'x']).find_map(|word| word.parse().ok()).unwrap();
    n <= match sequence {
        "A051906" => 18,
        "A051223" => 16,
        "A002564" | "A002563" => 13,
        _ => 14,
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_quick_counts_of_the_public_tables() {
    let mut rows = rows_of("oeis/other-rules.tsv");
    rows.retain(|row| is_quick(&row[0], &row[1]));
    assert!(rows.len() > 150);
    for row in rows {
        let found = if let Some(puzzle) = row[1].strip_prefix("not a count: the fewest queens for ")
        {
            nq(&format!("solve {puzzle} --format json")).exits(0).json()["queens"]
                .as_array()
                .unwrap()
                .len() as u64
        } else if let Some(puzzle) = row[1].strip_prefix("the sum over every SQUARE of ") {
            let n: u32 = puzzle.split(' ').next().unwrap().parse().unwrap();
            let with_pawn = |i| puzzle.replace("SQUARE", &format!("{},{}", i / n + 1, i % n + 1));
            (0..n * n).map(|i| nq(&format!("count {}", with_pawn(i))).number()).sum()
        } else {
            nq(&format!("count {}", row[1])).number()
        };
        assert_eq!(found.to_string(), row[2], "{row:?}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_public_region_puzzles_have_their_numbers_of_solutions() {
    let (dir, rows) =
        (Dir::new(), [rows_of("regions/queens.tsv"), rows_of("regions/stars.tsv")].concat());
    assert_eq!(rows.len(), 290);
    for row in rows {
        let [name, _, stars, solutions, map] = &row[..] else { panic!("{row:?}") };
        let counted =
            dir.write("map", map.replace('/', "\n")).nq(&format!("count map --stars {stars}"));
        assert_eq!(&counted.number().to_string(), solutions, "{name}");
    }
}
