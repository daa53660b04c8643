//! The first board of an attempt: the caller's for the first one, and else the method's own.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use nq_sat_board::{Direction, Square};

use crate::local::board::{Board, Move};
use crate::local::ground::Ground;
use crate::local::walk::{Flow, Walk};

impl Walk<'_> {
    /// Starts with a queen anywhere in each row.
    pub(crate) fn start_scattered<'a>(&mut self, ground: &'a Ground) -> Flow<Board<'a>> {
        if let Some(board) = self.start_as_given(ground)? {
            return Continue(board);
        }
        let board = Board::scattered(ground, &mut self.random);
        self.start(&board)?;
        Continue(board)
    }

    /// Starts with a queen in each column too, which swaps alone could never bring about.
    pub(crate) fn start_permuted<'a>(&mut self, ground: &'a Ground) -> Flow<Board<'a>> {
        let Some(mut board) = self.start_as_given(ground)? else {
            let board = Board::permuted(ground, &mut self.random);
            self.start(&board)?;
            return Continue(board);
        };
        let mut free = board.empty_cols();
        for queen in (0..board.size()).rev() {
            if !board.shares_col(queen) {
                continue;
            }
            let place = free.iter().rposition(|&col| ground.is_open(queen, col));
            self.spend(free.len() - place.unwrap_or(0))?;
            if let Some(place) = place {
                self.make(&mut board, Move { queen, to: free.swap_remove(place), partner: None })?;
            }
        }
        Continue(board)
    }

    /// Shows the caller's board, if there is one that no attempt has had. No method weighs the squares
    /// that givens attack, so the queens that stand on those leave them first.
    pub(crate) fn start_as_given<'a>(&mut self, ground: &'a Ground) -> Flow<Option<Board<'a>>> {
        let Some(cols) = self.given.take() else { return Continue(None) };
        let (n, givens) = (ground.puzzle.n(), ground.puzzle.givens());
        let lines = |square: Square| Direction::ALL.map(|way| (way, square.line(way, n)));
        let held: HashSet<_> = givens.iter().copied().flat_map(lines).collect();
        let (mut board, mut attacked) = (Board::empty(ground), Vec::new());
        for (queen, row) in ground.rows.iter().enumerate() {
            board.put(queen, cols[row.0 as usize]);
            let by_givens =
                lines(board.square(queen)).iter().filter(|line| held.contains(line)).count();
            if by_givens > 0 {
                board.attacks += by_givens as u64;
                attacked.push((queen, by_givens as u64));
            }
            self.spend(1)?;
        }
        self.start(&board)?;
        for (queen, by_givens) in attacked {
            board.attacks -= by_givens;
            let to = ground.random_open_col(queen, &mut self.random);
            self.make(&mut board, Move { queen, to, partner: None })?;
        }
        Continue(Some(board))
    }
}
