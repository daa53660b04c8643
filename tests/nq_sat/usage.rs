//! Arguments, help, and what is generated from them.

use crate::support::{Dir, commands, nq, nq_with};

#[test]
fn every_command_has_examples_a_manual_section_and_completions() {
    let (manual, completions) = (nq("man").exits(0).out, nq("completions bash").exits(0).out);
    assert!(commands().len() >= 16);
    for command in &commands() {
        let help = nq(&format!("{command} --help")).exits(0).out;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("nq-sat {command}")));
        assert!(
            manual.contains(&format!("NQ-SAT {}", command.to_uppercase()))
                && completions.contains(command)
        );
    }
    assert!(manual.contains("break\\-symmetry") && completions.contains("--break-symmetry"));
}

#[test]
fn the_short_help_leaves_out_rare_flags_and_what_a_command_cannot_do() {
    for (command, rare) in [("solve", "--steps"), ("encode", "--projection"), ("all", "--from")] {
        assert!(!nq(&format!("{command} -h")).out.contains(rare));
        assert!(nq(&format!("{command} --help")).out.contains(rare));
    }
    for (command, useless) in [
        ("all", "tabu"),
        ("all", "--set"),
        ("hint", "--pawn"),
        ("solve", " dp,"),
        ("draw", "--threads"),
    ] {
        assert!(!nq(&format!("{command} --help")).out.contains(useless), "{command}");
    }
}

#[test]
fn the_first_help_names_every_kind_of_puzzle_and_the_second_is_short() {
    let help = nq("--help").out;
    assert!(help.contains("regions") && help.contains("domination"), "{help}");
    let help = nq("solve -h").out;
    assert!(help.lines().count() <= 32 && help.contains("--fix"), "{help}");
    nq("draw 4 --threads 1").exits(2).says("--threads");
}

#[test]
fn a_flag_that_changes_nothing_is_named() {
    for command in ["solve 6", "all 6", "count 6", "trace 6", "compare 6", "encode 6"] {
        let ran = nq(&format!("{command} --card network")).exits(0);
        assert_eq!(ran.err.matches("changes nothing").count(), 1, "{command}");
    }
    for command in ["solve 6 --engine backtrack", "trace 6 --engine forward"] {
        nq(&format!("{command} --seed 2")).exits(0).says("the seed changes nothing");
    }
    assert_eq!(nq("solve 6 --queens 3 --card network --seed 2").exits(0).err, "");
}

#[test]
fn flags_that_cannot_work_together_are_errors() {
    let dir = Dir::new();
    for (command, named) in [
        ("solve", "N"),
        ("solve file 8", "N"),
        ("solve missing.txt", "missing.txt"),
        ("solve 8 --from grid", "--from"),
        ("solve 8 --diagonals 3", "--diagonals"),
        ("solve 8 --engine search --amo ladder", "--amo"),
        ("solve 8 --engine search --amo auto", "--amo"),
        ("solve 8 --engine hybrid --solver minisat", "--solver"),
        ("solve 8 --first --engine sat", "--first"),
        ("solve 8 --first --amo binary", "--first"),
        ("solve 8 --first --seed 1", "--seed cannot go with --first"),
        ("solve 3 --proof p --seed 1", "--seed cannot go with --proof"),
        ("solve 3 --proof p --engine hybrid", "hybrid"),
        ("solve 3 --proof p --solver minisat", "--solver"),
        ("solve 8 --threads 0", "--threads"),
        ("solve 8 --timeout nan", "--timeout"),
        ("all 8 --engine hybrid", "hybrid"),
        ("all 8 --limit 0", "--limit"),
        ("count 8 --engine hybrid", "hybrid"),
        ("count 8 --proof p --engine search", "--proof"),
        ("count 8 --proof p --fundamental", "--fundamental"),
        ("count 8 --proof p --shard 1/2", "--proof cannot go with --shard"),
        ("count 8 --proof p --journal j", "--proof cannot go with --journal"),
        ("count 8 --shard 1/2 --engine sat", "--shard"),
        ("count 8 --journal j --amo product", "--journal"),
        ("count 8 --journal j -o j", "overwrite"),
        ("count 8 --shard 0/2", "I/K"),
        ("count 8 --shard 3/2", "I/K"),
        ("decode -n 8 --rules torus", "need --cnf"),
        ("decode --cnf -", "standard input"),
        ("check 8", "FILE"),
        ("compare -n 8 -n 9 file", "-n"),
        ("generate 32 --stars 8 --format list", "would lose"),
        ("generate 100000 --format puzzlink", "regions"),
    ] {
        dir.nq(command).refuses(named);
        assert_eq!(dir.list(""), ["tmp"], "{command} left a file");
    }
}

#[test]
fn text_from_the_user_cannot_command_the_terminal() {
    let evil = "\u{1b}]0;title\u{7}\u{9b}31m";
    for ran in [
        nq(&format!("solve '{evil}'")),
        nq(&format!("solve 8 --fix '{evil}'")),
        nq(&format!("solve 8 --format '{evil}'")),
        nq(&format!("solve 8 --solver '{evil}'")),
        nq_with("solve -", format!("[1, 2, {evil}]")),
    ] {
        assert!(!ran.exits(2).err.contains(['\u{1b}', '\u{7}', '\u{9b}']));
    }
}
