//! Constraints over variables, from which every language is written.

use std::fmt;

use nq_sat_board::Square;
use nq_sat_rules::{Constraint, Label, Plain, Regions, System, Variant};

use crate::{Lit, Numbering};

/// So many of these variables are true.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    subject: Subject,
    pub(crate) literals: Vec<Lit>,
    pub(crate) least: usize,
    /// At most the number of literals, where it says nothing.
    pub(crate) most: usize,
}

#[derive(Clone, Copy, Debug)]
enum Subject {
    Rule(Label),
    Squares(&'static str),
}

impl Statement {
    pub(crate) fn label(&self) -> Option<Label> {
        match self.subject {
            Subject::Rule(label) => Some(label),
            Subject::Squares(_) => None,
        }
    }
}

/// The statements of a variant, with the numbering of their variables.
#[derive(Clone, Debug)]
pub(crate) struct Statements {
    pub(crate) numbering: Numbering,
    pub(crate) all: Vec<Statement>,
    regions: Option<Regions>,
}

impl Statements {
    pub(crate) fn new(variant: &Variant, compact: bool) -> Self {
        let setup = variant.setup();
        if compact {
            return Self {
                regions: setup.regions.clone(),
                ..Self::of_system(&System::of(variant))
            };
        }
        let mut this = Self::over(Numbering::of_variant(variant, false), &variant.constraints());
        this.add(Subject::Squares("the givens"), &setup.givens, setup.givens.len() as u32, None);
        this.add(Subject::Squares("the blocked squares"), &setup.blocked, 0, Some(0));
        this.add(Subject::Squares("the pawns' squares"), &setup.pawns, 0, Some(0));
        Self { regions: setup.regions.clone(), ..this }
    }

    pub(crate) fn of_system(system: &System) -> Self {
        Self::over(Numbering::of_system(system), &system.constraints)
    }

    fn over(numbering: Numbering, constraints: &[Constraint]) -> Self {
        let mut this = Self { numbering, all: Vec::new(), regions: None };
        for Constraint { label, squares, least, most } in constraints {
            this.add(Subject::Rule(*label), squares, *least, *most);
        }
        this
    }

    fn add(&mut self, subject: Subject, squares: &[Square], least: u32, most: Option<u32>) {
        let literals: Vec<_> =
            squares.iter().filter_map(|&on| self.numbering.queen_on(on)).collect();
        let most = most.map_or(literals.len(), |most| literals.len().min(most as usize));
        if least > 0 || most < literals.len() {
            self.all.push(Statement { subject, literals, least: least as usize, most });
        }
    }

    /// Such as `row 3`.
    fn name(&self, statement: &Statement) -> impl fmt::Display {
        let subject = statement.subject;
        fmt::from_fn(move |f| match subject {
            Subject::Rule(label) => f.write_str(&label.describe(&Plain(self.regions.as_ref()))),
            Subject::Squares(name) => f.write_str(name),
        })
    }

    /// Such as `row 3: exactly one queen`.
    pub(crate) fn in_words(&self, statement: &Statement) -> impl fmt::Display {
        let &Statement { least, most, ref literals, .. } = statement;
        fmt::from_fn(move |f| {
            write!(f, "{}: ", self.name(statement))?;
            let (how, queens) = match (least, most) {
                (0, 0) => return f.write_str("no queen"),
                _ if least == literals.len() && least > 1 => return f.write_str("a queen on each"),
                (0, _) => ("at most", most),
                _ if least == most => ("exactly", least),
                _ => ("at least", least),
            };
            match queens {
                1 => write!(f, "{how} one queen"),
                _ => write!(f, "{how} {queens} queens"),
            }
        })
    }
}
