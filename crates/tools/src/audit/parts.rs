//! Decides completeness on boards with too many solutions to try each.
//!
//! Clauses that share no helper variable are independent once the board is known. If a part reads
//! only the squares of one line, a solution shows it one queen or none, which are few enough cases. A
//! clause without helpers forbids one pattern. In both cases an engine says whether any solution has
//! a forbidden pattern.

use std::collections::HashMap;

use nq_sat_board::{Direction, Reduction, Solution, Square};
use nq_sat_encode::{Lit, Var};

use super::Subject;
use super::links::{Part, parts};
use super::loaded::Oracle;
use crate::ask::{Result, solution_with};

pub(super) enum Verdict {
    Complete,
    Loses(Solution),
    /// Some helpers connect squares of several lines.
    Undecided,
}

/// Finds solutions that have a pattern.
pub(super) struct Patterns<'a> {
    subject: &'a Subject<'a>,
    board: Reduction<'a>,
    /// How many squares of each row, and of each column, a solution may use.
    usable: [Vec<usize>; 2],
}

impl<'a> Patterns<'a> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        let mut this =
            Self { subject, board: Reduction::new(subject.puzzle), usable: Default::default() };
        this.usable = [Direction::Row, Direction::Column].map(|direction| {
            let usable = |line: &Vec<Lit>| {
                line.iter().filter(|it| this.is_usable(subject.squares[it.index()])).count()
            };
            subject.lines(direction).iter().map(usable).collect()
        });
        this
    }

    fn is_usable(&self, square: Square) -> bool {
        self.board.is_open(square) || self.subject.puzzle.is_given(square)
    }

    fn solution(&self, queens: &[Square], empty: &[Square]) -> Result<Option<Solution>> {
        let puzzle = self.subject.puzzle;
        let (givens, blocked) =
            ([puzzle.givens(), queens].concat(), [puzzle.blocked(), empty].concat());
        solution_with(puzzle.n(), givens, blocked, self.subject.settings)
    }

    /// A solution that the numbering cannot even write down, and the square that it would need.
    pub(super) fn beyond_the_numbering(&self) -> Result<Option<(Solution, Square)>> {
        let subject = self.subject;
        if !self.board.is_consistent() || subject.squares.len() == (subject.n() as usize).pow(2) {
            return Ok(None);
        }
        let fixed = subject.fixed.iter().filter_map(|&queen| subject.square(queen));
        for queen in fixed.filter(|&queen| !subject.puzzle.is_given(queen)) {
            if let Some(solution) = self.solution(&[], &[queen])? {
                return Ok(Some((solution, queen)));
            }
        }
        let cols: Vec<_> = self.board.cols().collect();
        let open =
            self.board.rows().flat_map(|row| cols.iter().map(move |&col| Square { row, col }));
        let usable = open
            .filter(|&square| self.board.is_open(square))
            .chain(subject.puzzle.givens().iter().copied());
        for square in usable.filter(|&square| subject.queen_on(square).is_none()) {
            if let Some(solution) = self.solution(&[square], &[])? {
                return Ok(Some((solution, square)));
            }
        }
        Ok(None)
    }

    /// A solution that makes every literal of a clause over squares false. No solution may lie
    /// beyond the numbering.
    fn against(&self, clause: &[Lit]) -> Result<Option<Solution>> {
        let square = |literal: &Lit| self.subject.squares[literal.index()];
        // Most clauses are these, and need no engine.
        if matches!(clause, [a, b] if a.is_negative() && b.is_negative() && a != b && square(a).sees(square(b)))
        {
            return Ok(None);
        }
        let of_sign = |sign| clause.iter().filter(move |it| it.is_positive() == sign).map(square);
        let queens: Vec<_> = of_sign(false).collect();
        let mut empty: Vec<_> = of_sign(true).filter(|&square| self.is_usable(square)).collect();
        empty.sort_unstable();
        empty.dedup();
        let empties_a_line = self.subject.common_lines(empty.iter().copied()).any(|direction| {
            let usable = self.usable.get(direction as usize).zip(empty.first());
            usable.is_some_and(|(usable, first)| {
                usable[first.line(direction, self.subject.n())] == empty.len()
            })
        });
        if empties_a_line || !queens.iter().all(|&queen| self.is_usable(queen)) {
            return Ok(None);
        }
        self.solution(&queens, &empty)
    }

    pub(super) fn check(&self) -> Result<Verdict> {
        let subject = self.subject;
        let is_plain = |clause: &&[Lit]| clause.iter().all(|&it| subject.square(it).is_some());
        for (index, clause) in subject.clauses_of_file().filter(is_plain).enumerate() {
            if index % 4_096 == 0 {
                subject.settings.stop.check()?;
            }
            if let Some(solution) = self.against(clause)? {
                return Ok(Verdict::Loses(solution));
            }
        }
        let mut verdict = Verdict::Complete;
        for part in parts(subject) {
            match self.check_part(&part)? {
                Verdict::Complete => {}
                Verdict::Undecided => verdict = Verdict::Undecided,
                loses => return Ok(loses),
            }
        }
        Ok(verdict)
    }

    fn check_part(&self, part: &Part) -> Result<Verdict> {
        let squares = part.squares.iter().filter_map(|&queen| self.subject.square(queen));
        if self.subject.common_lines(squares).next().is_none() {
            return Ok(Verdict::Undecided);
        }
        // On its own, the part numbers its squares first.
        let mut own: HashMap<Var, usize> =
            part.squares.iter().map(|it| it.var()).zip(0..).collect();
        let mut rename = |literal: &Lit| {
            let next = own.len();
            Lit::from_index(*own.entry(literal.var()).or_insert(next), literal.is_positive())
        };
        let clauses: Vec<Vec<_>> =
            part.clauses.iter().map(|clause| clause.iter().map(&mut rename).collect()).collect();
        let mut oracle =
            Oracle::new(own.len(), clauses.iter().map(Vec::as_slice), &self.subject.settings.stop);
        let length = part.squares.len();
        // The last case has no queen.
        for queen in 0..=length {
            let pattern: Vec<_> =
                (0..length).map(|index| Lit::from_index(index, index == queen)).collect();
            if !oracle.allows(&pattern)? {
                let forbids = (0..length).map(|index| part.squares[index] ^ (index == queen));
                if let Some(solution) = self.against(&forbids.collect::<Vec<_>>())? {
                    return Ok(Verdict::Loses(solution));
                }
            }
        }
        Ok(Verdict::Complete)
    }
}
