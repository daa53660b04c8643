//! `compare`.

use std::collections::HashMap;

use crate::public_data::data;
use crate::support::{Dir, ENCODINGS, nq, nq_with, quoted, table};

#[test]
fn csv_has_a_row_for_each_size_and_encoding() {
    let csv = nq("compare 3 8 --format csv").exits(0).out;
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0].join(",") + "\n", HEADING);
    assert_eq!(rows.len(), 15);
    let expected = [("3", "unsat"), ("8", "sat")]
        .into_iter()
        .flat_map(|size| ENCODINGS.map(|amo| (size, amo)));
    for (row, ((n, verdict), amo)) in rows[1..].iter().zip(expected) {
        assert_eq!([row[0], row[1], row[2], row[7]], [n, amo, "varisat", verdict]);
        assert!(
            nq(&format!("encode {n} --amo {amo}"))
                .out
                .contains(&format!("p cnf {} {}\n", row[3], row[4]))
        );
        assert!(row[5..7].iter().all(|seconds| seconds.parse::<f64>().unwrap() < 1e4));
    }
}

#[test]
fn a_row_that_times_out_is_shown_and_the_others_go_on() {
    let run = |format| {
        nq(&format!("compare 600 4 --amo ladder --timeout 0.3 --format {format}")).exits(0).out
    };
    let table = run("table");
    assert!(table.contains("unknown (timed out)\n") && table.contains(" sat\n"), "{table}");
    let plot = run("svg");
    assert!(plot.starts_with("<svg") && plot.contains("ladder") && plot.contains("unsolved"));
}

pub(crate) type Row = HashMap<String, String>;

pub(crate) fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub(crate) const WIDE: &str = "n,amo,solver,variables,clauses,encode_seconds,solve_seconds,verdict,\
                    puzzle,engine,seed,steps,decisions,conflicts\n";

const HEADING: &str = "n,amo,solver,variables,clauses,encode_seconds,solve_seconds,verdict,puzzle,\
    engine,seed,steps,decisions,conflicts,rules,card,settings,limit_seconds,cpu_seconds,peak_mb,\
    puzzle_id,formula,step_unit\n";

#[test]
fn each_run_of_each_entrant_has_a_row() {
    let dir = Dir::new();
    dir.write("none.txt", "[1, _, _, _]");
    let entrants = "--engine sat,cdcl,tabu --amo ladder,product --repeat 2 --steps 500";
    let csv = dir.nq(&format!("compare 6 none.txt {entrants} --format csv")).exits(0).out;
    assert!(csv.starts_with(HEADING));
    let mut expected = Vec::new();
    for (puzzle, seed) in [("6", "1"), ("6", "2"), ("none.txt", "1"), ("none.txt", "2")] {
        for engine in ["sat", "sat", "cdcl", "cdcl", "tabu"] {
            let no = if engine == "tabu" { "unknown" } else { "unsat" };
            expected.push([puzzle, seed, engine, if puzzle == "6" { "sat" } else { no }]);
        }
    }
    let rows = rows(&csv);
    let keys = ["puzzle", "seed", "engine", "verdict"];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| keys.map(|key| &*row[key]))), expected);
    for row in &rows {
        assert_eq!(row["solver"].is_empty(), row["engine"] != "sat");
        assert_eq!(row["clauses"].is_empty(), row["engine"] == "tabu");
        assert!(row["engine"] != "cdcl" || !row["conflicts"].is_empty());
    }
    let steps = format!("steps: {}\n", rows[9]["steps"]);
    nq("solve 6 --engine tabu --seed 2 --stats").says(&steps);
}

#[test]
fn other_rules_are_raced() {
    // Pólya: a torus has a solution when n shares no factor with 6.
    let csv = nq("compare 5 6 7 --rules torus --engine search,dpll --format csv").exits(0).out;
    let verdicts: Vec<_> = rows(&csv).iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["sat", "sat", "unsat", "unsat", "sat", "sat"]);
    nq("compare 6 --rules dominate --engine search,sat --amo product").exits(0);
    nq("compare 5 --rules torus --engine search,tabu").refuses("tabu");
    nq("compare 5 200 --engine search").refuses("200");
    nq("compare 5 --engine search --amo ladder").refuses("--amo");
    nq("compare 5 --engine tabu,anneal --set x=1").refuses("tenure");
}

/// `loader` is slow only in its first time, and `quitter` gives up at once on two puzzles of three.
fn saved() -> String {
    let runs = [
        ("quitter", [(0.0, 0.001, "sat"), (0.0, 0.001, "unknown"), (0.0, 0.001, "unknown")]),
        ("loader", [(5.0, 0.1, "sat"), (6.0, 0.1, "sat"), (7.0, 0.1, "unsat")]),
        ("steady", [(0.0, 1.0, "sat"), (0.5, 1.5, "sat"), (0.0, 4.0, "unsat")]),
    ];
    let rows = runs.iter().flat_map(|(engine, runs)| {
        (7..).zip(runs).map(move |(n, (encode, solve, verdict))| {
            format!("{n},,,,,{encode},{solve},{verdict},p{n},{engine},,,,\n")
        })
    });
    WIDE.to_owned() + &rows.collect::<String>()
}

#[test]
fn a_saved_race_is_ranked_by_both_times_and_giving_up_is_never_fast() {
    let table = nq_with("compare --from-csv -", saved()).exits(0).out;
    let summary = table.lines().filter(|line| line.starts_with("(all)"));
    let summary: Vec<_> = summary.map(|line| Vec::from_iter(line.split_whitespace())).collect();
    assert_eq!(Vec::from_iter(summary.iter().map(|row| row[1])), ["steady", "loader", "quitter"]);
    for (row, median) in summary.iter().zip([Some(2.0), Some(6.1), None]) {
        let has = |median| row.iter().any(|cell| cell.parse() == Ok(median));
        assert!(median.map_or(row.contains(&"unsolved"), has), "{table}");
    }
    let joined = nq_with("compare --from-csv -", saved() + "7,,,,,0,0.1,sat,p7,sprinter,,,,\n").out;
    let is_ranked = |line: &str| line.starts_with("(all)") && line.contains("sprinter");
    assert!(joined.contains("sprinter") && !joined.lines().any(is_ranked), "{joined}");
    for plot in ["time", "cactus"] {
        let svg = nq_with(&format!("compare --from-csv - --plot {plot}"), saved()).exits(0).out;
        assert!(["steady", "loader", "quitter"].iter().all(|name| svg.contains(name)));
    }
}

#[test]
fn a_saved_race_is_read_as_spreadsheets_save_it() {
    let (saved, read) = (saved(), |csv: String| nq_with("compare --from-csv -", csv));
    let table = read(saved.clone()).exits(0).out;
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n";
    for csv in [
        format!("\u{feff}{}", saved.replace('\n', "\r\n")),
        saved.replace(',', ";").replace('.', ","),
        saved.replace(',', "\t"),
        saved.lines().map(reversed).collect(),
    ] {
        read(csv).exits(0).prints(&table);
    }
    read(saved.replace("1.5", "soon")).refuses("line 9");
    read(saved.replace("4,unsat", "4,sat")).refuses("p9");
    read(WIDE.into()).refuses("no runs");
    read("[2, 4, 1, 3]".into()).refuses("solve_seconds");
    let narrow = nq("compare 4 5 --format csv").exits(0).out;
    assert!(read(narrow).exits(0).out.contains("ladder, varisat"));
}

#[cfg(unix)]
#[test]
fn a_stopped_race_keeps_its_finished_runs_beside_the_old_file() {
    let dir = Dir::new();
    dir.write("race.csv", "precious");
    dir.write(
        "slow",
        "test -e first && { touch second; sleep 60; }; touch first; echo s UNSATISFIABLE",
    );
    let mut race =
        dir.command("compare 2 3 --amo binary --solver 'sh slow' --format csv -o race.csv");
    let child = race.stderr(std::process::Stdio::piped()).spawn().unwrap();
    crate::support::wait_until(|| dir.path("second").exists());
    dir.sh(&format!("kill -INT {}", child.id())).exits(0);
    crate::support::Ran::from(child.wait_with_output().unwrap()).exits(3).says("race.csv.partial");
    assert_eq!(dir.read("race.csv"), "precious");
    let rows = rows(&dir.read("race.csv.partial"));
    assert_eq!((rows.len(), &*rows[0]["n"], &*rows[0]["verdict"]), (1, "2", "unsat"));
}

#[cfg(unix)]
#[test]
fn a_puzzle_s_name_stays_text() {
    let dir = Dir::new();
    dir.write("=1+1,<b>", "[_, _, _, _]");
    let csv = dir.nq("compare '=1+1,<b>' --engine search --format csv").exits(0).out;
    assert_eq!(rows(&csv)[0]["puzzle"], "'=1+1,<b>");
    nq_with("compare --from-csv - --format csv", csv.clone()).exits(0).prints(&csv);
    for plot in ["time", "cactus"] {
        let hostile = csv.replace(",search,", ",<script>,");
        let svg = nq_with(&format!("compare --from-csv - --plot {plot}"), hostile).exits(0).out;
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains("<b>"));
    }
}

#[test]
#[ignore = "needs minisat, cadical and the public data"]
fn every_entrant_agrees_with_the_public_verdicts() {
    let published = table(&data("diagonals/expected.tsv"));
    let published: Vec<_> = published.iter().filter(|row| row[0].starts_with("diag-14-")).collect();
    let files = published.iter().map(|row| quoted(&data("diagonals").join(&row[0])));
    let csv = nq(&format!(
        "compare {} --diagonals 11 --engine sat,search --amo pairwise,sequential,product \
         --solver varisat --solver minisat --solver cadical --format csv",
        files.collect::<Vec<_>>().join(" ")
    ));
    let rows = rows(&csv.exits(0).out);
    assert_eq!((published.len(), rows.len()), (20, 200));
    for (runs, instance) in rows.chunks(10).zip(published) {
        assert!(runs.iter().all(|run| run["verdict"] == instance[2]), "{instance:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_solver_s_name_stays_text() {
    let dir = Dir::new();
    dir.write("no", "echo s UNSATISFIABLE");
    let run = |format| {
        dir.nq(&format!(
            "compare 3 --amo binary --format {format} --solver 'sh no \"<b>&,\u{1b}\"'"
        ))
        .exits(0)
        .out
    };
    assert!(run("svg").contains("&lt;b&gt;&amp;,\\u{1b}"));
    assert!(run("csv").contains(",\"sh no \"\"<b>&,\\u{1b}\"\"\","));
    assert!(!run("table").contains('\u{1b}'));
}

#[test]
fn an_entrant_that_is_named_twice_runs_twice() {
    let ran = nq("compare 6 --amo product,product --solver varisat --solver varisat --format csv");
    assert_eq!(ran.exits(0).out.lines().skip(1).count(), 4);
}

#[test]
fn beside_files_n_is_their_size() {
    let dir = Dir::new();
    let ran = dir.write("clash", "a1 b2").nq("compare -n 8 clash --engine search --format csv");
    let rows: Vec<_> = ran.exits(0).out.lines().skip(1).map(String::from).collect();
    assert!(matches!(&rows[..], [only] if only.starts_with("8,") && only.contains(",unsat,")));
}

#[test]
fn a_long_name_widens_only_its_own_row() {
    let name = "x".repeat(70_000);
    let saved = format!(
        "n,solver,encode_seconds,solve_seconds,verdict\n4,{name},0,0,sat\n4,short,0,0,sat\n"
    );
    let table = Dir::new().write("saved", saved).nq("compare --from-csv saved").exits(0).out;
    assert!(table.contains(&name) && table.len() < name.len() + 1_000);
}
