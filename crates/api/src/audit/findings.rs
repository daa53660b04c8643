//! What an audit finds.

use std::fmt;

use nq_sat_board::{Direction, Label, Solution, Square, Stopped};

use nq_sat_encode::Var;

use super::cnf::Clause;

/// The verdicts of an audit, with their witnesses. `None` for `sound` or `complete` means that it was not decided.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Whether every model is a solution.
    pub sound: Option<bool>,
    /// Whether every solution is a model, or one of each class if only that was asked.
    pub complete: Option<bool>,
    /// The witnesses against `sound`, one for each rule that a model can break.
    pub broken_rules: Vec<BrokenRule>,
    /// Whether some rule is broken, and another neither broken nor proved.
    pub may_lack_more: bool,

    /// The witness against `sound` where every rule holds, and the puzzle's own squares do not.
    pub ignored_clue: Option<IgnoredClue>,
    /// The witness against `complete`.
    pub lost_board: Option<LostBoard>,

    /// For a right formula with a variable for each square, how many pairs of attacking queens unit
    /// propagation does not refute, if they were counted.
    pub implied_only: Option<u64>,
    /// Whether the formula was seen to have no model at all, which makes it sound for nothing.
    pub has_no_model: bool,
    /// Whether some board was seen to have several models, which differ in helper variables.
    pub models_outnumber_boards: bool,
    /// Whether the audit left a question open because a board has too many models.
    pub gave_up: bool,
    /// Why the audit ended early, if it did.
    pub stopped: Option<Stopped>,
}

impl Findings {
    /// Whether the formula is both sound and complete, or `None` if that was not decided. An audit that
    /// was stopped may have found a fault, and never passes a formula.
    pub fn is_right(&self) -> Option<bool> {
        match (self.sound, self.complete) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (Some(true), Some(true)) if self.stopped.is_none() => Some(true),
            _ => None,
        }
    }

    pub(super) fn add(&mut self, broken: BrokenRule) {
        (self.sound, self.may_lack_more) = (Some(false), true);
        self.broken_rules.push(broken);
    }
}

/// A board that the formula allows, and a rule that it breaks. It displays as the rule.
#[derive(Clone, Debug)]
pub struct BrokenRule {
    /// Its queens, sorted.
    pub board: Vec<Square>,
    /// Where the rule is broken.
    pub label: Label,
    /// Whether there are too many queens, and not too few.
    pub is_upper: bool,
    /// The most that are allowed there, or the least.
    pub bound: u32,
    /// The queens that stand there.
    pub queens: Vec<Square>,
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = if self.is_upper { "at most" } else { "at least" };
        let queens =
            if self.bound == 1 { "one queen".into() } else { format!("{} queens", self.bound) };
        match self.label {
            Label::Line(direction, _) | Label::Stretch(direction, ..) => {
                write!(f, "{side} {queens} in each {}", line(direction))
            }
            Label::Region(_) => write!(f, "{side} {queens} in each region"),
            Label::Knight(..) => f.write_str("no two queens a knight's move apart"),
            Label::Block(_) => f.write_str("no two queens that touch"),
            Label::Cover(_) => f.write_str("a queen on each square or on a line with it"),
            _ => write!(f, "{side} {queens} on the board"),
        }
    }
}

/// A solution that the formula forbids.
#[derive(Clone, Debug)]
pub struct LostBoard {
    /// The solution.
    pub board: Solution,
    /// The clauses that lose it; at most a hundred if each is enough.
    pub clauses: Vec<Clause>,
    /// Whether each of them is enough. Otherwise all are needed, through helper variables.
    pub each_alone: bool,
    /// A square on which it differs from what a compact numbering fixes. No clause is to blame then.
    pub lacks_variable: Option<Square>,
}

/// A board that the formula allows, though it lacks a given or has a queen on a blocked square or a pawn.
#[derive(Clone, Debug)]
pub struct IgnoredClue {
    /// Its queens, sorted.
    pub board: Vec<Square>,
    /// The square.
    pub square: Square,
    /// Whether the square is a given, and not a blocked one.
    pub is_given: bool,
}

fn line(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "row",
        Direction::Column => "column",
        Direction::Falling => "diagonal from top left to bottom right",
        Direction::Rising => "diagonal from bottom left to top right",
    }
}

/// A mistake that is known by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A square is variable 0, first on this line of the formula, or else in the grid.
    Zero(Option<usize>),
    /// No clause ends with a 0, so the whole file is one.
    OneClause,
    /// The formula is of a board of this size, and is right for it, or wrong, or not known to be either.
    Size(u32, Option<bool>),
    /// The formula has no model, so it is wrong whatever its variables mean.
    NoModel,
    /// Two squares have this one variable.
    SharedVariable([Square; 2], Var),
    /// The clause on this line takes the variable of the square for a helper.
    HelperOnSquare(Square, Var, usize),
    /// The bits of a row can spell a number that is no column.
    UnusedPatterns,
}

impl Mistake {
    /// Whether it leaves the two verdicts with nothing to say about the author's work.
    pub(crate) fn is_slip(self) -> bool {
        matches!(self, Self::Zero(_) | Self::OneClause | Self::Size(..) | Self::NoModel)
    }
}
