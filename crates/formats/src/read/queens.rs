//! Queens that are named one by one, and where one board of them ends and the next begins.

use nq_sat_board::Square;
use nq_sat_rules::{Problem, Setup, Shape};

use super::{Context, Result};

/// The queens of a file in its order, and how many there were at each place where a board may end.
#[derive(Default)]
pub(super) struct Queens {
    squares: Vec<Square>,
    lines: Ends,
    paragraphs: Ends,
    lists: Ends,
}

#[derive(Clone, Default)]
struct Ends(Vec<u32>);

impl Ends {
    fn add(&mut self, end: usize) {
        if self.0.last().map_or(0, |&last| last as usize) != end {
            self.0.push(end as u32);
        }
    }

    fn parts<'a>(&self, squares: &'a [Square]) -> impl Iterator<Item = &'a [Square]> + Clone {
        let starts = [0].into_iter().chain(self.0.iter().copied());
        starts.zip(&self.0).map(|(start, &end)| &squares[start as usize..end as usize])
    }
}

impl Queens {
    pub(super) fn push(&mut self, queen: Square) {
        self.squares.push(queen);
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(super) fn end_line(&mut self) {
        self.lines.add(self.squares.len());
    }

    pub(super) fn end_paragraph(&mut self) {
        self.paragraphs.add(self.squares.len());
    }

    /// At the bracket that closes a list of squares.
    pub(super) fn end_list(&mut self) {
        self.lists.add(self.squares.len());
    }

    pub(super) fn add_empty_list(&mut self) {
        self.lists.0.push(self.squares.len() as u32);
    }

    /// The boards, each with all the blocked squares and pawns.
    pub(super) fn boards(
        mut self,
        shape: impl Into<Shape>,
        blocked: Vec<Square>,
        pawns: &[Square],
        context: &mut Context,
    ) -> Result<Vec<Problem>> {
        self.end_line();
        self.end_paragraph();
        self.end_list();
        let shape = shape.into();
        // It takes queens in about half of the rows to dominate, so fewer are a part of a board.
        let firsts = [&self.lines, &self.paragraphs].into_iter().filter_map(|ends| ends.0.first());
        let fewest = firsts.copied().find(|&queens| queens >= (shape.shorter_side() / 2).max(2));
        let size = match fewest {
            Some(queens) if context.wants_fewest() => queens as usize,
            _ => context.whole_board(),
        };
        let board = |queens, blocked, context: &mut Context| {
            let mut setup = Setup::empty(shape);
            (setup.givens, setup.blocked, setup.pawns) = (queens, blocked, pawns.to_vec());
            context.problem(None, setup)
        };
        // Lists of one square each are only squares in double brackets.
        let are_lists =
            self.lists.0.len() > 1 && self.lists.parts(&self.squares).any(|list| list.len() > 1);
        if !are_lists && (self.len() <= size || size == 1) && context.wants_one {
            return Ok(vec![board(self.squares, blocked, context)?]);
        }
        let merged = board(self.squares.clone(), blocked.clone(), context)?;
        let has_repeats = merged.givens().len() < self.len();
        let ends = if are_lists { Some(self.lists.clone()) } else { self.whole(size, has_repeats) };
        let Some(ends) = ends else {
            if has_repeats && !context.wants_one {
                context.note("a square is named more than once, and counts as one queen");
            }
            return Ok(vec![merged]);
        };
        let parts = ends.parts(&self.squares);
        let is_listing = are_lists || parts.clone().all(|part| part.len() == size);
        if context.wants_one && (!is_listing || merged.conflicts().next().is_none()) {
            if is_listing {
                context.note("reading the queens of several lists as the givens of one puzzle");
            }
            return Ok(vec![merged]);
        }
        parts.map(|part| board(part.to_vec(), blocked.clone(), context)).collect()
    }

    /// Lines and paragraphs part boards only where they hold whole ones, since one board may be
    /// wrapped over several.
    fn whole(&self, n: usize, has_repeats: bool) -> Option<Ends> {
        if self.len() <= n || n == 1 {
            return None;
        }
        let is_listing = |ends: &&Ends| {
            let is_whole = ends.parts(&self.squares).map(|part| part.len() == n);
            let whole = is_whole.clone().filter(|&is_whole| is_whole).count();
            // One whole board beside a part of itself would pass for that board alone.
            whole > 1 || (whole == 1 && has_repeats)
        };
        let parted = [&self.lines, &self.paragraphs].into_iter().find(is_listing);
        parted.cloned().or_else(|| self.runs(n, has_repeats))
    }

    /// Boards of n queens, one in each row, that follow each other without a sign.
    fn runs(&self, n: usize, has_repeats: bool) -> Option<Ends> {
        let fills_rows = |run: &[Square]| {
            let mut rows: Vec<_> = run.iter().map(|queen| queen.row.0 as usize).collect();
            rows.sort_unstable();
            rows.into_iter().eq(0..n)
        };
        let ends = Ends((n..=self.len()).step_by(n).map(|end| end as u32).collect());
        let end_with_lines = ends.0.iter().all(|end| self.lines.0.binary_search(end).is_ok());
        let is_one_again = has_repeats && self.squares[n..] == self.squares[..self.len() - n];
        (self.squares.chunks(n).all(fills_rows) && (end_with_lines || is_one_again)).then_some(ends)
    }
}
