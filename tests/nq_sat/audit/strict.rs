//! `audit --strict`. Each verdict here is that of CaDiCaL, as the ignored test shows.

use std::process::Command;

use super::{dimacs, encoded};
use crate::support::{Dir, nq_with};

/// A right formula as it may be saved, with the line that CaDiCaL refuses.
fn files() -> Vec<(Vec<u8>, Option<usize>)> {
    let clean = dimacs(&encoded(4, "pairwise"));
    let (head, body) = clean.split_once('\n').unwrap();
    let first = |from: &str, to: &str| format!("{head}\n{}", body.replacen(from, to, 1));
    let texts = [
        (clean.clone(), None),
        (format!("\n  cnf of mine\np\tcnf  20 84 \r\n{body}"), None),
        (clean.replace('\n', "\r\n").replace(' ', "\t"), None),
        (clean.trim_end().into(), None),
        (first("0\n", "0 c why\n"), None),
        (first("0\n", "0c why\n"), None),
        (first("1 2 ", "01\nc inside\n2 \r"), None),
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
        .prints("wrong: CaDiCaL would not parse it, at line 2: `x` is no literal.\n");
}

#[test]
#[ignore = "needs cadical"]
fn cadical_agrees() {
    let dir = Dir::new();
    for (file, line) in files() {
        dir.write("f.cnf", &file);
        let code = Command::new("cadical").arg(dir.path("f.cnf")).output().unwrap().status.code();
        assert_eq!(code == Some(10), line.is_none(), "{}", file.escape_ascii());
    }
}
