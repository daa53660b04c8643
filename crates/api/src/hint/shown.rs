//! What a board marks to show the reason of a step.

use nq_sat_board::Square;

use super::logic::step::{Reason, Step};

pub(crate) struct Shown {
    /// The squares that the sentence is about.
    pub(crate) look_at: Vec<Square>,
    /// What a picture rings as the result, and as its cause. What a new queen closes gets no ring.
    pub(crate) result: Vec<Square>,
    pub(crate) cause: Vec<Square>,
    /// The queens that would follow from one on the closed square, in order, and what would close.
    pub(crate) would_stand: Vec<Square>,
    pub(crate) would_close: Vec<Square>,
}

/// The steps that a step of level 4 supposes.
pub(super) fn chain(step: &Step) -> &[Step] {
    match &step.reason {
        Reason::Refuted { chain, .. } => chain,
        _ => &[],
    }
}

impl Shown {
    pub(crate) fn of(step: &Step) -> Self {
        let mut look_at = match &step.reason {
            Reason::Attacked { queen, .. } => vec![*queen],
            Reason::Tight(house) | Reason::Starves(house) => house.open.clone(),
            Reason::Confined { inner, .. } => {
                inner.iter().flat_map(|house| house.open.clone()).collect()
            }
            Reason::Refuted { emptied, .. } => emptied.clone(),
            Reason::Search => Vec::new(),
        };
        look_at.sort_unstable();
        let mut would_close: Vec<_> =
            chain(step).iter().flat_map(|link| link.closed.clone()).collect();
        if let Reason::Refuted { attacked, .. } = &step.reason {
            would_close.extend(attacked);
        }
        let result = if step.queens.is_empty() { &step.closed } else { &step.queens };
        Self {
            cause: look_at.iter().copied().filter(|square| !result.contains(square)).collect(),
            result: result.clone(),
            look_at,
            would_stand: chain(step).iter().flat_map(|link| link.queens.clone()).collect(),
            would_close,
        }
    }
}
