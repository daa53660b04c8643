//! Files that belong to another job, and are brought by mistake.

use super::words::integer;
use super::{ReadError, ReadErrorKind, Source};

fn first_words(rest: &str) -> Vec<&str> {
    let line = rest.split('\n').next().unwrap_or_default();
    line.split_ascii_whitespace().take(4).collect()
}

/// What no reader may be asked about: the clauses of a formula look like lists.
pub(super) fn certain(source: &Source) -> Option<ReadError> {
    let is_formula = |rest: &str| {
        rest.starts_with(['p', 'c', '*', ';'])
            && match first_words(rest)[..] {
                ["p", "cnf", variables, _] => integer(variables).is_some(),
                ["c" | "*" | ";", "nq-sat", _, key] => {
                    key.starts_with("n=") || key.starts_with("rules=")
                }
                _ => false,
            }
    };
    let (cause, kind) = if source.data(is_formula).is_some() {
        ("this is a formula, not a puzzle or a board", ReadErrorKind::Formula)
    } else if source.text.starts_with("nq-sat-journal ") {
        ("this is the journal of a count, not a puzzle or a board", ReadErrorKind::Journal)
    } else {
        return None;
    };
    Some(ReadError::new(cause).of_kind(kind))
}

/// A better cause for a text that could not be read. `SAT` alone may be the title of a list.
pub(super) fn likely(source: &Source) -> Option<ReadError> {
    let is_verdict = |rest: &str| match first_words(rest)[..] {
        ["s", "SATISFIABLE" | "UNSATISFIABLE" | "UNKNOWN"] | ["UNSAT" | "INDET"] => true,
        ["SAT"] => rest.contains(" -"),
        ["v", a, b, _] => [a, b].iter().any(|word| integer(word).is_some_and(|value| value < 0)),
        _ => false,
    };
    if source.data(is_verdict).is_some() {
        let cause = "this is a SAT solver's answer, not a puzzle or a board";
        return Some(ReadError::new(cause).of_kind(ReadErrorKind::SolverAnswer));
    }
    // The size twice, the stars, a flag, and the walls in base 64.
    let word = source.text.trim().as_bytes();
    let is_sbn = matches!(word, [a, b, b'1'..=b'9', b'W' | b'e', _, _, _, _, ..] if a == b)
        && !word.contains(&b'\n');
    is_sbn.then(|| {
        ReadError::new(
            "this is SBN, which is not read; save the map as letters, or as a puzz.link address",
        )
    })
}
