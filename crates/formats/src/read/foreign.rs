//! Files that belong to another job, and are brought by mistake.

use std::sync::LazyLock;

use super::error::{ReadError, ReadErrorKind};
use super::marks::is_run;
use super::source::Source;
use super::words::{line_of, pattern};

use ReadErrorKind::{Formula, Journal, Malformed, SolverAnswer};

/// How a line of each starts, and what to say of it.
const KINDS: [(&str, ReadErrorKind, &str); 8] = [
    (
        r"\(set-logic|\(declare-|; nq-sat \d",
        Malformed,
        "a formula in SMT-LIB, which is not read; give DIMACS",
    ),
    (
        r"\* #variable=|\* nq-sat \d|[-+]?\d+ ~?x\d+ .*=",
        Malformed,
        "a formula in OPB, which is not read; give DIMACS",
    ),
    (r"p cnf \d|c nq-sat \d", Formula, "a formula, not a puzzle or a board"),
    (r"nq-sat-journal ", Journal, "the journal of a count, not a puzzle or a board"),
    (
        r"s (UN)?SATISFIABLE|s UNKNOWN|UNSAT$|INDET$|v .*-\d|SAT\n.*-\d",
        SolverAnswer,
        "a SAT solver's answer, not a puzzle or a board",
    ),
    (
        r"(?i)<(!doctype|html|div|section|table|td|svg)\b",
        Malformed,
        "a page in HTML or SVG, which is not read; write its rows as marks or letters",
    ),
    (
        r"\S*penpa\S*p=",
        Malformed,
        "a Penpa address, which is not read; save the map as letters, or as a puzz.link address",
    ),
    (
        r"\w\w[1-9][We][\w-]{4}[\w~-]*$",
        Malformed,
        "SBN, which is not read; save the map as letters, or as a puzz.link address",
    ),
];

static STARTS: LazyLock<[regex_lite::Regex; 8]> =
    LazyLock::new(|| KINDS.map(|(start, ..)| pattern(&format!(r"(?m)\A(?:{start})"))));

/// A better cause for a text that could not be read.
pub(super) fn named(source: &Source, error: ReadError) -> ReadError {
    for (start, (_, kind, cause)) in STARTS.iter().zip(KINDS) {
        if source.data(|rest| start.is_match(&rest[..rest.floor_char_boundary(2_000)])).is_some() {
            return ReadError::new(format!("this is {cause}")).of_kind(kind);
        }
    }
    if source.text.contains('\u{fffd}') && error.kind() == Malformed {
        return error.and("the file has bytes that are not UTF-8, so save it as UTF-8");
    }
    error
}

/// What no reader may be asked about. Clauses look like lists, and four boards in a square like one.
pub(super) fn certain(source: &Source) -> Option<ReadError> {
    let is_beside = |rest: &str| {
        let line = rest[..rest.floor_char_boundary(1_000)].split('\n').next().unwrap_or_default();
        let rows = Vec::from_iter(
            line.trim().split("   ").map(|it| it.replace(' ', "")).filter(|it| !it.is_empty()),
        );
        let is_row = |row: &String| {
            row.len() == rows[0].len() && row.contains(['Q', '♛', '1']) && is_run(row)
        };
        rows.len() > 1 && rows[0].chars().count() > 3 && rows.iter().all(is_row)
    };
    if let Some(rest) = source.data(is_beside) {
        let cause = "these are boards side by side; put them one below the other";
        return Some(ReadError::at(line_of(source.text, rest), cause));
    }
    source.data(|rest| rest.starts_with("p cnf ")).map(|_| ReadError::new("this is a formula"))
}
