//! The filters that a case can name.

use super::reports;

pub(super) fn filtered(out: String, filter: &str) -> String {
    if let Some(unpromised) = filter.strip_prefix("report without ") {
        return reports::masked(&out, &unpromised.split(' ').collect::<Vec<_>>());
    }
    let lines = || out.split_inclusive('\n');
    match filter {
        "nothing" => String::new(),
        "report" => out,
        "checksum" => format!("{} bytes, {:08x}\n", out.len(), crc32fast::hash(out.as_bytes())),
        "no annotations" => lines().filter(|line| !is_annotation(line)).collect(),
        "both projections" => with_both_projections(out),
        _ => panic!("there is no filter `{filter}`"),
    }
}

/// A comment of DIMACS, OPB or SMT-LIB that no program reads.
fn is_annotation(line: &str) -> bool {
    let Some(comment) = line.strip_prefix(['c', '*', ';']) else { return false };
    ![" nq-sat ", " p show ", " ind ", " #variable="].iter().any(|it| comment.starts_with(it))
}

/// The first release wrote `c ind` beside every `c p show`. Current counters refuse that, so it is
/// left out where it adds nothing. No other byte of a formula may differ.
fn with_both_projections(out: String) -> String {
    match out.split_once("\nc p show ").filter(|(header, _)| !header.contains("\nc ind ")) {
        Some((header, rest)) => {
            format!("{header}\nc ind {}\nc p show {rest}", rest.lines().next().unwrap())
        }
        None => out,
    }
}
