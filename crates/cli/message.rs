//! Standard error. Text from a file or an argument stays text, and a failed write is ignored.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use nq_sat_api::front::inert;

pub(crate) fn plain(text: impl Display) {
    let lines: String = text.to_string().split('\n').map(|line| inert(line) + "\n").collect();
    crate::progress::suspend(|| drop(io::stderr().write_all(lines.as_bytes())));
}

pub(crate) fn note(text: impl Display) {
    plain(format_args!("nq-sat: {text}"));
}

pub(crate) fn warning(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub(crate) fn error(text: impl Display) {
    note(format_args!("error: {text}"));
}
