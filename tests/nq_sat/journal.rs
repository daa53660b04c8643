//! `count --journal` and `merge`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use nq_sat_board::{Puzzle, Stop};
use nq_sat_engines::search::{Counter, VectorPath};

use crate::oracle::{ALL, FUNDAMENTAL, cases, for_seeded};
use crate::support::{Dir, fixture, repository, wait_until};

fn stored(name: &str) -> String {
    fs::read_to_string(repository().join("fixtures/stored").join(name)).unwrap()
}

#[test]
fn journals_of_format_1_resume_and_merge() {
    let dir = Dir::new();
    // 847 is what `clasp -n 0` counts for that puzzle.
    for (journal, puzzle, total) in [
        ("journal-1-colours", "14".into(), ALL[13]),
        ("journal-1-fundamental", "13 --fundamental".into(), FUNDAMENTAL[12]),
        ("journal-1-cubes", fixture("stored/diagonals.txt"), 847),
    ] {
        dir.write("old", stored(journal));
        dir.nq("merge old").exits(3).prints("").says("missing shards of 2: --array=2\n");
        let resumed = stored(journal).matches("\npiece ").count();
        assert_eq!(
            dir.nq(&format!("count {puzzle} --journal old --stats"))
                .says(&format!("resumed: {resumed}\n"))
                .number(),
            total
        );
        assert_eq!(dir.nq("merge old").number(), total);
        // Equal totals could hide shares that have moved between pieces.
        dir.nq(&format!("count {puzzle} --shard 1/2 --threads 1 --journal new-{journal}")).exits(0);
        assert_eq!(dir.read(&format!("new-{journal}")), stored(journal));
    }
}

#[test]
fn journals_of_large_boards_resume_piece_for_piece() {
    for (journal, shard) in
        [("journal-1-19", "19 --shard 3/200"), ("journal-1-22", "22 --shard 7/4000")]
    {
        let (dir, whole) = (Dir::new(), stored(journal));
        let begun: String = whole.split_inclusive('\n').take(3).collect();
        dir.write("j", begun)
            .nq(&format!("count {shard} --threads 1 --journal j --stats"))
            .exits(0)
            .says("resumed: 1\n");
        assert_eq!(dir.read("j"), whole);
    }
}

/// As if the estimates had chosen otherwise when the journal was begun.
#[test]
fn a_journal_is_resumed_by_the_cut_that_it_names() {
    let (dir, puzzle) = (Dir::new(), Puzzle::empty(12).unwrap());
    let usual = Counter::new(puzzle.classic().unwrap(), false).unwrap();
    let mut others = BTreeSet::new();
    for (method, pieces) in
        ["colours", "cubes"].into_iter().flat_map(|m| (2..70).map(move |p| (m, p)))
    {
        let header = format!(
            "nq-sat-journal 1 n=12 fundamental=0 cut={method} pieces={pieces} queens= blocked="
        );
        let Some(begun) =
            Counter::with_cut(puzzle.classic().unwrap(), false, method, pieces).unwrap().pop()
        else {
            dir.write("j", sealed(header)).nq("count 12 --journal j").refuses("another");
            continue;
        };
        let subtotal = begun.count(1, VectorPath::best(), &Stop::default()).unwrap();
        dir.write("j", sealed(header) + &sealed(format!("piece 1 {subtotal}")));
        let said = format!("method: {method}\npieces: {pieces}\npieces resumed: 1\n");
        assert_eq!(dir.nq("count 12 --journal j --stats").says(&said).number(), ALL[11]);
        assert_eq!(dir.nq("merge j").number(), ALL[11]);
        others.extend(((method, pieces) != (usual.method(), usual.pieces())).then_some(method));
    }
    assert_eq!(others.len(), 2, "both methods have a cut that the estimates do not choose");
}

#[test]
fn every_cut_that_the_estimates_choose_is_found_by_its_name() {
    let subtotals = |counter: &Counter| -> Vec<_> {
        let subtotal = |piece| counter.count(piece, VectorPath::best(), &Stop::default());
        (0..counter.pieces()).map(subtotal).collect()
    };
    for_seeded(200, cases(1..=11), |case| {
        let chosen = Counter::new(case.puzzle().classic().unwrap(), false).unwrap();
        let named = Counter::with_cut(
            case.puzzle().classic().unwrap(),
            false,
            chosen.method(),
            chosen.pieces(),
        );
        assert!(named.unwrap().iter().any(|named| subtotals(named) == subtotals(&chosen)));
    });
}

/// The cut is part of the format at sizes that no test can count. Up to 28 it is that of the release.
#[test]
fn the_cut_of_format_1_stays_the_same() {
    let cut = |n| {
        let counter = Counter::new(Puzzle::empty(n).unwrap().classic().unwrap(), false).unwrap();
        format!("{n} {} {}\n", counter.method(), counter.pieces())
    };
    assert!(stored("journal-1-cuts.txt").starts_with(&(1..=28).map(cut).collect::<String>()));
    // A piece for each choice of the black rows, but for mirror images. For n = 30 that is C(29, 14).
    assert_eq!([cut(29), cut(30)], ["29 colours 39027412\n", "30 colours 77558760\n"]);
}

fn sealed(text: String) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

#[test]
fn a_journal_of_the_cubes_of_a_large_board_goes_on_with_a_warning() {
    for cut in stored("journal-1-cuts.txt").lines().skip(28) {
        let [n, method, pieces] = cut.split(' ').collect::<Vec<_>>()[..] else { panic!("{cut}") };
        let header = format!(
            "nq-sat-journal 1 n={n} fundamental=0 cut={method} pieces={pieces} queens= blocked="
        );
        let (dir, journal) = (Dir::new(), sealed(header) + &sealed("piece 0 77".into()));
        let ran = dir.write("j", &journal).nq(&format!("count {n} --journal j --shard 1/{pieces}"));
        ran.says("warning: this journal cuts the count into cubes").exits(0).prints("77\n");
        assert!(dir.read("j").starts_with(&journal));
    }
}

#[test]
fn subtotals_add_up_past_64_bits() {
    let (dir, q29) = (Dir::new(), 28_898_919_943_828_158_328_u128);
    let header = "nq-sat-journal 1 n=29 fundamental=0 cut=colours pieces=39027412 queens= blocked=";
    let pieces = [format!("piece 0 {}", q29 - 5), "piece 1 5".into()].map(sealed).concat();
    dir.write("j", sealed(header.into()) + &pieces)
        .nq("merge j")
        .exits(3)
        .says(&format!("at least {q29}"));
    dir.nq("count 29 --journal j --shard 1/19513706").exits(0).prints(&format!("{q29}\n"));
}

#[test]
fn a_count_that_is_killed_again_and_again_is_right() {
    let dir = Dir::new();
    let length = || fs::metadata(dir.path("j")).map_or(0, |file| file.len());
    let mut kills = 0;
    for round in 1u64.. {
        let before = length();
        let mut child = dir.command("count 17 --journal j").stdout(Stdio::null()).spawn().unwrap();
        // Some kills come during start-up; the rest wait for progress, so that the loop ends.
        wait_until(|| round % 3 == 0 || length() > before || child.try_wait().unwrap().is_some());
        std::thread::sleep(Duration::from_micros(round * 7_919 % 9_000));
        child.kill().unwrap();
        if child.wait().unwrap().success() || dir.nq("merge j").code == Some(0) {
            break;
        }
        kills += 1;
    }
    assert!(kills > 0);
    // OEIS A000170.
    assert_eq!(dir.nq("count 17 --journal j").number(), 95_815_104);
    assert_eq!(dir.nq("merge j").number(), 95_815_104);
}

#[test]
fn a_journal_cut_at_any_byte_resumes() {
    let dir = Dir::new();
    dir.nq("count 10 --journal whole --threads 1").exits(0);
    let whole = dir.read("whole");
    for length in (0..whole.len()).filter(|length| *length < 130 || length % 7 == 0) {
        assert_eq!(
            dir.write("cut", &whole[..length]).nq("count 10 --journal cut --threads 1").number(),
            ALL[9]
        );
        assert_eq!(dir.read("cut"), whole);
    }
}

#[test]
fn what_is_refused_is_left_untouched() {
    let dir = Dir::new();
    let good = stored("journal-1-colours");
    for (text, puzzle, cause) in [
        (good.replace("piece 3 ", "piece 4 "), "14", "line 6: the journal is damaged"),
        (good.replacen('\n', "", 1), "14", "line 1"),
        (good.replace("n=14", "n=15"), "15", "line 1"),
        (good.clone(), "13", "n=14, not n=13"),
        (good.clone(), "14 --fundamental", "fundamental=0"),
        (good.clone(), "14 --block 1,1", "blocked="),
        (good[..25].into(), "13", "another puzzle"),
        ("my notes".into(), "14", "not a journal"),
        (good.clone() + "my notes\n", "14", "damaged"),
    ] {
        dir.write("j", &text).nq(&format!("count {puzzle} --journal j")).refuses(cause);
        assert_eq!(dir.read("j"), text);
    }
    // The advice goes by the kind of the fault, and not by a word that its message quotes.
    let quoting = format!("{good}damaged {:08x}\n", crc32fast::hash(b"damaged"));
    let ran = dir.write("j", quoting).nq("merge j").refuses("`damaged` is not a record");
    assert!(!ran.err.contains("move the journal away"), "{}", ran.err);
    dir.write("j", good.replace("piece 3 ", "piece 4 "))
        .nq("merge j")
        .refuses("move the journal away");
    let held = fs::File::options().write(true).open(dir.write("j", &good).path("j")).unwrap();
    held.lock().unwrap();
    dir.nq("count 14 --journal j").refuses("another process");
    assert_eq!(dir.read("j"), good);
}

#[test]
fn merge_needs_every_piece_and_counts_each_once() {
    let dir = Dir::new();
    let run =
        |shard: &str, name| dir.nq(&format!("count 14 --shard {shard} --journal {name}")).number();
    let subtotals: u64 = (1..=8).map(|i| run(&format!("{i}/8"), i.to_string())).sum();
    assert_eq!(subtotals, ALL[13]);
    dir.nq("merge 2 3 7").exits(3).prints("").says("--array=1,4-6,8\n");
    run("1/2", "half".into());
    assert_eq!(dir.nq("merge half 3 4 5 6 7 8 8").number(), ALL[13]);
    dir.write("empty", "").nq("merge empty").exits(3);
    dir.nq("count 13 --journal other").exits(0);
    dir.nq("merge 1 other").refuses("another puzzle");
    dir.nq("merge 1 absent").refuses("absent");

    let header = dir.read("1").lines().next().unwrap().to_owned();
    let wrong = format!("{header}\npiece 0 1 {:08x}\n", crc32fast::hash(b"piece 0 1"));
    dir.write("wrong", wrong).nq("merge 1 wrong").refuses("piece 0 was counted as both");
}
