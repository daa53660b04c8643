//! What each input form provides.

use std::fmt;

use nq_sat_rules::Problem;

use super::{Context, Lines, Result, Source};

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

impl Form {
    /// The name of the form, such as `grid`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
