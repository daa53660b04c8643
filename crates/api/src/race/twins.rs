//! Entrants that differ only in name: where no line is long enough, or nothing is counted, several
//! encodings write one formula. Ranking those would only rank the noise.

use std::collections::{BTreeSet, HashMap};

use nq_sat_encode::Amo;

use super::run::{Origin, Run};
use super::sample::grouped;

/// The runs of some entrants, without those of the twins of an earlier one.
pub(super) struct Distinct {
    pub(super) runs: Vec<Run>,
    /// For an entrant's label, the encodings of its twins.
    pub(super) twins: HashMap<String, Vec<String>>,
}

impl Distinct {
    /// A saved race has only the sizes. Two at-most-one encodings of one puzzle are the same just if those
    /// are, but for `commander` and `bimander`, which may tie by chance, as cardinality encodings may.
    pub(super) fn of(runs: &[Run]) -> Self {
        let entrants = grouped(runs, |run| run.entrant.label());
        let (mut left_out, mut twins) = (BTreeSet::new(), HashMap::new());
        let alike = grouped(entrants, |runs| {
            let entrant = &runs[0].entrant;
            let is_ours = !matches!(entrant.origin, Origin::File(_)) && !entrant.amo.is_empty();
            let is_known =
                is_ours && runs.iter().all(|run| run.size[0].is_some() && run.fault.is_none());
            let formulas =
                BTreeSet::from_iter(runs.iter().map(|run| (run.puzzle_id.clone(), run.size)));
            let own = if is_known { entrant.family() } else { entrant.label() };
            let card = runs.iter().any(|run| run.may_count).then(|| entrant.card.clone());
            (is_known, own, card, formulas)
        });
        for group in alike.iter().filter(|group| group.len() > 1) {
            let amos = BTreeSet::from_iter(group.iter().map(|runs| runs[0].entrant.amo.as_str()));
            if amos == [Amo::BIMANDER, Amo::COMMANDER].map(Amo::name).into() {
                continue;
            }
            let others = group[1..].iter().map(|runs| &runs[0].entrant);
            left_out.extend(others.clone().map(|twin| twin.label()));
            twins.insert(group[0][0].entrant.label(), others.map(|twin| twin.encoding()).collect());
        }
        let kept = runs.iter().filter(|run| !left_out.contains(&run.entrant.label()));
        Self { runs: kept.cloned().collect(), twins }
    }
}
