//! Many files in one call.

use super::written::{Kind, Without, Written};
use crate::support::{Dir, fixture, nq, repository, table};

fn homework(name: &str) -> String {
    fixture(&format!("homework/{name}.cnf"))
}

#[test]
fn every_homework_gets_its_grade() {
    let rows = table(&repository().join("fixtures/homework/expected.tsv"));
    assert_eq!(rows.len(), 12);
    for row in rows {
        let name = row[0].strip_suffix(".cnf").unwrap();
        let text = nq(&format!("audit {} -n 8", homework(name))).exits(row[1].parse().unwrap()).out;
        let said = match name {
            "tens" => "numbering: 10 * row + column.",
            "offset" => "numbering: 8 * row + column.",
            "pysat-interleaved" => "numbering: 15 * row + column - 15.",
            "z3-named" => "numbering: as the comments say.",
            "bits-of-the-column" => "layout: log",
            "one-diagonal-direction" => "at most one queen in each diagonal",
            "column-first-rule-missing" => {
                "each row (each column, if the numbering goes down the columns"
            }
            "from-zero" => "a square is variable 0",
            "six-not-eight" => "a right formula, but of the 6x6 board",
            _ => "sound: yes. Every model is a solution.\ncomplete: yes.",
        };
        assert!(text.contains(said), "{name}: {text}");
        let without_size = nq(&format!("audit {}", homework(name)));
        let ran = match name {
            "six-not-eight" => without_size.exits(0),

            _ => without_size.exits(row[1].parse().unwrap()),
        };
        if row[1] == "0" {
            assert_eq!(ran.out.replace("size: 8x8, as the CNF shows.\n", ""), text);
            assert_ne!(ran.out, text);
        }
    }
}

#[test]
fn the_exit_is_the_first_of_2_1_and_3_and_the_table_is_kept() {
    let ([right, wrong], unknown) =
        (["plain", "from-zero"].map(homework), fixture("audit/gray-code.cnf"));
    let dir = Dir::new();
    dir.write("essay.txt", "Dear teacher,");
    for (files, exit, verdicts) in [
        (format!("{right} {right}"), 0, "right right"),
        (format!("{unknown} {right}"), 3, "unknown right"),
        (format!("{unknown} {wrong} {right}"), 1, "unknown wrong right"),
        (format!("missing.cnf {wrong} essay.txt {unknown}"), 2, "error wrong error unknown"),
    ] {
        let audit = |format| {
            dir.nq(&format!("audit {files} -n 8 --format {format} -o grades")).exits(exit);
            dir.read("grades")
        };
        let lines = audit("json");
        let lines =
            lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let names = shell_words::split(&files).unwrap();
        assert_eq!(lines.clone().count(), names.len());
        let (text, csv) = (audit("text"), audit("csv"));
        let mut csv = csv::Reader::from_reader(csv.as_bytes());
        for (((line, name), verdict), row) in
            lines.zip(names).zip(verdicts.split(' ')).zip(text.lines())
        {
            assert!(line["file"] == name && line["verdict"] == verdict, "{line}");
            assert_eq!(line["error"].is_string(), verdict == "error");
            assert!(row.strip_prefix(&name).unwrap().trim_start().starts_with(verdict));
            assert_eq!(&csv.records().next().unwrap().unwrap()[1], verdict);
        }
    }
    dir.nq(&format!("audit {right} essay.txt -o essay.txt")).refuses("overwrite");
    dir.nq("audit - -").refuses("standard input");
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_terminal() {
    let dir = Dir::new();
    let formula = std::fs::read(repository().join("fixtures/homework/plain.cnf")).unwrap();
    let names = [
        ("=1+1.cnf", "'=1+1.cnf"),
        ("+1.cnf", "'+1.cnf"),
        ("-1.cnf", "'-1.cnf"),
        (" @a,\"b\".cnf", "' @a,\"b\".cnf"),
        ("a;=1.cnf", "a;'=1.cnf"),
        ("\t=1\n\u{1b}.cnf", "\\t=1\\n\\u{1b}.cnf"),
    ];
    for (name, _) in names {
        dir.write(name, &formula);
    }
    let files = shell_words::join(names.map(|name| name.0));
    let csv = dir.nq(&format!("audit --format csv -- {files} =missing")).exits(2).out;
    assert!(csv.starts_with(
        "file,verdict,sound,complete,n,numbering,reason,error,layout,variables,clauses\n"
    ));
    let rows: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    for (row, (_, cell)) in rows.iter().zip(names) {
        assert_eq!(
            *row,
            [cell, "right", "true", "true", "8", "plain", "", "", "direct", "64", "736"][..]
        );
    }
    assert!(rows[names.len()][7].starts_with("'=missing"));
    let text = dir.nq(&format!("audit -- {files}")).exits(0).out;
    assert!(text.lines().count() == names.len() && !text.contains(['\t', '\u{1b}']));
}

#[test]
fn a_class_has_one_assignment() {
    let dir = Dir::new();
    for (name, puzzle) in [("five", "5"), ("six", "6"), ("torus", "5 --rules torus")] {
        dir.nq(&format!("encode {puzzle} -o {name}.cnf")).exits(0);
        dir.nq(&format!("all {puzzle} -o {name}.json")).exits(0);
    }
    dir.nq("all 5 --block 1,1 -o fewer.json").exits(0);
    dir.write("grades", "precious");
    for command in [
        "audit five.cnf five.cnf six.cnf",
        "check five.json six.json --all",
        "check five.json six.json",
    ] {
        dir.nq(command).refuses("5x5").says("6x6").says("-n N");
        dir.nq(&format!("{command} --format csv -o grades")).refuses("-n N");
        assert!(dir.read("grades") == "precious" && !dir.path("grades.partial").exists());
    }
    dir.nq("audit five.cnf six.cnf -n 5").exits(1);
    for command in ["audit five.cnf torus.cnf", "check five.json fewer.json --all"] {
        dir.nq(command).refuses("different puzzles");
    }
    dir.nq("check five.json fewer.json").exits(0);
}

#[test]
fn every_line_of_json_has_every_key() {
    let dir = Dir::new();
    let names = ["plain", "one-diagonal-direction", "bits-of-the-column", "from-zero"];
    let files = names.map(|name| fixture(&format!("homework/{name}.cnf")));
    let mut lines = dir.nq(&format!("audit {} missing -n 8 --format json", files.join(" "))).out;
    lines += &dir.nq(&format!("audit {} --format json", files[0])).out;
    assert_eq!(lines.lines().count(), 6);
    for line in lines.lines() {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        assert_eq!(
            Vec::from_iter(object.keys().cloned()).join(" "),
            "clauses complete error false_board file implied_only layout lost_solution missing_rules \
             mistake models n numbering reason solutions sound strict_error variables verdict"
        );
    }
}

#[test]
fn an_audit_that_was_stopped_passes_nothing() {
    let mut audit = nq_sat_api::audit::Findings::default();
    (audit.sound, audit.complete) = (Some(true), Some(true));
    assert_eq!(audit.is_right(), Some(true));
    audit.stopped = Some(nq_sat_api::error::Stopped::Interrupted);
    assert_eq!(audit.is_right(), None);
    audit.sound = Some(false);
    assert_eq!(audit.is_right(), Some(false));
}

#[test]
fn each_file_has_its_map_and_gets_its_report() {
    let (dir, gray) = (Dir::new(), Written::new(Kind::Gray, 6, 0, Without::Nothing));
    for folder in ["ada", "bo"] {
        std::fs::create_dir(dir.path(folder)).unwrap();
    }
    dir.write("ada/queens.cnf", gray.dimacs())
        .write("ada/queens.map", gray.map())
        .write("essay.cnf", "Dear teacher,");
    dir.write("bo/queens.cnf", Written::new(Kind::Order, 6, 0, Without::Rising).dimacs());
    let class = "audit ada/queens.cnf bo/queens.cnf essay.cnf -n 6 --into feedback";
    let table = dir.nq(class).exits(2).out;
    assert!(
        Vec::from_iter(table.split_whitespace()).starts_with(&[
            "ada/queens.cnf",
            "right",
            "map",
            "18",
            "variables",
            &gray.clauses.len().to_string(),
            "clauses"
        ]),
        "{table}"
    );
    assert_eq!(dir.list("feedback"), ["ada-queens.txt", "bo-queens.txt", "essay.txt"]);
    let report = dir.read("feedback/bo-queens.txt");
    assert_eq!(report, dir.nq("audit bo/queens.cnf -n 6").exits(1).out);
    assert!(
        report.starts_with("wrong: it lacks")
            && dir.read("feedback/essay.txt").starts_with("error: ")
    );

    // The same reports again are no loss, and a teacher's remark is.
    assert_eq!(dir.nq(class).out, table);
    std::fs::remove_file(dir.path("feedback/ada-queens.txt")).unwrap();
    dir.write("feedback/bo-queens.txt", "See me.").nq(class).exits(2).says("other content");
    assert_eq!(dir.read("feedback/bo-queens.txt"), "See me.");
    assert_eq!(dir.list("feedback"), ["bo-queens.txt", "essay.txt"]);
    dir.nq("audit ada/queens.cnf -o ada/queens.map").refuses("overwrite");
}
