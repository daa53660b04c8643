//! Programs that write formulas, in an audit and in a race. `sh` and `cat` stand in for them.

use std::collections::HashMap;

use super::written::{Kind, Without, Written};
use crate::support::Dir;

/// Writes `NAME-N.cnf` for each size, which the encoder `cat NAME-{n}.cnf` prints.
fn write(dir: &Dir, name: &str, kind: Kind, without: Without) {
    for n in 4..=8 {
        dir.write(&format!("{name}-{n}.cnf"), Written::new(kind, n, 2, without).dimacs());
    }
}

fn lines(json: &str) -> Vec<serde_json::Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let names = reader.headers().unwrap().clone();
    reader
        .records()
        .map(|row| {
            names.iter().map(String::from).zip(row.unwrap().iter().map(String::from)).collect()
        })
        .collect()
}

#[test]
fn each_size_is_a_row_and_shows_what_one_size_hides() {
    let dir = Dir::new();
    write(&dir, "log", Kind::Log, Without::Domain);
    dir.write("mine.sh", "cat log-$1.cnf");
    for encoder in ["sh mine.sh", "cat log-{n}.cnf", "mine=sh mine.sh"] {
        let ran = dir.nq(&format!("audit --encoder '{encoder}' -n 4..8 --format json")).exits(1);
        let verdicts = Vec::from_iter(
            lines(&ran.out)
                .iter()
                .map(|it| format!("{} {}", it["n"], it["verdict"].as_str().unwrap())),
        );
        assert_eq!(verdicts, ["4 right", "5 wrong", "6 wrong", "7 wrong", "8 right"]);
    }
    dir.nq("audit --encoder 'sh mine.sh' -n 8 --into feedback").exits(0);
    assert!(dir.read("feedback/n=8.txt").contains("layout: log"));
    dir.nq("audit --encoder 'sh mine.sh' -n 8 -o mine.sh").refuses("overwrite");
    dir.nq("audit log-4.cnf -n 4..8").refuses("needs --encoder");
    dir.nq("audit --encoder 'sh mine.sh' -n 4x5").refuses("square");
    let ran = dir.nq("audit --encoder 'cat log-8.cnf' -n 8").exits(2);
    assert!(ran.out.contains("the encoder failed"), "cat got 8 as a second file: {ran:?}");
    assert!(dir.list("tmp").is_empty());
}

#[test]
fn an_encoder_that_fails_is_a_row_with_its_error() {
    let dir = Dir::new();
    write(&dir, "order", Kind::Order, Without::Nothing);
    dir.write("mine.sh", "case $1 in 4) echo 'IndexError: 4' >&2; exit 1;; 5) yes '1 2 0';; 6) sleep 600;; 7) echo Hello;; *) cat order-$1.cnf;; esac");
    let ran = dir.nq("audit --encoder 'sh mine.sh' -n 4..8 --timeout 18 --format json").exits(2);
    let rows = lines(&ran.out);
    for ((row, error), n) in rows
        .iter()
        .zip(["IndexError: 4", "printed more than", "did not end within 6 s", "found `Hello`"])
        .zip(4..)
    {
        assert!(row["n"] == n && row["error"].as_str().unwrap().contains(error), "{row}");
    }
    assert_eq!(rows[4]["verdict"], "right");
    assert!(
        dir.nq("audit --encoder no-such-program -n 4").exits(2).out.contains("could not be run")
    );
    assert!(dir.list("tmp").is_empty());
}

#[test]
fn an_encoder_races_on_the_same_footing() {
    let dir = Dir::new();
    dir.write("one.json", r#"{"n":6,"queens":[[1,2]],"blocked":[[6,6]]}"#)
        .write("none.json", r#"{"n":6,"queens":[[1,1]]}"#);
    for kind in [Kind::Log, Kind::Order, Kind::Lines, Kind::Negated, Kind::Unordered] {
        write(&dir, "mine", kind, Without::Nothing);
        let race = "compare one.json none.json 4..5 --amo pairwise --engine sat,cdcl --format csv";
        let runs =
            rows(&dir.nq(&format!("{race} --encoder 'relay=cat mine-{{n}}.cnf'")).exits(0).out);
        assert_eq!(runs.len(), 16);
        for run in &runs {
            assert_eq!(
                run["verdict"],
                if run["puzzle"] == "none.json" { "unsat" } else { "sat" },
                "{kind:?}"
            );
        }
        assert_eq!(runs.iter().filter(|run| run["amo"] == "relay").count(), 8);
        // 12 rows and columns, 290 attacking pairs, and two units.
        assert_eq!(
            [&runs[0]["amo"], &runs[0]["variables"], &runs[0]["clauses"]],
            ["pairwise", "36", "304"]
        );
        assert!(rows(&dir.nq(race).exits(0).out)[0]["variables"].parse::<u32>().unwrap() < 36);
    }
    let runs =
        rows(&dir.nq("compare mine-6.cnf one.json --amo pairwise --format csv").exits(0).out);
    assert_eq!(runs[1]["variables"], "36");
    dir.nq("compare 5 --encoder 'ladder=cat x'").refuses("name of its own");
    dir.nq("compare 5 --encoder 'cat x' --engine search").refuses("sat, dpll or cdcl");
    dir.nq("compare 5x6 --encoder 'cat x'").refuses("square board");
}

#[test]
fn an_encoder_runs_beside_an_outside_solver_and_with_a_map_for_each_size() {
    let dir = Dir::new();
    write(&dir, "gray", Kind::Gray, Without::Nothing);
    write(&dir, "log", Kind::Log, Without::Nothing);
    for n in 4..=6 {
        dir.write(&format!("gray-{n}.map"), Written::new(Kind::Gray, n, 2, Without::Nothing).map());
    }
    let gray = "--encoder 'gray=cat gray-{n}.cnf'";
    dir.nq(&format!("audit {gray} -n 4..6")).exits(3);
    dir.nq(&format!("audit {gray} -n 4..6 --map gray-4.map")).refuses("{n}");
    dir.nq(&format!("audit {gray} -n 4..6 --map 'gray-{{n}}.map'")).exits(0);
    dir.write("solver", "echo s UNSATISFIABLE");
    let race = format!(
        "compare 4 6 --fix 1,1 --amo ladder {gray} --map 'gray-{{n}}.map' --format csv --solver varisat --solver 'sh solver'"
    );
    let runs = rows(&dir.nq(&race).exits(0).out);
    assert!(runs.len() == 8 && runs.iter().all(|run| run["verdict"] == "unsat"));

    write(&dir, "order", Kind::Order, Without::Nothing);
    let svg = dir.nq("compare 4..6 --encoder 'a=cat log-{n}.cnf' --encoder 'b=cat order-{n}.cnf' --plot scatter").exits(0).out;
    assert!(
        svg.contains("above the line: a, varisat") && svg.contains("below the line: b, varisat")
    );
}

#[test]
fn a_wrong_encoder_is_an_error_of_its_own_in_a_race() {
    let dir = Dir::new();
    let mut lossy = Written::new(Kind::Negated, 5, 0, Without::Nothing);
    lossy.clauses.extend([1, 5, 21, 25].map(|corner| vec![corner]));
    dir.write("lossy-5.cnf", lossy.dimacs());
    let ran = dir
        .nq("compare 5 6 --fix 1,1 --amo ladder --encoder 'lossy=cat lossy-{n}.cnf' --format csv")
        .exits(2)
        .says("finds no solution");
    assert_eq!(
        Vec::from_iter(rows(&ran.out).iter().map(|run| run["verdict"].clone())),
        ["sat", "error", "unsat", "error"]
    );
}

#[test]
fn a_scatter_plot_has_two_entrants() {
    let dir = Dir::new();
    let heading =
        "puzzle,n,engine,amo,solver,seed,variables,clauses,encode_seconds,solve_seconds,verdict\n";
    let mut csv = String::from(heading);
    for (n, one, other) in [(4, 0.1, 0.2), (5, 0.3, 0.9), (6, 2.0, 0.5)] {
        csv += &format!(
            "{n},{n},sat,ladder,varisat,,,,0,{one},sat\n{n},{n},sat,<b>,varisat,,,,0,{other},sat\n"
        );
    }
    let svg =
        dir.write("race.csv", csv).nq("compare --from-csv race.csv --plot scatter").exits(0).out;
    assert!(svg.contains("Faster on the 2 of 3 above the line: ladder, varisat"), "{svg}");
    assert!(svg.contains("Faster on the 1 of 3 below the line: &lt;b&gt;, varisat"), "{svg}");
    dir.nq("compare 4..6 --plot scatter").refuses("needs two entrants, and the race has 7");
    dir.nq("compare 2..6 --amo ladder,product --plot scatter -o two.svg").exits(0);
    assert!(dir.read("two.svg").contains("of 5") && dir.read("two.svg").contains("has none"));
    dir.nq("compare 6..4").refuses("did you mean 4..6");
}

#[test]
fn a_beginners_slip_gets_its_remedy() {
    let dir = Dir::new();
    dir.write("mine.py", "import sys").write("asks", "read n").write("saves", "echo 1 0 > out.cnf");
    for (arguments, remedy) in [
        ("--encoder 'sh asks' -n 4", "run as `sh asks 4`, with empty standard input"),
        ("--encoder 'sh saves' -n 4", "printed nothing"),
        ("--encoder mine.py -n 4", "as in `python3 mine.py`"),
        ("--encoder python3 mine.py", "in quotes"),
        ("mine.py", "--encoder 'python3 mine.py'"),
        ("--encoder true -n 4-8", "such as 4..8"),
    ] {
        dir.nq(&format!("audit {arguments}")).exits(2).says(remedy);
    }
}

#[test]
fn a_rule_that_would_follow_is_not_demanded() {
    let rows = "1 2 3 4 0\n5 6 7 8 0\n9 10 11 12 0\n13 14 15 16 0\n";
    let ran =
        Dir::new().write("f.cnf", format!("p cnf 16 4\n{rows}")).nq("audit f.cnf -n 4 --map plain");
    let report = ran.exits(1).out;
    let first = "wrong: it lacks all or part of a rule: at most one queen in each row, column and diagonal.\n";
    assert!(report.starts_with(first), "{report}");
    let optional = report.lines().find(|line| line.contains("(optional"));
    assert!(optional.unwrap().starts_with("  at least one queen in each column"), "{report}");
}
