//! What each encoding provides.

use std::fmt;

use crate::{ClauseSink, Lit, Size};

/// A way to say in clauses that at most one of some literals is true.
#[derive(Clone, Copy)]
pub struct Amo {
    pub(super) name: &'static str,
    pub(super) encode: fn(&[Lit], &mut dyn ClauseSink),
    pub(super) size: fn(u64) -> Size,
    /// Whether the literals leave the values of some helpers open, so that a board has many models.
    pub(crate) has_free_helpers: bool,
}

impl PartialEq for Amo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Amo {}

impl fmt::Display for Amo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Amo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
