//! How well a numbering suits a formula, right or wrong.
//!
//! Every rule is about one line, or under other rules a region or the like. So under its author's numbering nearly every *group* of squares, which
//! is what one clause or one part reads, lies on a line. Under another, most groups do not.

use std::collections::HashSet;

use nq_sat_board::Label;
use nq_sat_encode::Lit;

use super::links::{Part, parts};
use super::subject::Subject;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    /// The clauses of the groups that lie on a line.
    pub(super) explained: usize,
    on_line: usize,
    off_line: usize,
    /// Clauses on a line that have a queen on one square imply a queen on another, as no rule does.
    missigned: usize,
    /// The groups that lie on a diagonal, and whether those are too few for that rule.
    diagonals: usize,
    lacks_diagonals: bool,
    /// How often clauses of two literals want a queen, and how often they want none.
    wants: [usize; 2],
    /// Groups with more squares than a line has. They say nothing about the order of those squares.
    wide: usize,
    /// At-least-one clauses of n literals, and those of them that are whole lines.
    long: usize,
    pub(super) whole_lines: usize,
    /// Whether as many groups lie on a line as a board of 4 rows or more has rows and columns.
    has_many_groups: bool,
    /// Whether n lines are each read whole by a part.
    has_parts_of_lines: bool,
    /// Whether the clauses have every square, and whether they have enough to be about this board.
    pub(super) has_every_square: bool,
    has_enough_squares: bool,
}

impl Fit {
    pub(super) fn of(subject: &Subject) -> Self {
        let (mut fit, n) = (Self::default(), subject.n() as usize);
        let mut is_read = vec![false; subject.variables];
        for clause in subject.clauses() {
            clause.iter().for_each(|literal| is_read[literal.index()] = true);
            let is_long = clause.len() == n && clause.iter().all(|it| it.is_positive());
            if clause.len() == 2 {
                for literal in clause.iter().filter(|&&it| subject.square(it).is_some()) {
                    fit.wants[usize::from(literal.is_negative())] += 1;
                }
            }
            let mut is_on_line = false;
            if clause.iter().all(|&literal| subject.square(literal).is_some()) {
                let are_positive = clause.iter().all(|it| it.is_positive());
                let has_one_sign = are_positive || clause.iter().all(|it| it.is_negative());
                let shares_a_rule = subject.share_a_rule(clause, are_positive);
                if shares_a_rule && !has_one_sign {
                    fit.missigned += 1;
                } else {
                    is_on_line = fit.add(subject, clause, shares_a_rule, 1);
                }
            }
            fit.long += usize::from(is_long);
            fit.whole_lines += usize::from(is_long && is_on_line);
        }
        let mut parts = parts(subject);
        parts.retain(|Part { clauses, squares }| {
            // No encoding of a line is so large. Most of what such a part reads was taken for helpers.
            let is_swollen = clauses.len() > 8 * squares.len().pow(2) + 16;
            fit.wide += usize::from(is_swollen);
            let explains = subject.share_a_rule(squares, false);
            !is_swollen && fit.add(subject, squares, explains, clauses.len()) && squares.len() == n
        });
        let lines: HashSet<_> = parts.iter().map(|part| &part.squares).collect();
        fit.has_parts_of_lines = n > 3 && lines.len() >= n;
        // Beside a wide part, such clauses are more likely a ladder of helpers than rules with wrong signs.
        if fit.wide > 0 {
            fit.off_line += std::mem::take(&mut fit.missigned);
        }
        fit.lacks_diagonals = fit.diagonals < n;
        fit.has_many_groups = n > 3 && fit.on_line + fit.missigned >= 2 * n;
        let read = is_read[..subject.squares.len()].iter().filter(|&&is_read| is_read).count();
        fit.has_every_square = read == subject.squares.len();
        fit.has_enough_squares =
            2 * read >= subject.squares.len() || subject.variables == subject.squares.len();
        fit
    }

    /// Counts a group, and says whether it lies on a line.
    fn add(&mut self, subject: &Subject, group: &[Lit], is_on_line: bool, clauses: usize) -> bool {
        if group.iter().all(|literal| literal.var() == group[0].var()) {
            return false;
        }
        if is_on_line {
            self.on_line += 1;
            self.explained += clauses;
            let [first, last] =
                [group[0], group[group.len() - 1]].map(|it| subject.squares[it.index()]);
            self.diagonals += usize::from(first.row != last.row && first.col != last.col);
        } else if group.len() > subject.n() as usize {
            self.wide += 1;
        } else {
            self.off_line += 1;
        }
        is_on_line
    }

    /// Then no other order of these variables can make a wrong formula right.
    pub(super) fn is_perfect(&self) -> bool {
        self.wrong_signs() == Some(0)
    }

    /// How many clauses have wrong signs, if nothing else keeps it from being perfect.
    pub(super) fn wrong_signs(&self) -> Option<usize> {
        (self.off_line + self.wide == 0 && self.has_enough_squares).then_some(self.missigned)
    }

    /// Whether the at-least-one clauses, or many parts, are whole lines.
    pub(super) fn is_anchored(&self) -> bool {
        let has_lines = self.whole_lines > 2 && 4 * self.whole_lines >= 3 * self.long;
        self.has_enough_squares && (has_lines || self.has_parts_of_lines)
    }

    /// Whether three in four of many groups lie on a line.
    pub(super) fn is_mostly_lines(&self) -> bool {
        self.has_enough_squares
            && self.has_many_groups
            && self.on_line + self.missigned >= 3 * self.off_line
    }

    pub(super) fn is_good(&self) -> bool {
        self.is_perfect() || self.is_anchored() || self.is_mostly_lines()
    }

    /// Whether the variables seem to mean the opposite. Most short clauses of a rule forbid queens.
    pub(super) fn is_backwards(&self) -> bool {
        self.wants[0] > self.wants[1] && self.whole_lines == 0
    }

    /// Whether a wide part may hold the real rules, while these variables are only a part of another layout.
    pub(super) fn may_hide_a_code(&self) -> bool {
        self.hides_the_diagonals() || (self.wide > 0 && self.off_line > 0)
    }

    /// Whether the diagonals, if the formula has them, are hidden in a wide part.
    pub(super) fn hides_the_diagonals(&self) -> bool {
        self.wide > 0 && self.lacks_diagonals
    }

    pub(super) fn has_wide_parts(&self) -> bool {
        self.wide > 0
    }

    /// Whether the formula must be of this size. A few of its variables fit a small board by chance.
    pub(super) fn shows_the_size(&self) -> bool {
        let is_clear = self.is_perfect() || (self.has_many_groups && self.is_good());
        is_clear && self.has_every_square && self.explained > 0
    }

    /// Whether the groups join as many squares to each square as the rules do, but not the right ones.
    /// That is a formula of these variables in an order that was not found.
    pub(super) fn is_shuffled(&self, subject: &Subject) -> bool {
        if self.off_line == 0 {
            return false;
        }
        let parts = parts(subject);
        let plain =
            subject.clauses().filter(|it| it.iter().all(|&it| subject.square(it).is_some()));
        let (joined, has_stranger) =
            joins(subject, plain.chain(parts.iter().map(|part| &part.squares[..])));
        let rules = subject.groups().all.iter().filter(|group| group.label != Label::Total);
        has_stranger && joined == joins(subject, rules.map(|group| &group.queens[..])).0
    }
}

/// How many squares the groups join to each square, sorted, and whether they join two that no rule does.
fn joins<'a>(subject: &Subject, groups: impl Iterator<Item = &'a [Lit]>) -> (Vec<usize>, bool) {
    let count = subject.squares.len();
    let mut groups_of: Vec<Vec<&[Lit]>> = vec![Vec::new(); count];
    for group in groups.filter(|group| group.len() <= subject.n() as usize) {
        group.iter().for_each(|literal| groups_of[literal.index()].push(group));
    }
    let (mut met_by, mut has_stranger) = (vec![usize::MAX; count], false);
    let mut joined = vec![0; count];
    for (own, groups) in groups_of.iter().enumerate() {
        for &other in groups.iter().copied().flatten() {
            if other.index() != own && met_by[other.index()] != own {
                met_by[other.index()] = own;
                joined[own] += 1;
                let pair = [Lit::from_index(own, true), other];
                has_stranger = has_stranger || !subject.share_a_rule(&pair, false);
            }
        }
    }
    joined.sort_unstable();
    (joined, has_stranger)
}
