//! Runs the `console` blocks of the README and docs/, and compares what they print.

use std::fs;

use crate::support::{Dir, repository};

const OUTSIDE: [&str; 9] = [
    "minisat",
    "cadical",
    "picosat",
    "cryptominisat5",
    "clasp",
    "z3",
    "rate ",
    "parallel",
    "python3",
];

/// Runs the blocks that need outside programs, or the others. Returns how many commands that was.
fn run_blocks(outside: bool) -> usize {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut commands = 0;
    for page in pages.chain([repository().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            if OUTSIDE.iter().any(|program| block.contains(program)) != outside {
                continue;
            }
            let dir = Dir::new();
            for folder in ["fixtures", "examples"] {
                std::os::unix::fs::symlink(repository().join(folder), dir.path(folder)).unwrap();
            }
            for step in block.split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let printed = dir.sh(&format!("{{ {command}\n}} 2>&1")).out;
                assert_eq!(
                    printed.trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn the_examples_print_what_they_show() {
    assert!(run_blocks(false) > 20);
}

#[test]
#[ignore = "needs minisat, picosat, cryptominisat5, clasp, z3 and rate"]
fn the_examples_with_outside_programs_print_what_they_show() {
    assert!(run_blocks(true) > 5);
}

#[test]
fn the_pictures_are_what_their_commands_draw() {
    let map = crate::support::fixture("regions.txt");
    for (picture, command) in [
        ("nauck", "all 8 --fix b4 --fix d5"),
        ("heat", "count 8 --per-square"),
        ("rules/queens", "solve 8 --queens 9 --pawn d5"),
        ("rules/torus", "solve 7 --rules torus"),
        ("rules/superqueens", "solve 10 --rules superqueens"),
        ("rules/dominate", "solve 8 --rules dominate"),
        ("rules/independent", "solve 6x8 --rules independent"),
        ("rules/regions", &format!("solve {map}")),
    ] {
        let stored = fs::read_to_string(repository().join(format!("docs/{picture}.svg"))).unwrap();
        Dir::new().nq(&format!("{command} --format svg")).prints(&stored);
    }
}
