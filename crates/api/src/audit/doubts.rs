//! The rules that a formula must keep, and where propagation does not show that it does.

use std::mem::discriminant;

use nq_sat_board::Label;
use nq_sat_encode::Lit;
use nq_sat_run::{Propagator, Result};

use super::groups::Group;
use super::subject::Subject;

/// One bound on all the groups of a kind, such as "at most one queen in each row".
pub(super) struct Doubt<'a> {
    /// That of the first group.
    pub(super) label: Label,
    pub(super) is_upper: bool,
    /// The sum of the bound over the groups, if they have each square once.
    sum: Option<u64>,
    /// The groups on which it is not proved, with their places.
    pub(super) groups: Vec<(usize, &'a Group)>,
}

fn is_same_kind(a: Label, b: Label) -> bool {
    match a.direction() {
        Some(direction) => b.direction() == Some(direction),
        None => discriminant(&a) == discriminant(&b),
    }
}

pub(super) fn none_of(queens: &[Lit]) -> Vec<Lit> {
    queens.iter().map(|&queen| !queen).collect()
}

/// One for each rule, the upper bounds first.
pub(super) fn doubts<'a>(
    subject: &'a Subject,
    propagator: &mut Propagator,
) -> Result<Vec<Doubt<'a>>> {
    let groups = subject.groups();
    let mut may_have_two = vec![false; groups.all.len()];
    for (queen, _) in subject.queens() {
        subject.settings.stop.check()?;
        if propagator.assume(&[queen]) {
            let is_closed = |&other: &Lit| other == queen || propagator.implies(!other);
            for (place, group) in groups.sharing(&[queen]) {
                may_have_two[place] |= group.most == Some(1) && !group.queens.iter().all(is_closed);
            }
        }
    }
    let mut doubts: Vec<Doubt> = Vec::new();
    for is_upper in [true, false] {
        for (place, group) in groups.all.iter().enumerate() {
            let (bound, is_in_doubt) = match (is_upper, group.most, group.least) {
                (true, None, _) | (false, _, 0) => continue,
                (true, Some(1), _) => (1, may_have_two[place]),
                (true, Some(most), _) => (most, group.queens.len() > most as usize),
                (false, _, 1) => (1, propagator.assume(&none_of(&group.queens))),
                (false, _, least) => (least, true),
            };
            let label = group.label;
            let is_its = |it: &Doubt| it.is_upper == is_upper && is_same_kind(it.label, label);
            let at = doubts.iter().position(is_its).unwrap_or(doubts.len());
            if at == doubts.len() {
                let parts_the_board =
                    label.direction().is_some() || matches!(label, Label::Region(_) | Label::Total);
                let sum = parts_the_board.then_some(0);
                doubts.push(Doubt { label, is_upper, sum, groups: Vec::new() });
            }
            doubts[at].sum = doubts[at].sum.map(|sum| sum + u64::from(bound));
            if is_in_doubt {
                doubts[at].groups.push((place, group));
            }
        }
    }
    Ok(doubts)
}

/// Marks the rules that follow from the proved ones by counting: n queens or more in the rows and n or
/// fewer in the columns are one in each. To a solver that is the pigeonhole puzzle.
pub(super) fn with_implied(doubts: &[Doubt], is_proved: &[bool]) -> Vec<bool> {
    let proved = || doubts.iter().zip(is_proved).filter(|(_, is)| **is).map(|(doubt, _)| doubt);
    let most = proved().filter(|it| it.is_upper).filter_map(|it| it.sum).min();
    let least = proved().filter(|it| !it.is_upper).filter_map(|it| it.sum).max();
    let is_implied = |doubt: &Doubt| {
        let Some(sum) = doubt.sum else { return false };
        let is_tight = if doubt.is_upper {
            most.is_some_and(|most| most <= sum)
        } else {
            least.is_some_and(|least| least >= sum)
        };
        let is_other_bound =
            |it: &Doubt| it.sum == doubt.sum && is_same_kind(it.label, doubt.label);
        is_tight && (doubt.label == Label::Total || proved().any(is_other_bound))
    };
    doubts.iter().zip(is_proved).map(|(doubt, &is)| is || is_implied(doubt)).collect()
}

/// How many pairs of attacking queens propagation does not refute, or `None` if there are some, and they
/// are not to be counted.
pub(super) fn implied_only(
    subject: &Subject,
    doubts: &[Doubt],
    propagator: &mut Propagator,
) -> Result<Option<u64>> {
    let upper = doubts.iter().filter(|doubt| doubt.is_upper).flat_map(|doubt| &doubt.groups);
    let mut pairs = 0;
    for &(place, group) in upper.filter(|(_, group)| group.most == Some(1)) {
        for (i, &a) in group.queens.iter().enumerate() {
            subject.settings.stop.check()?;
            for &b in &group.queens[i + 1..] {
                if subject.groups().allowing_one(&[a, b]) != Some(place)
                    || !propagator.assume(&[a, b])
                {
                    continue;
                }
                if !subject.counts_pairs {
                    return Ok(None);
                }
                pairs += 1;
            }
        }
    }
    Ok(Some(pairs))
}
