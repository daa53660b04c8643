//! Full disks, closed pipes, signals and time-outs.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::local::LOCAL;
use crate::oracle::{ALL, Case};
use crate::support::{Dir, Ran, fixture, wait_until};

/// Out of reach of every engine.
fn with_hard_puzzle() -> Dir {
    let dir = Dir::new();
    dir.nq("generate 40 --kind diagonals --diagonals 40 --seed 1 -o hard").exits(0);
    dir
}

#[test]
fn a_full_disk_is_exit_2() {
    let dir = Dir::new();
    for command in [
        "encode 300",
        "solve 8",
        "solve 3 --format list",
        "all 30",
        "count 8",
        "explain 8",
        "compare 4",
        "hint 8 --fix b4 --all",
        "draw 8 --format html",
        "trace 8",
        "trace 8 --engine tabu --format json",
        "trace 8 --format html",
        "generate 6 --rules regions --count 3",
        "encode 8 --format opb",
        "encode 8 --format smt2",
        "all 8 --rules dominate",
        "compare 4 --plot cactus",
        "audit /dev/null /dev/null",
        "man",
        "completions zsh",
        "--help",
    ] {
        dir.sh(&format!("nq-sat {command} > /dev/full")).refuses("No space left");
    }
    dir.nq("solve 8 -o /dev/full").refuses("/dev/full");
}

#[test]
fn a_file_size_limit_keeps_the_old_file_and_a_good_journal() {
    let dir = Dir::new();
    dir.write("old", "precious");
    dir.sh("ulimit -f 1; nq-sat all 10 -o old").refuses("old");
    dir.sh("ulimit -f 1; nq-sat count 8 --proof proof").exits(2).prints("");
    assert_eq!((dir.read("old").as_str(), dir.list("").len()), ("precious", 2));
    dir.sh("ulimit -f 1; nq-sat count 14 --journal j").refuses("still good");
    let resumed = dir.nq("count 14 --journal j --stats");
    assert!(!resumed.err.contains("resumed: 0\n"));
    assert_eq!(resumed.number(), ALL[13]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in [
        "all 20",
        "all 40 --engine search",
        "all 200",
        "encode 3000",
        "solve 1000000",
        "all 20 --rules superqueens",
        "all 20 --engine forward",
        "encode 300 --format opb",
        "encode 300 --format smt2",
        "count 1..16",
        "generate 8 --count 300 --seed 1 --format svg",
        "compare 4 --repeat 10000 --format csv",
    ] {
        let ran = Dir::new().sh(&format!("(nq-sat {command}; echo exit $? >&2) | head -c 1"));
        assert_eq!(ran.err, "exit 0\n", "{command}");
    }
}

/// The reader has gone before the command starts.
fn unread(dir: &Dir, command: &str) -> Ran {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    dir.command(command).stdout(writer).output().unwrap().into()
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let dir = Dir::new();
    let (none, some) = ("{\"n\":3,\"queens\":[]}\n", "{\"n\":4,\"queens\":[]}\n");
    dir.write("bad", "1 2 3 4\n".repeat(5_000)).write("good", "2 4 1 3").write("unsat", "UNSAT");
    dir.write("mixed", [none, &some.repeat(5_000)].concat()).write("crash", "exit 9");
    let homework = |name| fixture(&format!("homework/{name}.cnf"));
    let [right, wrong] = ["plain", "one-diagonal-direction"].map(homework);
    let undecided = fixture("audit/gray-code.cnf");
    for (command, exit) in [
        ("check bad", 1),
        ("check good good bad", 1),
        ("check 4 good missing --format csv", 2),
        (&format!("audit {wrong}"), 1),
        (&format!("audit {right} {right} {wrong} -n 8"), 1),
        (&format!("audit {undecided} -n 8"), 3),
        ("solve 3 --format list", 1),
        ("all 3 --format list", 1),
        ("decode unsat --format list", 1),
        ("explain 3", 1),
        ("explain mixed", 1),
        ("hint 8 --fix a1 --fix b2", 1),
        ("compare 4 --solver 'sh crash'", 2),
        ("compare 4 --solver 'sh crash' --format csv", 2),
        ("check good", 0),
    ] {
        assert_eq!(unread(&dir, command).code, Some(exit), "{command}");
    }
    // A trace that is cut short has found no solution, and has not shown that there is none.
    let trace = unread(&dir, "trace 40 --engine backtrack --limit 10000000000");
    assert_eq!(trace.exits(3).err, "");
}

#[test]
fn an_old_file_is_replaced_only_by_an_answer() {
    let dir = with_hard_puzzle();
    dir.write("old", "precious");
    dir.nq("solve 8 --fix z9 -o old").exits(2);
    dir.nq("solve hard --timeout 0.1 -o old").exits(3);
    dir.nq("count 24 --timeout 0.1 -o old").exits(3);
    assert_eq!(dir.read("old"), "precious");
    fs::set_permissions(dir.path("old"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("old", dir.path("link")).unwrap();
    dir.nq("solve 3 --format list -o link").exits(1).prints("");
    assert_eq!(dir.read("old"), "[-1]\n");
    assert_eq!(fs::metadata(dir.path("old")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(dir.list(""), ["hard", "link", "old", "tmp"]);
}

#[test]
fn a_pipe_or_a_device_is_written_to_and_not_replaced() {
    let dir = Dir::new();
    dir.sh("mkfifo pipe; nq-sat count 8 -o pipe & cat pipe; wait").prints("92\n");
    assert!(fs::metadata(dir.path("pipe")).unwrap().file_type().is_fifo());
    dir.sh("echo first > log; nq-sat count 8 -o /dev/stdout >> log; cat log").prints("first\n92\n");
}

#[test]
fn every_search_obeys_the_timeout() {
    let dir = with_hard_puzzle();
    dir.nq("generate 32 --kind diagonals --diagonals 32 --seed 1 -o harder").exits(0);
    for command in [
        "solve hard",
        "solve hard --engine sat",
        "solve hard --engine hybrid",
        "solve hard --first",
        "solve hard --proof p",
        "all hard",
        "explain hard",
        "generate 32 --rules regions --count 100 --format html",
        "generate 100000",
        "count 14 --proof p",
        "solve 52 --rules dominate",
        "count 20 --rules superqueens",
        "solve 100 --engine backtrack",
        "count 20 --engine forward",
        "solve hard --engine dpll",
        "solve hard --engine cdcl",
        "trace 52 --rules dominate",
        "hint harder --all",
        "draw harder --format html",
    ] {
        dir.nq(&format!("{command} --timeout 0.2")).exits(3).prints("").says("timed out");
    }
    for engine in LOCAL {
        let ran = dir.nq(&format!("solve 3 --engine {engine} --timeout 0.2"));
        ran.exits(3).prints("").says("timed out");
    }
    dir.nq("count 16 --engine dp --timeout 0.2").exits(3).prints("").says("timed out");
    dir.sh("nq-sat encode 600 | nq-sat audit - -n 600 --format json --timeout 1")
        .exits(3)
        .says("timed out");
    assert_eq!(dir.list(""), ["hard", "harder", "tmp"]);
}

#[test]
fn a_signal_ends_any_long_work_and_spares_the_old_file() {
    let dir = with_hard_puzzle();
    for command in [
        "solve 52 --rules dominate",
        "solve hard --engine cdcl",
        "solve 3 --engine anneal",
        "count 20 --engine backtrack",
        "generate 14 --stars 2 --count 1000",
        "compare hard --engine search",
        "trace 52 --rules dominate",
    ] {
        let mut run = dir.write("old", "precious").command(&format!("{command} -o old"));
        let child = run.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| dir.list("").iter().any(|name| name.starts_with(".nq-sat")));
        dir.sh(&format!("kill -INT {}", child.id())).exits(0);
        Ran::from(child.wait_with_output().unwrap()).exits(3).says("interrupted");
        assert_eq!((dir.read("old").as_str(), dir.list("").len()), ("precious", 3), "{command}");
    }
}

#[test]
fn a_class_that_is_not_graded_spares_the_old_table() {
    let dir = Dir::new();
    dir.write("grades", "precious").nq("encode 6 -o right").exits(0);
    dir.nq("audit 'clas/*.cnf' --format csv -o grades").refuses("nothing could be graded");
    // The pipe opens only once the first file is graded.
    let script = "mkfifo slow; nq-sat audit right slow right -o grades & exec 3> slow; kill -TERM $!; wait $!";
    dir.sh(script).exits(3).says("grades.partial");
    assert_eq!(
        dir.read("grades.partial"),
        "right  right    direct            36 variables     302 clauses  n = 6\n"
    );
    assert_eq!(dir.read("grades"), "precious");
}

/// A script that starts the tests with `&` hands down an ignored SIGQUIT, which nq-sat respects.
#[expect(unsafe_code, reason = "the standard library cannot reset a child's signals")]
fn stop_ignoring_quit(command: &mut Command) {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGQUIT, libc::SIG_DFL);
            Ok(())
        });
    }
}

#[test]
fn a_signal_stops_all_and_it_keeps_whole_boards() {
    for (signal, engine) in [("INT", "sat"), ("TERM", "search"), ("QUIT", "sat")] {
        let dir = Dir::new();
        // Without the timeout, a signal that is missed would fill the disk.
        let args = format!("all 20 --engine {engine} --format list -o boards --timeout 60");
        let mut command = dir.command(&args);
        stop_ignoring_quit(&mut command);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let is_written = |name: &String| {
            name.starts_with(".nq-sat") && fs::metadata(dir.path(name)).unwrap().len() > 0
        };
        wait_until(|| dir.list("").iter().any(is_written));
        dir.sh(&format!("kill -{signal} {}", child.id())).exits(0);
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(3).says("interrupted");
        let boards = Ran { out: dir.read("boards.partial"), ..ran }.boards();
        assert!(
            !boards.is_empty() && boards.iter().all(|board| Case::empty(20).is_solved_by(board))
        );
        assert_eq!(dir.list(""), ["boards.partial", "tmp"]);
    }
}

#[test]
fn a_timeout_ends_a_run_that_waits_for_input_or_for_its_reader() {
    let dir = Dir::new();
    for command in ["solve - --timeout 0.1", "all 20 --engine search --timeout 0.3"] {
        let mut child = dir
            .command(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn nohup_still_works() {
    let script = "nohup nq-sat count 24 --timeout 0.6 --journal j 2>&1 & until test -s j; do sleep 0.01; done; kill -HUP $!; wait";
    assert!(Dir::new().sh(script).out.contains("timed out"));
}

#[test]
fn the_output_never_replaces_an_input() {
    let dir = Dir::new();
    for command in ["solve p -o p", "check p -o ./p", "audit p -n 2 -o p", "decode --cnf p -o p"] {
        dir.write("p", "Q.\n..").nq(command).refuses("overwrite");
        assert_eq!(dir.read("p"), "Q.\n..");
    }
    dir.nq("count 30 -o missing/").refuses("directory");
    dir.nq("count 8 --proof same -o same").refuses("overwrite");
}

#[test]
fn a_finished_proof_outlasts_a_failed_answer() {
    let dir = Dir::new();
    dir.sh("nq-sat count 6 --proof p > /dev/full").exits(2);
    assert_eq!(dir.list("p"), ["formula.cnf", "proof.drat", "solutions.txt"]);
}

#[test]
fn a_timeout_ends_the_wait_for_a_pipe_to_open() {
    Dir::new().sh("mkfifo pipe; nq-sat solve 8 --timeout 0.1 -o pipe").exits(3);
}
