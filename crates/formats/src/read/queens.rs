//! Queens that are named one by one, and where one board of them ends and the next begins.

use nq_sat_board::Square;
use nq_sat_board::{Puzzle, Setup, Shape};

use super::context::Context;
use super::error::{ReadError, Result};

/// The queens of a file in its order, and how many there were at each place where a board may end.
#[derive(Default)]
pub(super) struct Queens {
    pub(super) squares: Vec<Square>,
    lines: Vec<usize>,
    paragraphs: Vec<usize>,
    pub(super) lists: Vec<usize>,
}

pub(super) enum End {
    Line,
    Paragraph,
    /// A heading, or the bracket that closes a list of squares. That surely ends a board.
    List,
}

impl Queens {
    pub(super) fn end(&mut self, end: End) {
        let ends = match end {
            End::Line => &mut self.lines,
            End::Paragraph => &mut self.paragraphs,
            End::List => &mut self.lists,
        };
        if ends.last().unwrap_or(&0) != &self.squares.len() {
            ends.push(self.squares.len());
        }
    }

    fn parts(&self, ends: &[usize]) -> impl Iterator<Item = &[Square]> {
        [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &self.squares[start..end])
    }

    /// The boards, each with all the blocked squares and pawns.
    pub(super) fn boards(
        mut self,
        shape: Shape,
        blocked: Vec<Square>,
        pawns: &[Square],
        context: &mut Context,
    ) -> Result<Vec<Puzzle>> {
        [End::Line, End::Paragraph, End::List].into_iter().for_each(|end| self.end(end));
        // It takes queens in about half of the rows to dominate, so fewer are a part of a board.
        let firsts = [&self.lines, &self.paragraphs].into_iter().filter_map(|ends| ends.first());
        let fewest = firsts.copied().find(|&it| it >= (shape.shorter_side() as usize / 2).max(2));
        let size = fewest.filter(|_| context.wants_fewest()).unwrap_or(context.whole_board(shape));
        // To check, lists of one square each are only squares in double brackets.
        let are_lists = context.is_puzzle || self.parts(&self.lists).any(|list| list.len() > 1);
        let ends = if self.lists.len() > 1 && are_lists {
            self.lists.clone()
        } else {
            self.ends_of_whole_boards(size).unwrap_or(vec![self.squares.len()])
        };
        if context.is_puzzle && ends.len() > 1 && self.parts(&ends).any(|part| part.len() != size) {
            let cause = "several lists of squares may be one puzzle or several; write one list, or JSON lines";
            return Err(ReadError::new(cause));
        }
        let board = |queens: &[Square]| {
            let mut setup = Setup::empty(shape);
            (setup.givens, setup.blocked, setup.pawns) =
                (queens.into(), blocked.clone(), pawns.into());
            context.puzzle(None, setup)
        };
        self.parts(&ends).map(board).collect()
    }

    /// Lines and paragraphs part boards only where they hold whole ones, since one board may be
    /// wrapped over several. Without a sign, boards follow each other if each has a queen in every row.
    fn ends_of_whole_boards(&self, n: usize) -> Option<Vec<usize>> {
        if self.squares.len() <= n || n <= 1 {
            return None;
        }
        let is_listing = |ends: &&Vec<usize>| self.parts(ends).any(|part| part.len() == n);
        let fills_rows = |run: &[Square]| {
            let mut rows = Vec::from_iter(run.iter().map(|queen| queen.row.0 as usize));
            rows.sort_unstable();
            rows.into_iter().eq(0..n)
        };
        // One line is one board, unless a square comes again.
        let may_be_runs = self.lines.len() > 1 || self.squares[..n].contains(&self.squares[n]);
        let are_runs = may_be_runs && self.squares.chunks(n).all(fills_rows);
        let runs = || are_runs.then(|| (n..=self.squares.len()).step_by(n).collect());
        [&self.lines, &self.paragraphs].into_iter().find(is_listing).cloned().or_else(runs)
    }
}
