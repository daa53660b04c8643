//! Decides completeness on boards with too many solutions to try each.
//!
//! Clauses that share no helper variable are independent once the board is known. If a part reads
//! only the squares of one line, a solution shows it one queen or none, which are few enough cases. A
//! clause without helpers forbids one pattern. In both cases an engine says whether any solution has
//! a forbidden pattern.

use std::collections::HashMap;

use nq_sat_board::{Col, Reduction, Row, Solution, Square};
use nq_sat_encode::{Lit, Var};
use nq_sat_run::{Result, SolveOptions, solve};

use super::links::{Part, parts};
use super::loaded::Oracle;
use super::subject::Subject;

pub(super) enum Verdict {
    Complete,
    Loses(Solution),
    /// Some helpers connect squares that may have several queens.
    Undecided,
}

/// Finds solutions that have a pattern.
pub(super) struct Patterns<'a> {
    subject: &'a Subject<'a>,
    /// What the givens leave of a classic puzzle.
    board: Option<Reduction<'a>>,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        Self { subject, board: subject.puzzle.classic().map(Reduction::new) }
    }

    /// False means that no solution has a queen there.
    fn is_usable(&self, square: Square) -> bool {
        let puzzle = self.subject.puzzle;
        let is_in = |sorted: &[Square]| sorted.binary_search(&square).is_ok();
        match &self.board {
            Some(board) => board.is_open(square) || is_in(puzzle.givens()),
            None => !is_in(puzzle.blocked()) && !is_in(puzzle.pawns()),
        }
    }

    fn solution(&self, queens: &[Square], empty: &[Square]) -> Result<Option<Solution>> {
        let puzzle = self.subject.puzzle.clone().with(queens, empty)?;
        solve(&puzzle, SolveOptions::default(), self.subject.settings)
    }

    /// A solution that the numbering cannot even write down.
    pub(super) fn beyond_the_numbering(&self) -> Result<Option<Solution>> {
        let (subject, puzzle) = (self.subject, self.subject.puzzle);
        let is_hopeless = self.board.as_ref().is_some_and(|board| !board.is_consistent());
        if is_hopeless || subject.squares.len() == puzzle.shape().area() {
            return Ok(None);
        }
        let fixed = subject.fixed.iter().filter_map(|&queen| subject.square(queen));
        for queen in fixed.filter(|&queen| !puzzle.is_given(queen)) {
            if let Some(solution) = self.solution(&[], &[queen])? {
                return Ok(Some(solution));
            }
        }
        let (rows, cols): (Vec<_>, Vec<_>) = match &self.board {
            Some(board) => (board.rows().collect(), board.cols().collect()),
            None => {
                let shape = puzzle.shape();
                ((0..shape.height).map(Row).collect(), (0..shape.width).map(Col).collect())
            }
        };
        let open = rows.iter().flat_map(|&row| cols.iter().map(move |&col| Square { row, col }));
        let usable = open.filter(|&it| self.is_usable(it)).chain(puzzle.givens().iter().copied());
        for square in usable.filter(|&square| subject.queen_on(square).is_none()) {
            if let Some(solution) = self.solution(&[square], &[])? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// A solution that makes every literal of a clause over squares false. No solution may lie
    /// beyond the numbering.
    fn against(&self, clause: &[Lit]) -> Result<Option<Solution>> {
        let (subject, groups) = (self.subject, self.subject.groups());
        let square = |literal: &Lit| subject.squares[literal.index()];
        // Most clauses are these, and need no engine.
        if matches!(clause, [a, b] if a.is_negative() && b.is_negative() && a != b)
            && groups.allowing_one(clause).is_some()
        {
            return Ok(None);
        }
        let queens: Vec<_> = clause.iter().filter(|it| it.is_negative()).map(square).collect();
        let is_usable = |literal: &&Lit| self.is_usable(square(literal));
        let mut empty: Vec<_> =
            clause.iter().filter(|it| it.is_positive()).filter(is_usable).copied().collect();
        empty.sort_unstable();
        empty.dedup();
        let empties_a_group = groups.sharing(&empty).any(|(_, group)| {
            group.least > 0 && group.queens.iter().filter(is_usable).count() == empty.len()
        });
        if empties_a_group || !queens.iter().all(|&queen| self.is_usable(queen)) {
            return Ok(None);
        }
        self.solution(&queens, &empty.iter().map(square).collect::<Vec<_>>())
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
        if part.squares.len() > 1 && self.subject.groups().allowing_one(&part.squares).is_none() {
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
