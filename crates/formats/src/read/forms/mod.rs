//! The forms of queens on a board.

use std::fmt;

use nq_sat_rules::Problem;

use super::{Context, Result, Source};

mod asp;
mod csplib;
mod fen;
mod grid;
mod json;
mod list;
mod literal;
mod minizinc;
mod squares;
mod values;

pub(super) use squares::{Header, read as squares, repeats, table};
pub(super) use {
    asp::read as asp, csplib::read as csplib, fen::read as fen, grid::read as grid,
    json::read as json, list::read as list, minizinc::read as minizinc, values::read as values,
};

/// It gives no board for a text that is not in its form, and an error for one that is, and is broken.
pub(super) type Reader = fn(&Source, &mut Context) -> Result<Vec<Problem>>;

/// A way in which people write a puzzle down.
#[derive(Clone, Copy)]
pub struct Form {
    name: &'static str,
    pub(super) read: Reader,
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Form {
    /// Every form, in the order in which they are tried: the most distinctive first.
    pub const ALL: &[Self] = &[
        Self { name: "json", read: json },
        Self { name: "csplib", read: csplib },
        Self { name: "asp", read: asp },
        Self { name: "fen", read: fen },
        Self { name: "minizinc", read: minizinc },
        Self { name: "values", read: values },
        Self { name: "grid", read: grid },
        Self { name: "squares", read: squares },
        Self { name: "list", read: list },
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

/// The form that the first line suggests. That it fits the rectangle is the sign.
pub(super) fn narrow(source: &Source, context: &mut Context) -> Result<Vec<Problem>> {
    let top = source.text.trim_start().lines().next().unwrap_or_default().trim_end();
    if context.rectangle().is_none_or(|shape| shape.shorter_side() > NARROW) || top.starts_with('{')
    {
        return Ok(Vec::new());
    }
    let is_fen = top.chars().all(|c| c.is_ascii_digit() || "/QP".contains(c))
        && (top.contains('/') || context.known_size() == Some(1) && top.contains(['Q', 'P']));
    let is_list = top.starts_with('[') && top.ends_with(']') && top.matches('[').count() == 1;
    context.asked.form = Form::named(if is_fen {
        "fen"
    } else if is_list {
        "list"
    } else {
        "grid"
    });
    context.asked.form.map_or(Ok(Vec::new()), |form| (form.read)(source, context))
}
