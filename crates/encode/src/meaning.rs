//! What an encoding tells a sink about its helper variables.

use crate::Lit;

/// What an encoding means by a literal. It may be true in other cases too, where that does no harm.
#[derive(Clone, Copy, Debug)]
pub enum Meaning<'a> {
    /// So many of these are true, or more.
    AtLeast(usize, &'a [Lit]),
    /// One of these is true, of which only every so-manyth counts.
    AnyOfEvery(usize, &'a [Lit]),
    /// This bit is set in the place of the true literal among these, counted in groups of that size.
    Bit(usize, usize, &'a [Lit]),
    /// A rule holds that cannot.
    Impossible,
}
