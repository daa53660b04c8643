//! What to try next, in this front end's own flags. The libraries name only the cause.

use std::error::Error;
use std::io;

use nq_sat_encode::{HeaderError, TooLarge};
use nq_sat_formats::{CannotDraw, ReadError, ReadErrorKind};

/// The error with all its causes, and then any advice.
pub(crate) fn advised(error: &anyhow::Error) -> String {
    match error.chain().find_map(advice) {
        Some(advice) => format!("{error:#}; {advice}"),
        None => format!("{error:#}"),
    }
}

fn advice(error: &(dyn Error + 'static)) -> Option<String> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return advice(error.get_ref()?);
    }
    let fixed = (error.downcast_ref().and_then(on_reading))
        .or_else(|| error.downcast_ref().and_then(on_drawing))
        .or_else(|| error.downcast_ref().and_then(on_header))
        .or_else(|| error.downcast_ref().and_then(on_size))
        .or_else(|| error.downcast_ref().and_then(on_running));
    fixed.map(String::from)
}

fn on_reading(error: &ReadError) -> Option<&'static str> {
    Some(match error.kind() {
        ReadErrorKind::SeveralBoards => "`check` reads many",
        ReadErrorKind::SizeNeeded => "N is needed: put it before the file",
        ReadErrorKind::BaseNeeded => "give --base 0 if the list counts from 0, else --base 1",
        ReadErrorKind::MayCountFromZero => "give --base 0 if the file counts from 0",
        ReadErrorKind::DiagonalsNeeded => "give --diagonals M or --diagonals all",
        ReadErrorKind::DiagonalsMissing => "--diagonals takes no more than a file lists",
        _ => return None,
    })
}

fn on_drawing(error: &CannotDraw) -> Option<&'static str> {
    Some(match error {
        CannotDraw::Size(_) => "try --format list",
        CannotDraw::Sheet => "try --limit 1000",
        _ => return None,
    })
}

fn on_header(error: &HeaderError) -> Option<&'static str> {
    error.is_missing().then_some("for a CNF from elsewhere, use -n N")
}

fn on_size(error: &TooLarge) -> Option<&'static str> {
    Some(match error {
        TooLarge::Variables => {
            "try a smaller board, `encode --compact` if many queens are given, or \
             `solve --engine hybrid`"
        }
        TooLarge::Clauses(_) => "try --amo product or a smaller board",
        _ => return None,
    })
}

fn on_running(error: &nq_sat_run::Error) -> Option<&'static str> {
    match error {
        nq_sat_run::Error::TooLarge(error) => on_size(error),
        nq_sat_run::Error::TooManyRows(_) => Some("give more queens, or try --engine sat"),
        _ => None,
    }
}
