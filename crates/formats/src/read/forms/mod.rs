//! The table of input forms.

use std::fmt;

use nq_sat_rules::{Problem, Shape};

use super::{Context, Lines, Result, Source};

mod asp;
mod csplib;
mod fen;
mod grid;
mod json;
mod list;
mod minizinc;
mod squares;
mod values;

pub(super) use squares::names_more;

/// A way in which people write a puzzle down.
#[derive(Clone, Copy)]
pub struct Form {
    pub(super) name: &'static str,
    pub(super) reader: Reader,
}

/// `detect` looks at the start of a file, and `read` gives every board in it. If it gives
/// none, what was detected is only a remark beside the data of a later form.
#[derive(Clone, Copy)]
pub(super) enum Reader {
    /// For a form with a syntax of its own.
    OfText { detect: fn(&Source) -> bool, read: fn(&Source, &mut Context) -> Result<Vec<Problem>> },
    /// For a form that people type freely, among titles and comments.
    OfLines { detect: fn(&Lines) -> bool, read: fn(&Lines, &mut Context) -> Result<Vec<Problem>> },
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Form {
    /// Every form, in the order in which they are tried: the most distinctive first.
    pub const ALL: &[Self] = &[
        json::FORM,
        csplib::FORM,
        asp::FORM,
        fen::FORM,
        minizinc::FORM,
        values::FORM,
        grid::FORM,
        squares::FORM,
        list::FORM,
    ];

    /// The name of the form, such as `grid`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The form of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|form| form.name == name)
    }
}

/// On a rectangle this narrow, rows and lists look like squares, and FEN like a date.
const NARROW: u32 = 3;

/// The forms to try first on a rectangle. That one of them fits its size is the sign.
pub(super) fn for_narrow(source: &Source, rectangle: Option<Shape>) -> Vec<Form> {
    let top = source.text.trim_start().lines().next().unwrap_or_default().trim_end();
    let is_fen = top.contains(['/', 'Q', 'P'])
        && top.chars().all(|c| c.is_ascii_digit() || "/QP".contains(c));
    let is_list = top.starts_with('[') && top.ends_with(']') && top.matches('[').count() == 1;
    let is_narrow = rectangle.is_some_and(|shape| shape.shorter_side() <= NARROW);
    let likely = [(fen::FORM, is_fen), (list::FORM, is_list), (grid::FORM, !top.starts_with('{'))];
    let likely = likely.into_iter().filter(|&(_, is_likely)| is_narrow && is_likely);
    likely.map(|(form, _)| form).collect()
}
