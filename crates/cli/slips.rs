//! Arguments that were taken for a file or a program, and were probably meant as something else.

use nq_sat_api::encode::Amo;
use nq_sat_api::front::MAX_N;
use nq_sat_api::read::{Base, read_square_on};
use nq_sat_api::settings::Engine;

use crate::args::is_digits;

/// Advice for an argument that names no file.
pub(crate) fn for_missing_file(text: &str) -> Option<String> {
    let is_square = |text: &str| {
        text.len() < 12
            && read_square_on(text, MAX_N.into(), Base::Zero).is_ok()
            && !text.contains('.')
    };
    let range = ["..=", "...", "..", "-", ":"].iter().find_map(|dash| {
        text.split_once(dash).filter(|(first, last)| is_digits(first) && is_digits(last))
    });
    let size = text.trim_start_matches(['n', 'N']).trim_start_matches('=');
    Some(if let Some((first, last)) = range {
        format!(
            "`count {first}..{last}` takes a range of sizes; elsewhere loop: for n in $(seq {first} {last}); do nq-sat … $n; done"
        )
    } else if is_square(text) && text.chars().filter(char::is_ascii_alphabetic).count() <= 2 {
        format!("if it is a square, each needs a flag of its own: --fix {text} or --block {text}")
    } else if is_digits(text) {
        "N is one size, and comes first".into()
    } else if is_digits(size) {
        format!("write the size as a bare number: {size}")
    } else if text.parse::<f64>().is_ok() || is_digits(&text.replace([',', '_', '^'], "")) {
        "write N in plain digits".into()
    } else if text.starts_with(['[', '(', '{'])
        || text.contains(' ') && text.split(' ').all(is_square)
    {
        "a puzzle comes from a file, or from standard input: echo '…' | nq-sat … -".into()
    } else {
        return for_other_flag(text);
    })
}

/// Advice for a word that is the value of some flag.
pub(crate) fn for_other_flag(text: &str) -> Option<String> {
    if Engine::ALL.iter().any(|engine| engine.name() == text) {
        Some(format!("{text} is an engine, for --engine"))
    } else {
        Amo::ALL
            .iter()
            .any(|amo| amo.name() == text)
            .then(|| format!("{text} is an encoding, for --amo"))
    }
}
