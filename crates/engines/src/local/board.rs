//! One queen in each row, and the number on each line, from which a move's effect follows at once.

use nq_sat_board::{Col, Square};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::local::ground::{Ground, Random};

/// A count and an owner for five lines, and a queen's column and its place among the suspects.
pub(crate) const BYTES_PER_ROW: u64 = 50;

/// Queen `queen` goes to column `to`. Its partner stands there, and takes the column that it leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) queen: usize,
    pub(crate) to: Col,
    pub(crate) partner: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    queens: u32,
    /// The exclusive or of those queens' numbers, which is the queen where there is one.
    owner: u32,
}

/// A position of a local search.
#[derive(Clone, Debug)]
pub struct Board<'a> {
    pub(crate) ground: &'a Ground<'a>,
    cols: Vec<Col>,
    /// The columns, the falling diagonals and the rising ones.
    lines: Vec<Line>,
    pub(crate) attacks: u64,
    /// Every queen that is attacked, and some that no longer are.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
}

impl<'a> Board<'a> {
    /// A board on which each queen must still be [`Self::put`].
    pub(crate) fn empty(ground: &'a Ground) -> Self {
        let (queens, lines) = (ground.rows.len(), 5 * ground.puzzle.n() as usize);
        Self {
            ground,
            cols: vec![Col(0); queens],
            lines: vec![Line::default(); lines],
            attacks: 0,
            suspects: Vec::new(),
            is_suspect: vec![false; queens],
        }
    }

    /// Each queen in a random column.
    pub(crate) fn scattered(ground: &'a Ground, random: &mut Random) -> Self {
        let mut board = Self::empty(ground);
        (0..board.size()).for_each(|queen| board.put(queen, ground.random_open_col(queen, random)));
        board
    }

    /// Each queen in a column of its own, as far as the open squares make that easy.
    pub(crate) fn permuted(ground: &'a Ground, random: &mut Random) -> Self {
        let (mut board, mut free) = (Self::empty(ground), ground.cols.clone());
        free.shuffle(random);
        for queen in 0..board.size() {
            let place = free.iter().rposition(|&col| ground.is_open(queen, col));
            let col = place.map(|place| free.swap_remove(place));
            board.put(queen, col.unwrap_or_else(|| ground.random_open_col(queen, random)));
        }
        board
    }

    /// The pairs of queens that share a line.
    pub fn attacks(&self) -> u64 {
        self.attacks
    }

    /// The pairs of queens that share no line, the givens among them.
    pub fn fitness(&self) -> u64 {
        let n = u64::from(self.ground.puzzle.n());
        n * (n - 1) / 2 - self.attacks
    }

    /// The queens beside the givens, row by row.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        (0..self.size()).map(|queen| self.square(queen))
    }

    /// The queens beside the givens that are attacked.
    pub fn attacked(&self) -> impl Iterator<Item = Square> {
        let is_attacked = |&queen: &usize| {
            self.attackers(queen) > 0 || !self.ground.is_open(queen, self.cols[queen])
        };
        (0..self.size()).filter(is_attacked).map(|queen| self.square(queen))
    }

    /// The number of queens that can move.
    pub(crate) fn size(&self) -> usize {
        self.cols.len()
    }

    pub(crate) fn col(&self, queen: usize) -> Col {
        self.cols[queen]
    }

    #[inline]
    pub(crate) fn square(&self, queen: usize) -> Square {
        self.ground.square(queen, self.cols[queen])
    }

    /// The places of a square's three lines.
    #[inline]
    fn places(&self, queen: usize, col: Col) -> [usize; 3] {
        let (n, row) = (self.ground.puzzle.n() as usize, self.ground.rows[queen].0 as usize);
        let col = col.0 as usize;
        [col, 2 * n - 1 - row + col, 3 * n + row + col]
    }

    /// The queens on the three lines of a square.
    #[inline]
    pub(crate) fn load(&self, queen: usize, col: Col) -> i64 {
        self.places(queen, col).iter().map(|&line| i64::from(self.lines[line].queens)).sum()
    }

    #[inline]
    pub(crate) fn attackers(&self, queen: usize) -> i64 {
        self.load(queen, self.cols[queen]) - 3
    }

    pub(crate) fn put(&mut self, queen: usize, col: Col) {
        self.cols[queen] = col;
        for line in self.places(queen, col) {
            if self.lines[line].queens == 1 {
                self.suspect(self.lines[line].owner);
            }
            if self.lines[line].queens > 0 {
                self.suspect(queen as u32);
            }
            self.attacks += u64::from(self.lines[line].queens);
            self.lines[line].queens += 1;
            self.lines[line].owner ^= queen as u32;
        }
    }

    /// Puts a queen on a square that nothing attacks. It reads no line, so on a huge board it
    /// never waits for memory.
    #[inline]
    pub(crate) fn put_in_peace(&mut self, queen: usize, col: Col) {
        self.cols[queen] = col;
        for line in self.places(queen, col) {
            self.lines[line] = Line { queens: 1, owner: queen as u32 };
        }
    }

    fn suspect(&mut self, queen: u32) {
        if !std::mem::replace(&mut self.is_suspect[queen as usize], true) {
            self.suspects.push(queen);
        }
    }

    pub(crate) fn shift(&mut self, queen: usize, to: Col) {
        for line in self.places(queen, self.cols[queen]) {
            self.lines[line].queens -= 1;
            self.lines[line].owner ^= queen as u32;
            self.attacks -= u64::from(self.lines[line].queens);
        }
        self.put(queen, to);
    }

    /// The one or two shifts of a move.
    pub(crate) fn shifts(
        &self,
        Move { queen, to, partner }: Move,
    ) -> impl Iterator<Item = (usize, Col)> + use<> {
        [(queen, to)].into_iter().chain(partner.map(|partner| (partner, self.cols[queen])))
    }

    pub(crate) fn make(&mut self, it: Move) {
        self.shifts(it).for_each(|(queen, to)| self.shift(queen, to));
    }

    /// The move of a queen to another open square. It is a swap if one queen has that column, and may
    /// take this one's.
    #[inline]
    pub(crate) fn exchange(&self, queen: usize, to: Col) -> Option<Move> {
        let (from, column) = (self.cols[queen], to.0 as usize);
        let holder = (self.lines[column].queens == 1).then(|| self.lines[column].owner as usize);
        let partner = holder.filter(|&holder| self.ground.is_open(holder, from));
        (to != from && self.ground.is_open(queen, to)).then_some(Move { queen, to, partner })
    }

    /// How many more attacks there would be after a move.
    #[inline]
    pub(crate) fn change(&self, Move { queen, to, partner }: Move) -> i64 {
        let own = self.load(queen, to) - self.attackers(queen);
        let Some(partner) = partner else { return own };
        let other = self.load(partner, self.cols[queen]) - self.attackers(partner);
        // Each has counted the other in its new column, and both have lost a diagonal that they share
        // before and after.
        own + other - 2 + 2 * i64::from(self.square(queen).sees(self.square(partner)))
    }

    pub(crate) fn is_empty(&self, col: Col) -> bool {
        self.lines[col.0 as usize].queens == 0
    }

    /// The columns without a queen or a given.
    pub(crate) fn empty_cols(&self) -> Vec<Col> {
        self.ground.cols.iter().copied().filter(|&col| self.is_empty(col)).collect()
    }

    pub(crate) fn shares_col(&self, queen: usize) -> bool {
        self.lines[self.cols[queen].0 as usize].queens > 1
    }

    /// A random queen of those that are attacked. There must be one.
    pub(crate) fn random_attacked(&mut self, random: &mut Random) -> usize {
        loop {
            let place = random.random_range(0..self.suspects.len() as u32) as usize;
            let queen = self.suspects[place] as usize;
            if self.attackers(queen) > 0 {
                return queen;
            }
            self.is_suspect[queen] = false;
            self.suspects.swap_remove(place);
        }
    }

    pub(crate) fn random_queen(&self, random: &mut Random) -> usize {
        random.random_range(0..self.size() as u32) as usize
    }

    /// The exchange of a queen with a random column, if that is a move.
    pub(crate) fn random_exchange(&self, queen: usize, random: &mut Random) -> Option<Move> {
        self.exchange(queen, self.ground.cols[self.random_queen(random)])
    }
}

#[cfg(test)]
mod tests {
    use nq_sat_board::Puzzle;

    use super::*;

    fn pairs(board: &Board) -> u64 {
        let queens: Vec<_> = board.queens().collect();
        (0..queens.len())
            .map(|i| queens[..i].iter().filter(|it| it.sees(queens[i])).count() as u64)
            .sum()
    }

    #[test]
    fn the_counts_follow_every_move() {
        let blocked = (0..9).map(|row| Square::new(row, row * 4 % 9)).collect();
        for puzzle in [Puzzle::empty(5), Puzzle::new(9, vec![Square::new(2, 3)], blocked)] {
            let (puzzle, mut random) = (puzzle.unwrap(), Random::new(1));
            let ground = Ground::new(puzzle.classic().unwrap());
            for start in [Board::scattered, Board::permuted].repeat(20) {
                let mut board = start(&ground, &mut random);
                for _ in 0..200 {
                    let Some(it) =
                        board.random_exchange(board.random_queen(&mut random), &mut random)
                    else {
                        continue;
                    };
                    let expected = board.attacks as i64 + board.change(it);
                    board.make(it);
                    assert_eq!([board.attacks, expected as u64], [pairs(&board); 2]);
                    assert!(board.queens().all(|queen| ground.start.is_open(queen)));
                    let is_attacked = |queen| {
                        board.queens().filter(|it| it.sees(board.square(queen))).count() > 1
                    };
                    assert!(
                        (0..board.size())
                            .all(|queen| board.is_suspect[queen] || !is_attacked(queen))
                    );
                    if board.attacks > 0 {
                        let queen = board.random_attacked(&mut random);
                        assert!(board.attacked().any(|it| it == board.square(queen)));
                    }
                }
            }
        }
    }
}
