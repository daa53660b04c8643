//! Standard error. Text from a file or an argument stays text, and a failed write is ignored.

use std::fmt::Display;
use std::io::{self, Write};

/// Spells out the characters that would command a terminal or reorder a line.
pub(crate) fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if c.is_control() || reorders {
            inert.extend(c.escape_default());
        } else {
            inert.push(c);
        }
    }
    inert
}

pub(crate) fn plain(text: impl Display) {
    let lines: String = text.to_string().split('\n').map(|line| inert(line) + "\n").collect();
    crate::progress::suspend(|| drop(io::stderr().write_all(lines.as_bytes())));
}

pub(crate) fn note(text: impl Display) {
    plain(format_args!("nq-sat: {text}"));
}

pub(crate) fn error(text: impl Display) {
    note(format_args!("error: {text}"));
}
