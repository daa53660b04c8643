//! Any statements as clauses.

use std::io;

use crate::groups::{Cut, Groups};
use crate::sink::{any_of, at_least_one};
use crate::statement::{Statement, Statements};
use crate::{Amo, Card, ClauseSink, Lit, Size};

/// A totalizer's clauses grow with the square of the count, and a network's barely faster than it.
const TOTALIZER_UP_TO: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    pub(crate) statements: Statements,
    /// `None` if no statement counts past one.
    pub(crate) card: Option<Card>,
    /// The groups of each statement that does, in order.
    groups: Vec<Vec<Cut>>,
}

impl Statement {
    fn counts(&self) -> bool {
        let all = self.literals.len();
        self.least < all && (self.least > 1 || (2..all).contains(&self.most))
    }

    fn is_at_most_one(&self) -> bool {
        self.most == 1 && self.least <= 1
    }
}

impl Encoder {
    pub(crate) fn new(statements: Statements, card: Option<Card>) -> Self {
        let counts = statements.all.iter().filter(|each| each.counts());
        let Some(highest) = counts.clone().map(|each| each.least).max() else {
            return Self { statements, card: None, groups: Vec::new() };
        };
        let cutter = Groups::new(&statements);
        let groups = counts.map(|each| cutter.cuts(each)).collect();
        let suited = if highest <= TOTALIZER_UP_TO { Card::TOTALIZER } else { Card::NETWORK };
        Self { statements, card: card.or(Some(suited)), groups }
    }

    /// The lengths of the lists of which one at most is true.
    pub(crate) fn at_most_ones(&self) -> Vec<u64> {
        let lists = self.statements.all.iter().filter(|each| each.is_at_most_one());
        lists.map(|each| each.literals.len() as u64).collect()
    }

    /// Whether a statement needs more queens than it has squares, or groups of them.
    pub(crate) fn lacks_room(&self) -> bool {
        let all = &self.statements.all;
        let mut counts = all.iter().filter(|each| each.counts()).zip(&self.groups);
        all.iter().any(|each| each.least > each.literals.len())
            || counts.any(|(each, cuts)| cuts.iter().any(|cut| each.least > cut.len()))
    }

    /// The size of all the rest, found by making it.
    pub(crate) fn size_without_amo(&self) -> Size {
        let mut size = Measure(Size::default());
        let _ = self.emit(None, &mut size);
        size.0
    }

    /// The sink must have the squares' variables.
    pub(crate) fn emit(&self, amo: Option<Amo>, sink: &mut dyn ClauseSink) -> io::Result<()> {
        let mut groups = self.groups.iter();
        for statement in &self.statements.all {
            let &Statement { ref literals, least, most, .. } = statement;
            sink.rule(statement.remark());
            match self.card {
                Some(card) if statement.counts() => {
                    for cut in groups.next().into_iter().flatten() {
                        count(cut, least, most, card, sink);
                    }
                }
                _ if least > literals.len() => at_least_one(&[], sink),
                _ if least == literals.len() => {
                    literals.iter().for_each(|&queen| sink.clause(&[queen]))
                }
                _ if most == 0 => literals.iter().for_each(|&queen| sink.clause(&[!queen])),
                _ if least == 1 => at_least_one(literals, sink),
                _ => {}
            }
            if statement.is_at_most_one()
                && let Some(amo) = amo
            {
                amo.encode(literals, sink);
            }
            sink.status()?;
        }
        Ok(())
    }
}

fn count(groups: &[Vec<Lit>], least: usize, most: usize, card: Card, sink: &mut dyn ClauseSink) {
    if least > groups.len() {
        return at_least_one(&[], sink);
    }
    let has_queen: Vec<_> = groups.iter().map(|group| any_of(group, sink)).collect();
    let at_least = card.count(&has_queen, if most < groups.len() { most + 1 } else { least }, sink);
    at_least[..least].iter().for_each(|&reached| sink.clause(&[reached]));
    if let Some(&too_many) = at_least.get(most) {
        sink.clause(&[!too_many]);
    }
}

struct Measure(Size);

impl ClauseSink for Measure {
    fn new_variable(&mut self) -> Lit {
        self.0.variables += 1;
        Lit::from_index(0, true)
    }

    fn clause(&mut self, _: &[Lit]) {
        self.0.clauses += 1;
    }

    fn status(&mut self) -> io::Result<()> {
        Ok(())
    }
}
