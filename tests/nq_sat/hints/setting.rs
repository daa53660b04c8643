//! Puzzles with a grade, with regions, and by the dozen.

use std::collections::BTreeSet;

use super::hints;
use super::player::{Position, Squares};
use crate::support::{Dir, nq};

fn made(args: &str) -> Vec<Position> {
    nq(&format!("generate {args}")).exits(0).out.lines().map(Position::read).collect()
}

fn region_sizes(puzzle: &Position) -> Vec<usize> {
    let size = |region| {
        let is_in =
            |&(row, col): &(u32, u32)| puzzle.regions[row as usize - 1][col as usize - 1] == region;
        let mut unseen: Squares = puzzle.board().filter(is_in).collect();
        let (size, mut seen) = (unseen.len(), Vec::from_iter(unseen.pop_first()));
        while let Some((row, col)) = seen.pop() {
            let around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
            seen.extend(around.into_iter().filter(|next| unseen.remove(next)));
        }
        assert!(unseen.is_empty(), "a region is in pieces: {puzzle:?}");
        size
    };
    (1..=puzzle.n).map(size).collect()
}

#[test]
fn a_puzzle_has_one_solution_its_grade_and_shapely_regions() {
    let one_star = (6..=11).map(|n| format!("{n} --rules regions"));
    for kind in one_star.chain(["9 --stars 2", "10 --stars 2", "6", "8", "10"].map(String::from)) {
        for grade in ["easy", "medium", "hard"] {
            for puzzle in made(&format!("{kind} --difficulty {grade} --count 2 --seed 1")) {
                assert_eq!(puzzle.solutions().len(), 1, "{puzzle:?}");
                assert_eq!(hints(&puzzle, "--all", 0).pop().unwrap()["grade"], grade, "{puzzle:?}");
                if kind.len() > 2 {
                    let sizes = region_sizes(&puzzle);
                    let (&least, &most) =
                        (sizes.iter().min().unwrap(), sizes.iter().max().unwrap());
                    assert!(
                        least > 1 && 2 * least <= most && 2 * most <= 5 * puzzle.n as usize,
                        "{sizes:?}"
                    );
                    assert!(puzzle.queens.is_empty() && puzzle.crosses.is_empty());
                }
            }
        }
    }
    for n in [1, 4, 5] {
        assert_eq!(
            made(&format!("{n} --rules regions --count 1 --seed 1"))[0].solutions().len(),
            1
        );
    }
}

#[test]
fn a_count_starts_with_the_puzzle_of_its_seed_and_repeats_none() {
    for kind in ["6", "5 --rules regions", "9 --kind diagonals", "8 --difficulty easy"] {
        let twelve = nq(&format!("generate {kind} --count 12 --seed 5 --threads 1")).exits(0).out;
        assert_eq!(BTreeSet::from_iter(twelve.lines()).len(), 12);
        for flags in ["--format json", "--count 4 --threads 3"] {
            assert!(
                twelve.starts_with(&nq(&format!("generate {kind} --seed 5 {flags}")).exits(0).out)
            );
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    for (args, cause) in [
        // Each of the two solutions of n = 4 is fixed by any one of its four queens.
        ("4 --count 9", "only 8 puzzles"),
        ("1 --rules regions --count 2", "only 1 puzzle"),
        ("4 --rules regions --difficulty hard", "found no hard 4x4"),
        ("1 --difficulty medium", "found no medium"),
        ("3 --rules regions", "no solution"),
        ("7 --stars 2", "a side of 8"),
        ("1 --stars 2", "a side of 8"),
        ("8 --stars 4000000000", "a side of"),
        ("8 --stars 0", "star"),
        ("33 --rules regions", "limit"),
        ("8 --count 10001", "limit"),
        ("8 --count 1001 --format svg", "limit"),
        ("8 --count 1001 --format html", "limit"),
        ("8 --count 0", "--count"),
        ("8 --rules queens --stars 2", "--rules regions"),
        ("8 --rules torus", "regions"),
        ("8 --difficulty expert", "hard"),
        ("8 --kind diagonals --difficulty easy", "--kind unique"),
        ("8 --rules regions --format list", "lose"),
        ("8 --format puzzlink", "puzz.link"),
    ] {
        nq(&format!("generate {args} --seed 1")).refuses(cause);
    }
    nq("generate 30 --stars 3 --timeout 0.2").exits(3).prints("").says("timed out");
}

#[test]
fn draw_takes_the_puzzles_that_generate_made() {
    let dir = Dir::new();
    dir.nq("generate 6 --rules regions --count 3 --seed 1 -o three").exits(0);
    dir.write("four", dir.read("three") + "{\"n\":8,\"queens\":[[5,2]]}\n");
    dir.nq("draw four --format json").exits(0).prints(&dir.read("four"));
    let sheet = dir.nq("draw four --format svg").exits(0).out;
    assert_eq!((sheet.matches("<svg").count(), sheet.matches("No. ").count()), (1, 4));
    dir.nq("draw four --format puzzlink").refuses("puzzlink");
    let addresses = dir.nq("draw three --format puzzlink").exits(0).out;
    for (address, puzzle) in addresses.lines().zip(dir.read("three").lines()) {
        assert_eq!(dir.nq(&format!("draw {address} --format json")).out.trim_end(), puzzle);
    }
    assert_eq!(addresses.lines().count(), 3);
}

#[test]
fn a_picture_shows_blocked_diagonals() {
    let blocked = made("10 --kind diagonals --seed 1 --count 1")[0].crosses.len();
    let picture = nq("generate 10 --kind diagonals --seed 1 --format svg").exits(0).out;
    assert_eq!(picture.matches("href=\"#blocked\"").count(), blocked);
}
