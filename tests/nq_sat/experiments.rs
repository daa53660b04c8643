//! Families of instances, files of several puzzles, and what a race tells a referee.

use std::collections::{BTreeMap, BTreeSet};

use crate::compare::{WIDE, rows};
use crate::encode::clauses;
use crate::oracle::Case;
use crate::support::{Dir, ENCODINGS, nq, nq_with};

const FAMILY: &str = "generate 9 --kind diagonals --diagonals 6 --seed 4";

fn solutions(line: &str) -> usize {
    Case::from_json(&serde_json::from_str(line).unwrap()).solutions().len()
}

#[test]
fn a_verdict_keeps_those_of_the_family_that_have_it() {
    let all = nq(&format!("{FAMILY} --count 60")).exits(0).out;
    for (verdict, is_solvable) in [("sat", true), ("unsat", false)] {
        let expected = all.lines().filter(|line| (solutions(line) > 0) == is_solvable).take(4);
        let made = nq(&format!("{FAMILY} --verdict {verdict} --count 4")).exits(0).out;
        assert_eq!(Vec::from_iter(made.lines()), Vec::from_iter(expected));
        assert_eq!(made.lines().count(), 4);
    }
    nq("generate 8 --verdict sat").refuses("--verdict needs --kind diagonals");
    nq("generate 8 --kind diagonals --diagonals 1 --verdict unsat").refuses("too rare");
}

#[test]
fn the_comments_of_a_file_make_it_again() {
    for kind in [
        &format!("{FAMILY} --verdict unsat --amo ladder"),
        "generate 6 --rules regions",
        "generate 7 --difficulty easy",
    ] {
        let dir = Dir::new();
        let names = dir.nq(&format!("{kind} --count 3 --into a/b")).exits(0).out;
        assert_eq!(Vec::from_iter(names.lines().map(|it| &it[4..])), dir.list("a/b"));
        let last = names.lines().nth(2).unwrap();
        let text = dir.read(last);
        assert!(text.starts_with(&format!("c made by nq-sat {}\n", env!("CARGO_PKG_VERSION"))));
        assert!(!text.contains("--"));
        let keys = text.lines().nth(1).unwrap().split(' ').skip(2);
        let flags = keys
            .map(|key| if key.starts_with("n=") { format!("-{key}") } else { format!("--{key}") });
        dir.nq(&format!("generate {} --into again", Vec::from_iter(flags).join(" "))).exits(0);
        assert_eq!(dir.read(&last.replace("a/b", "again")), text);
        assert_eq!(dir.nq(&format!("count {last}")).number(), u64::from(!kind.contains("unsat")));
    }
    let dir = Dir::new();
    let lines = nq(&format!("{FAMILY} --count 2")).out;
    for amo in ENCODINGS {
        let names = dir.nq(&format!("{FAMILY} --count 2 --amo {amo} --into all")).exits(0).out;
        for (name, line) in names.lines().zip(lines.lines()) {
            assert!(dir.read(name).ends_with(&nq_with(&format!("encode - --amo {amo}"), line).out));
        }
    }
    assert_eq!(dir.list("all").len(), 14);
    dir.nq("generate 8 --into none --format json").refuses("--format");
    dir.nq("generate 8 --amo ladder").refuses("--into");
}

#[test]
fn count_explain_and_compare_answer_for_each_puzzle_of_a_file() {
    let dir = Dir::new();
    let lines = nq(&format!("{FAMILY} --count 12")).out;
    let counts: Vec<_> = lines.lines().map(solutions).collect();
    assert!(counts.contains(&0) && counts.iter().any(|&count| count > 1));
    let boards = nq(&format!("{FAMILY} --count 12 --format board")).out;
    for text in [format!("\u{feff}{}", lines.replace('\n', "\r\n")), boards] {
        dir.write("f", text);
        dir.nq("count f")
            .exits(0)
            .prints(&String::from_iter(counts.iter().map(|it| format!("{it}\n"))));
        let explained = dir.nq("explain f --format json").exits(1).out;
        assert_eq!(explained.lines().count(), counts.len());
        for (line, &count) in explained.lines().zip(&counts) {
            assert!(line.contains(["\"none\"", "\"unique\"", "\"several\""][count.min(2)]));
        }
        assert!(dir.nq("explain f").out.contains("\nf:12: "));
        let raced = rows(&dir.nq("compare f --engine search --format csv").exits(0).out);
        let raced = raced.iter().map(|row| (row["puzzle"].clone(), row["verdict"] == "sat"));
        assert!(
            raced.eq((1..).zip(&counts).map(|(number, &count)| (format!("f:{number}"), count > 0)))
        );
    }
    dir.nq("count f --journal j").refuses("for one puzzle");
    dir.nq("solve f").refuses("holds 12");

    let mixed = "{\"n\":4,\"queens\":[]}\n{\"n\":200,\"queens\":[]}\n{\"n\":5,\"queens\":[]}\n";
    dir.write("f", mixed)
        .nq("count f --engine search")
        .exits(2)
        .prints("2\nerror\n10\n")
        .says("f:2: ");
    dir.write("f", mixed.replace("200", "27"))
        .nq("count f --timeout 2 -o out")
        .exits(3)
        .says("f:2 and");
    assert_eq!(dir.read("out.partial"), "2\n");
    dir.write("f", mixed.replace("200", "")).nq("count f").refuses("line 2");
}

#[cfg(unix)]
#[test]
fn a_crash_and_a_false_model_are_rows() {
    let dir = Dir::new();
    dir.write("crash", "kill -SEGV $$").write("liar", "echo v 1 2 0").write("race", "precious");
    let race = "compare 4 5 --amo pairwise --solver 'sh crash' --solver 'sh liar' --solver varisat";
    let ran = dir
        .nq(&format!("{race} --format csv -o race"))
        .exits(2)
        .says("sh liar has failed on 4, and the race goes on: solver `sh liar` gave");
    ran.says("race.partial").says("SIGSEGV");
    let verdicts = rows(&dir.read("race.partial")).into_iter().map(|row| row["verdict"].clone());
    assert_eq!(Vec::from_iter(verdicts), ["error", "error", "sat"].repeat(2));
    assert_eq!(dir.read("race"), "precious");
    for table in [dir.nq(race).exits(2).out, dir.nq("compare --from-csv race.partial").exits(0).out]
    {
        assert_eq!(
            (table.matches("2 errors\n").count(), table.matches("  error\n").count()),
            (2, 4)
        );
    }

    dir.write("out.partial", "[2, _, _, _]");
    dir.nq("compare out.partial --solver 'sh crash' -o out").exits(2).says("out.partial.2");
    assert_eq!(dir.read("out.partial"), "[2, _, _, _]");
}

#[test]
fn par2_counts_twice_the_limit_and_the_summary_comes_first() {
    let heading = WIDE.replace('\n', ",rules,card,settings,limit_seconds,cpu_seconds,peak_mb\n");
    let run = |puzzle, seconds, verdict| {
        format!("8,,,,,1,{seconds},{verdict},{puzzle},tabu,,,,,queens,,tenure=2,10,0.500000,7.5\n")
    };
    let saved = heading + &run("a", 2, "sat") + &run("b", 9, "unknown") + &run("c", 0, "error");
    let table = nq_with("compare --from-csv -", saved.clone()).exits(0).out;
    let first: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    // By CPU time: (0.5 + 20 + 20) / 3
    assert_eq!(first[..5], ["(all)", "tabu", "tenure=2", "1/3", "13.5"], "{table}");
    let again = nq_with("compare --from-csv - --format csv", saved.clone()).exits(0).out;
    assert_eq!(again.lines().count(), saved.lines().count());
    for (again, saved) in again.replace(".000000", "").lines().zip(saved.lines()) {
        assert!(again.starts_with(&format!("{saved},")), "{again}");
    }
}

#[test]
fn a_wide_race_has_its_columns_and_more_entrants() {
    let arguments = "6 --rules dominate --queens 3 --engine sat,cdcl,search --amo ladder,binary --card totalizer,network --timeout 60";
    let csv = nq(&format!("compare {arguments} --format csv")).exits(0).out;
    let mut expected = Vec::new();
    for engine in ["sat", "cdcl"] {
        for amo in ["ladder", "binary"] {
            expected.extend(["totalizer", "network"].map(|card| [engine, amo, card]));
        }
    }
    expected.push(["search", "", ""]);
    let runs = rows(&csv);
    assert_eq!(
        Vec::from_iter(runs.iter().map(|row| ["engine", "amo", "card"].map(|key| &*row[key]))),
        expected
    );
    for row in &runs {
        assert_eq!(
            [&*row["rules"], &row["limit_seconds"], &row["verdict"]],
            ["dominate", "60", "sat"]
        );
        assert!(cfg!(not(unix)) || row["cpu_seconds"].parse::<f64>().unwrap() > 0.0);
    }
    // A domination has no at-most-one.
    let table = nq_with("compare --from-csv -", csv).exits(0).out;
    assert_eq!(
        (table.lines().count(), table.matches("the same formula as binary+").count()),
        (6, 4),
        "{table}"
    );

    let tuned = |tenure| {
        nq(&format!("compare 8 --engine tabu --set tenure={tenure} --wide --format csv")).out
    };
    let joined = nq_with("compare --from-csv -", tuned(2) + &tuned(9)).exits(0).out;
    assert!(joined.contains("tabu tenure=2") && joined.contains("tabu tenure=9"));
}

#[test]
fn a_race_says_what_its_steps_count() {
    let csv = nq("compare 8 --engine backtrack,forward,dpll,tabu,search --format csv").exits(0).out;
    let units = Vec::from_iter(rows(&csv).into_iter().map(|row| row["step_unit"].clone()));
    assert_eq!(units, ["squares tested", "queens placed", "assignments", "moves and restarts", ""]);
    // Plain backtracking is known to test 876 squares before its first solution.
    let table = nq_with("compare --from-csv -", csv).exits(0).out;
    assert!(table.contains("median steps") && table.contains(" 876 squares tested "), "{table}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_behind_a_script_is_measured_and_ended_when_time_runs_out() {
    let dir = Dir::new();
    let solver = "dd if=/dev/zero of=/dev/null bs=300M";
    // `timeout` moves into a process group of its own.
    for script in [format!("{solver}; true"), format!("timeout 100 {solver} & echo $! > pid; wait")]
    {
        dir.write("script", script);
        let race = "compare 8 --amo pairwise --solver 'sh script' --timeout 3 --format csv";
        let row = &rows(&dir.nq(race).out)[0];
        let number = |name: &str| row[name].parse::<f64>().unwrap();
        // The script alone takes about a millisecond, and 2 MB.
        assert!(
            row["verdict"] == "unknown" && number("cpu_seconds") > 0.05 && number("peak_mb") > 50.0,
            "{row:?}"
        );
    }
    let stat = format!("/proc/{}/stat", dir.read("pid").trim());
    crate::support::wait_until(|| {
        std::fs::read_to_string(&stat).ok().is_none_or(|it| it.contains(") Z "))
    });
}

#[cfg(target_os = "linux")]
#[test]
fn an_outside_solver_s_own_memory_is_told_and_not_that_of_the_run_before() {
    let dir = Dir::new();
    dir.write("small", "echo s UNKNOWN")
        .write("large", "dd if=/dev/zero of=/dev/null bs=400M count=1; echo s UNKNOWN");
    let solvers = "--solver 'sh large' --solver varisat --solver 'sh small'";
    let runs = rows(
        &dir.nq(&format!("compare 150 --amo pairwise {solvers} --wide --format csv")).exits(0).out,
    );
    let peaks = Vec::from_iter(runs.iter().map(|row| row["peak_mb"].parse::<f64>().ok()));
    assert!(peaks[0] > Some(400.0) && peaks[1] > Some(40.0) && peaks[2] < Some(40.0), "{peaks:?}");
}

#[test]
fn labelled_races_of_files_are_joined() {
    let dir = Dir::new();
    let raced = |amo| {
        dir.nq(&format!("encode 9 --amo {amo} -o f.cnf")).exits(0);
        dir.nq(&format!("compare f.cnf --engine sat,cdcl --label my-{amo} --format csv"))
            .exits(0)
            .out
    };
    let table = nq_with("compare --from-csv -", raced("ladder") + &raced("binary")).exits(0).out;
    for label in ["my-ladder, varisat", "my-binary, varisat", "my-ladder, cdcl", "my-binary, cdcl"]
    {
        assert!(table.contains(label), "{table}");
    }
    assert!(
        dir.nq("compare f.cnf --label binary --format csv").exits(0).out.contains("\n9,binary,")
    );
    dir.nq("compare f.cnf --label ''").refuses("label");
    dir.nq("compare 8 --label mine").refuses("label");
}

/// A saved race has only the sizes, so this is what "the same formula" rests on.
#[test]
fn formulas_of_one_size_have_the_same_clauses() {
    let mut puzzles = Vec::from_iter((1..=9).map(|n| n.to_string()));
    puzzles.extend(
        (2..=7).flat_map(|n| [format!("{n} --rules torus"), format!("{n} --rules superqueens")]),
    );
    puzzles.extend((1..=4).flat_map(|k| {
        [format!("5 --rules dominate --queens {k}"), format!("2x{} --queens 2", k + 1)]
    }));
    for puzzle in puzzles {
        let mut by_size = BTreeMap::new();
        for amo in ENCODINGS {
            let text = nq(&format!("encode {puzzle} --compact --amo {amo}")).exits(0).out;
            let size = text.lines().find(|line| line.starts_with("p ")).unwrap().to_owned();
            let set = BTreeSet::from_iter(clauses(&text).into_iter().map(BTreeSet::from_iter));
            let (first, its_set) = by_size.entry(size).or_insert((amo, set.clone()));
            assert!(
                *its_set == set || [*first, amo] == ["commander", "bimander"],
                "{puzzle} {amo}"
            );
        }
    }
    assert!(!nq("compare 7 --rules torus --amo commander,bimander").exits(0).out.contains("same"));
    nq("compare 9 --amo ladder --card network,totalizer")
        .exits(0)
        .out
        .find("same formula")
        .unwrap();
    let plot = nq("compare 6 --rules dominate --queens 3 --format svg").exits(0).out;
    assert!(plot.contains("same formula as 6 more") && !plot.contains("ladder"));
}

#[test]
fn seven_encodings_of_one_solver_have_seven_colours_beside_other_engines() {
    let plot = nq("compare 9 10 --engine sat,search --solver varisat --format svg").exits(0).out;
    let colours =
        plot.split("stroke-width=\"2\"").filter_map(|before| before.rsplit_once("stroke=\""));
    assert_eq!(BTreeSet::from_iter(colours.map(|(_, colour)| &colour[..7])).len(), 8);
}
