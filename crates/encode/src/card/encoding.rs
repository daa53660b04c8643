//! What each cardinality encoding provides.

use std::fmt;

use crate::{ClauseSink, Lit};

/// A way to say in clauses how many of some literals are true.
#[derive(Clone, Copy)]
pub struct Card {
    pub(super) name: &'static str,
    pub(super) count: fn(&[Lit], usize, &mut dyn ClauseSink) -> Vec<Lit>,
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Card {}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
