//! Runs the `console` blocks of the README and docs/, and compares what they print.

use std::fs;
use std::path::{Path, PathBuf};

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

fn new_dir() -> Dir {
    let dir = Dir::new();
    for folder in ["fixtures", "examples"] {
        std::os::unix::fs::symlink(repository().join(folder), dir.path(folder)).unwrap();
    }
    dir
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|it| repository().join(it)))
        .collect()
}

fn blocks<'a>(text: &'a str, fence: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(fence).skip(1).map(|rest| rest.split("```").next().unwrap())
}

fn needs_outside(block: &str) -> bool {
    OUTSIDE.iter().any(|program| block.contains(program))
}

/// Returns how many commands the block has.
fn run_block(block: &str, dir: &Dir, page: &Path) -> usize {
    let steps = Vec::from_iter(block.split("\n$ ").skip(1));
    for step in &steps {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let printed = dir.sh(&format!("{{ {command}\n}} 2>&1")).out;
        assert_eq!(printed.trim_end(), expected.trim_end(), "{}: {command}", page.display());
    }
    steps.len()
}

/// Runs the blocks of the reference that need outside programs, or the others, each in a new directory.
fn run_blocks(outside: bool) -> usize {
    let mut commands = 0;
    for page in pages().iter().filter(|page| !page.ends_with("guide.md")) {
        let text = fs::read_to_string(page).unwrap();
        for block in blocks(&text, "```console").filter(|block| needs_outside(block) == outside) {
            commands += run_block(block, &new_dir(), page);
        }
    }
    commands
}

/// A reader follows it in one empty directory, and saves its program there.
#[test]
#[ignore = "needs minisat, python3 and rate"]
fn the_guide_prints_what_it_shows() {
    let page = repository().join("docs/guide.md");
    let (text, dir) = (fs::read_to_string(&page).unwrap(), Dir::new());
    dir.write("mine.py", blocks(&text, "```python").next().unwrap());
    let commands: usize = blocks(&text, "```console").map(|it| run_block(it, &dir, &page)).sum();
    assert!(commands > 20);
}

#[test]
fn every_link_has_its_file_and_its_heading() {
    let link = regex_lite::Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        kept.trim().to_lowercase().replace(' ', "-")
    };
    let mut links = 0;
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            assert!(target.exists(), "{}: {}", page.display(), &found[0]);
            if let Some(wanted) = found.get(2) {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(
                    headings.any(|it| it == wanted.as_str()),
                    "{}: {}",
                    page.display(),
                    &found[0]
                );
            }
            links += 1;
        }
    }
    assert!(links > 100);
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
