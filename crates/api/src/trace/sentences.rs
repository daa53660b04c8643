//! What a clause means, in the words of the board.

use nq_sat_board::{Direction, Square};
use nq_sat_board::{Label, Naming};
use nq_sat_encode::{Lit, Quota, Subject};

use super::names::Names;
use super::origins::Origin;
use super::told::Closing;

/// A conflict spells out the values of so many literals.
const MOST_FACTS: usize = 3;

impl Names<'_> {
    /// The squares of the negative literals and those of the positive ones, unless there is a helper.
    fn by_sign(&self, clause: &[Lit]) -> Option<[Vec<Square>; 2]> {
        let of_sign = |is_positive| {
            let literals = clause.iter().filter(|literal| literal.is_positive() == is_positive);
            literals.map(|&literal| self.square_of(literal)).collect::<Option<Vec<_>>>()
        };
        Some([of_sign(false)?, of_sign(true)?])
    }

    /// That a literal is true: `b4 has no queen`.
    pub(super) fn fact(&self, literal: Lit) -> String {
        match (self.square_of(literal), literal.is_positive()) {
            (Some(square), true) => format!("{} has a queen", self.square(square)),
            (Some(square), false) => format!("{} has no queen", self.square(square)),
            (None, value) => format!("{} is {value}", self.helper(literal.var())),
        }
    }

    /// Where two squares lie that may not both have a queen.
    fn how_joined(&self, label: Label) -> String {
        match (label, label.direction()) {
            (_, Some(Direction::Falling | Direction::Rising)) => "diagonally".into(),
            (Label::Stretch(..), Some(Direction::Row)) => "along a row".into(),
            (Label::Stretch(..), _) => "along a column".into(),
            (Label::Knight(..), _) => "by a knight's move".into(),
            (Label::Block(_), _) => "by touch".into(),
            (Label::Total, _) => "on a board that takes one queen".into(),
            _ => format!("in {}", label.describe(self)),
        }
    }

    pub(super) fn closing(&self, literal: Lit, clause: &[Lit], origin: Origin) -> Option<Closing> {
        let (Origin::Rule(Subject::Rule(label), _), &[a, b]) = (origin, clause) else {
            return None;
        };
        if a.is_positive() || b.is_positive() {
            return None;
        }
        let queen = self.square_of(if a == literal { b } else { a })?;
        let square = self.square_of(literal)?;
        Some(Closing { queen, square, how: self.how_joined(label) })
    }

    pub(super) fn closes(&self, queen: Square, squares: &[Square], how: &str) -> String {
        format!("the queen on {} closes {} {how}", self.square(queen), self.squares(squares))
    }

    /// Why a clause forces a literal.
    pub(super) fn forced(&self, literal: Lit, clause: &[Lit], origin: Origin) -> String {
        let (fact, name) = (self.fact(literal), self.literal(literal.var().positive()));
        let is_at_least_one = self.by_sign(clause).is_some_and(|[queens, _]| queens.is_empty());
        match origin {
            Origin::Learned(number) => format!("learned clause {number} has one way left: {fact}"),
            Origin::Blocking(number) => format!("solution {number} must not come again, so {fact}"),
            Origin::Rule(Subject::Givens, _) => format!("a queen is given on {name}"),
            Origin::Rule(Subject::Blocked, _) => format!("{name} is blocked"),
            Origin::Rule(Subject::Pawns, _) => format!("a pawn stands on {name}"),
            Origin::Rule(Subject::Rule(Label::Cover(covered)), _) => {
                let covered = self.square(covered);
                format!("only {name} is left to dominate {covered}, so a queen goes there")
            }
            Origin::Rule(Subject::Rule(Label::Stretch(_, first, last)), _) if first == last => {
                format!("every stretch between pawns needs a queen, and {name} is one by itself")
            }
            Origin::Rule(subject, Quota::Each) => {
                format!("{} needs a queen on each square, so {fact}", subject.describe(self))
            }
            Origin::Rule(subject, Quota::AtLeast(1) | Quota::Exactly(1)) if is_at_least_one => {
                format!("{} has only {name} left, so a queen goes there", subject.describe(self))
            }
            Origin::Rule(subject, quota) => {
                self.by_rule(&self.step(literal, clause), subject, quota)
            }
            Origin::Line(0) => {
                format!("{} (a given or blocked square)", self.step(literal, clause))
            }
            Origin::Line(line) => format!("{} (line {line})", self.step(literal, clause)),
        }
    }

    /// `a4 has a queen, so b3 has no queen`.
    fn step(&self, literal: Lit, clause: &[Lit]) -> String {
        let (fact, causes) = (self.fact(literal), clause.iter().filter(|&&other| other != literal));
        match clause.len() {
            ..=1 => fact,
            2..=3 => {
                let causes: Vec<_> = causes.map(|&other| self.fact(!other)).collect();
                format!("{}, so {fact}", causes.join(" and "))
            }
            _ => format!("the rest of the clause is false, so {fact}"),
        }
    }

    fn by_rule(&self, words: &str, subject: Subject, quota: Quota) -> String {
        format!("{words} ({}: {quota})", subject.describe(self))
    }

    /// The values that make a clause with helpers false. Of a long one it gives only some helpers'.
    pub(super) fn falsified(&self, clause: &[Lit]) -> String {
        let is_told =
            |literal: &&Lit| clause.len() <= MOST_FACTS || self.square_of(**literal).is_none();
        let told = Vec::from_iter(
            clause.iter().filter(is_told).take(MOST_FACTS).map(|&it| self.fact(!it)),
        );
        let others =
            if told.len() < clause.len() { ", and the other literals are false too" } else { "" };
        told.join(", and ") + others
    }

    /// What it means that a clause is false. If it has helpers, `behind` is the queens that their values come from.
    pub(super) fn broken(&self, clause: &[Lit], origin: Origin, behind: &[Square]) -> String {
        let from_queens = match behind.len() {
            0 => String::new(),
            1 => format!(", through the queen on {}", self.squares(behind)),
            _ => format!(", through the queens on {}", self.squares(behind)),
        };
        let (subject, quota) = match origin {
            Origin::Rule(subject, quota) => (subject, quota),
            Origin::Line(0) => return "a given or blocked square is decided the other way".into(),
            Origin::Line(line) => {
                return format!("the clause on line {line} is false{from_queens}");
            }
            Origin::Learned(number) => {
                return format!("learned clause {number} is false{from_queens}");
            }
            Origin::Blocking(number) => {
                return format!("solution {number} must not come again, and its queens all stand");
            }
        };
        let [queens, empty] = self.by_sign(clause).unwrap_or_default();
        match (subject, &queens[..], &empty[..]) {
            (Subject::Givens, _, _) => {
                format!("a queen is given on {}, where none can stand", self.squares(&empty))
            }
            (Subject::Blocked | Subject::Pawns, _, _) => {
                format!("a queen stands on {}, where none may", self.squares(&queens))
            }
            (Subject::Rule(Label::Cover(covered)), ..) => {
                format!("no square is left from which to dominate {}", self.square(covered))
            }
            (Subject::Rule(label), [_, _], []) => {
                format!("the queens on {} clash {}", self.squares(&queens), self.how_joined(label))
            }
            (_, [], [_, ..]) if matches!(quota, Quota::AtLeast(1) | Quota::Exactly(1)) => {
                format!("{} has no square left", subject.describe(self))
            }
            (Subject::Rule(label), ..)
                if behind.len() == 2 && matches!(quota, Quota::AtMost(1) | Quota::Exactly(1)) =>
            {
                format!("the queens on {} clash {}", self.squares(behind), self.how_joined(label))
            }
            _ => self.by_rule(&format!("a rule is broken{from_queens}"), subject, quota),
        }
    }

    /// What a learned clause says.
    pub(super) fn lesson(&self, clause: &[Lit]) -> String {
        let Some([queens, empty]) = self.by_sign(clause) else {
            return match clause {
                &[only] => format!("it must be that {}", self.fact(only)),
                _ => format!("one of these {} literals must be true", clause.len()),
            };
        };
        let (named, others) =
            (self.squares(&queens), self.squares(&empty).replace(" and ", " or "));
        match (queens.len(), empty.len()) {
            (1, 0) => format!("{named} can never have a queen"),
            (_, 0) => format!("queens on {named} cannot stand together"),
            (0, _) => format!("there must be a queen on {others}"),
            (1, _) => format!("a queen on {named} needs a queen on {others}"),
            _ => format!("queens on {named} need a queen on {others}"),
        }
    }
}
