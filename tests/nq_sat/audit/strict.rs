//! `audit --strict`. The verdicts are those of CaDiCaL 1.5.3, which the ignored test asks again, and of
//! Kissat 4.0.4, which Debian 12 lacks.

use std::process::Command;

use super::{dimacs, encoded};
use crate::support::{Dir, nq_with};

/// A right formula as it may be saved, with the line that both solvers refuse, if they refuse one.
fn files() -> Vec<(Vec<u8>, Option<usize>)> {
    let clean = dimacs(&encoded(4, "pairwise"));
    let (head, body) = clean.split_once('\n').unwrap();
    let first = |from: &str, to: &str| format!("{head}\n{}", body.replacen(from, to, 1));
    let texts = [
        (clean.clone(), None),
        (format!("\ncnf of mine\np  cnf \t20 84\t\r\n  c indented\n{body}"), None),
        (format!("{head}\n{}", body.replace(' ', "\t")).replace('\n', "\r\n"), None),
        (clean.trim_end().into(), None),
        (first("0\n", "0 c why\n"), None),
        (first("0\n", "0c why\n"), None),
        (first("1 2 ", "01\nc inside\n2 "), None),
        (format!("\u{feff}{clean}"), Some(1)),
        (clean.replace('\n', "\r"), Some(1)),
        (body.into(), Some(1)),
        (format!("c one\n# two\n{clean}"), Some(2)),
        (format!("C one\n{clean}"), Some(1)),
        (clean.replace("p cnf", "P CNF"), Some(1)),
        (format!("{head} mine\n{body}"), Some(1)),
        (clean.replace("cnf 16 84", "cnf 15 84"), Some(23)),
        (clean.replace("cnf 16 84", "cnf 16 83"), Some(85)),
        (clean.replace("cnf 16 84", "cnf 16 85"), Some(1)),
        (format!("{clean}%\n0\n"), Some(86)),
        (clean[..clean.len() - 2].into(), Some(85)),
        (first("0\n", "0\r\r\n"), Some(2)),
        (first("1 2", "+1 2"), Some(2)),
        (first("1 2", "1\u{a0}2"), Some(2)),
        (first("-1", "\u{2212}1"), Some(3)),
    ];
    let wide = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(|(text, line)| (text.into(), line)).chain([(wide, Some(1))]).collect()
}

/// Files that CaDiCaL parses, with the line that Kissat refuses.
fn refused_by_kissat() -> Vec<(Vec<u8>, Option<usize>)> {
    let clean = dimacs(&encoded(4, "pairwise"));
    let texts = [
        (format!("c one\n  c two\n{clean}"), 2),
        (format!(" {clean}"), 1),
        (format!(" \n{clean}"), 1),
        (clean.replace("cnf 16", "cnf\t16"), 1),
        (clean.replace("cnf 16 84", "cnf 16\n84"), 1),
        (clean.replace("cnf 16 84", "cnf 16 84\u{c}"), 1),
        (clean.replacen("1 2", "1\r 2", 1), 2),
        (clean.replacen(" 0\n", " -0\n", 1), 2),
    ];
    texts.into_iter().map(|(text, line)| (text.into(), Some(line))).collect()
}

#[test]
fn what_cadical_parses_is_not_blamed_on_it() {
    for (file, line) in refused_by_kissat() {
        let ran = nq_with("audit - -n 4 --strict", file).exits(1);
        let start =
            format!("wrong: a strict solver would not parse it, at line {}: ", line.unwrap());
        assert!(ran.out.contains(&start) && !ran.out.contains("CaDiCaL"), "{}", ran.out);
    }
}

#[test]
fn what_a_solver_would_not_parse_is_a_fault_or_a_remark() {
    for (file, line) in files() {
        let strict = nq_with("audit - -n 4 --strict --format json", file.clone());
        let error = strict.exits(line.is_some().into()).json()["strict_error"].clone();
        let named = error.as_str().and_then(|it| it.split([' ', ':']).nth(1)?.parse().ok());
        assert_eq!(named, line, "{error}");
        let row = nq_with("audit - -n 4 --format csv", file).exits(0).out;
        assert_eq!(row.contains("would not parse"), line.is_some(), "{row}");
    }
}

#[test]
fn a_file_that_nobody_reads_is_wrong_and_no_error() {
    let text = "p cnf 2 1\n1 x 0\n";
    nq_with("audit -", text).refuses("line 2");
    nq_with("audit - --strict", text)
        .exits(1)
        .prints("wrong: a strict solver would not parse it, at line 2: `x` is not a literal.\n");
}

#[test]
#[ignore = "needs cadical"]
fn cadical_agrees() {
    let dir = Dir::new();
    let parsed = refused_by_kissat().into_iter().map(|(file, _)| (file, None));
    for (file, line) in files().into_iter().chain(parsed) {
        dir.write("f.cnf", &file);
        let code = Command::new("cadical").arg(dir.path("f.cnf")).output().unwrap().status.code();
        assert_eq!(code == Some(10), line.is_none(), "{}", file.escape_ascii());
    }
}
