//! The literals that are true so far, each with the clause that forced it. A trace looks back along them to tell
//! where a conflict comes from.

use std::collections::{BTreeMap, HashMap, HashSet};

use nq_sat_encode::Lit;

struct Entry {
    literal: Lit,
    level: usize,
    /// A guess has none.
    reason: Vec<Lit>,
}

/// One step on the way from a false clause to the learned one.
#[derive(Clone, Debug)]
pub(super) struct Resolution {
    /// The true literal that is resolved on, and the clause that forced it.
    pub(super) literal: Lit,
    pub(super) reason: Vec<Lit>,
    /// The clause that follows, with its newest literal first.
    pub(super) resolvent: Vec<Lit>,
}

#[derive(Default)]
pub(super) struct Trail {
    entries: Vec<Entry>,
    places: HashMap<Lit, usize>,
}

impl Trail {
    pub(super) fn add(&mut self, literal: Lit, level: usize, reason: &[Lit]) {
        self.places.insert(literal, self.entries.len());
        self.entries.push(Entry { literal, level, reason: reason.to_vec() });
    }

    pub(super) fn implies(&self, literal: Lit) -> bool {
        self.places.contains_key(&literal)
    }

    /// Gives the guesses that it takes back.
    pub(super) fn back_to(&mut self, level: usize) -> Vec<Lit> {
        let mut guesses = Vec::new();
        while let Some(entry) = self.entries.pop_if(|entry| entry.level > level) {
            self.places.remove(&entry.literal);
            guesses.extend(entry.reason.is_empty().then_some(entry.literal));
        }
        guesses
    }

    /// The false literals of a clause, by the places of their negations. Those of level 0 are left out.
    fn placed(&self, clause: &[Lit]) -> impl Iterator<Item = (usize, Lit)> {
        let all =
            clause.iter().filter_map(|&literal| Some((*self.places.get(&!literal)?, literal)));
        all.filter(|&(place, _)| self.entries[place].level > 0)
    }

    /// Resolves on the newest literal again and again, until it is the only one of its level.
    pub(super) fn resolutions(&self, conflict: &[Lit]) -> Vec<Resolution> {
        let (mut clause, mut steps) = (BTreeMap::from_iter(self.placed(conflict)), Vec::new());
        while let Some((place, _)) = clause.pop_last() {
            let Entry { literal, level, reason } = &self.entries[place];
            if clause.last_key_value().is_none_or(|(&next, _)| self.entries[next].level < *level) {
                break;
            }
            clause.extend(self.placed(reason));
            let resolvent = clause.values().rev().copied().collect();
            steps.push(Resolution { literal: *literal, reason: reason.clone(), resolvent });
        }
        steps
    }

    /// The true literals of squares from which a clause is false, directly or through helpers alone.
    pub(super) fn behind(&self, clause: &[Lit], is_square: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let (mut todo, mut seen, mut found) = (clause.to_vec(), HashSet::new(), Vec::new());
        while let Some(literal) = todo.pop() {
            let Some(&place) = self.places.get(&!literal).filter(|&&place| seen.insert(place))
            else {
                continue;
            };
            if is_square(literal) {
                found.push(!literal);
            } else {
                todo.extend(&self.entries[place].reason);
            }
        }
        found
    }
}
