//! The question that is asked, and the check that every answer must pass.

use std::ops::Deref;

use crate::solution::Queens;
use crate::{Fault, PuzzleError, Regions, Rules, Setup, Shape, Solution, Square, classic};

/// The largest classic board.
pub const MAX_N: u32 = 100_000_000;

/// The largest board with blocked diagonals. They are kept as squares, whose memory grows with n².
pub const MAX_N_WITH_DIAGONALS: u32 = 1_000;

/// Rules, a board, and what stands on it.
///
/// Givens may clash: see [`Self::conflicts`]. A puzzle is *classic* if it asks for n queens on an n×n board without pawns, of which no two attack
/// each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    setup: Setup,
}

/// A puzzle that is known to be classic, as the fast engines and the streaming encoder need it.
#[derive(Clone, Copy, Debug)]
pub struct Classic<'a>(&'a Puzzle);

impl Puzzle {
    /// The classic puzzle with nothing given and nothing blocked.
    ///
    /// # Errors
    /// If `n` is 0 or above 100,000,000.
    pub fn empty(n: u32) -> Result<Self, PuzzleError> {
        Self::new(n, Vec::new(), Vec::new())
    }

    /// A classic puzzle.
    ///
    /// # Errors
    /// If `n` is 0 or above 100,000,000, or a square is off the board.
    pub fn new(n: u32, givens: Vec<Square>, blocked: Vec<Square>) -> Result<Self, PuzzleError> {
        Self::under(Rules::QUEENS, Setup { givens, blocked, ..Setup::empty(n) })
    }

    /// A puzzle under any rules. Squares are sorted, holes become blocked squares, and numbers that only
    /// repeat the rules are dropped.
    ///
    /// # Errors
    /// If the setup does not suit the rules, its size is outside their limit, or a square is off the board.
    pub fn under(rules: Rules, mut setup: Setup) -> Result<Self, PuzzleError> {
        let shape = setup.shape;
        check(rules, &setup)?;
        setup.queens.take_if(|queens| !rules.is_domination() && *queens == shape.shorter_side());
        setup.stars = rules.has_stars().then(|| setup.stars.unwrap_or(1));
        let mut puzzle = Self { rules, setup };
        if !puzzle.is_classic() {
            rules.check_size(shape)?;
        } else if !(1..=MAX_N).contains(&shape.height) {
            return Err(PuzzleError::ClassicSize);
        }
        let Setup { givens, blocked, pawns, regions, .. } = &mut puzzle.setup;
        if let Some(map) = regions {
            blocked.extend(map.holes());
        }
        for squares in [givens, blocked, pawns] {
            if let Some(&square) = squares.iter().find(|&&square| !shape.contains(square)) {
                return Err(PuzzleError::OffBoard { square, shape });
            }
            squares.sort_unstable();
            squares.dedup();
        }
        let Setup { blocked, pawns, .. } = &mut puzzle.setup;
        blocked.retain(|square| pawns.binary_search(square).is_err());
        Ok(puzzle)
    }

    /// This puzzle with more givens and more blocked squares.
    ///
    /// # Errors
    /// If a square is off the board.
    pub fn with(mut self, givens: &[Square], blocked: &[Square]) -> Result<Self, PuzzleError> {
        self.setup.givens.extend(givens);
        self.setup.blocked.extend(blocked);
        Self::under(self.rules, self.setup)
    }

    /// A copy of this puzzle after any change to its setup.
    ///
    /// # Errors
    /// If [`Self::under`] refuses the changed setup.
    pub fn edited(&self, edit: impl FnOnce(&mut Setup)) -> Result<Self, PuzzleError> {
        let mut setup = self.setup.clone();
        edit(&mut setup);
        Self::under(self.rules, setup)
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board and what stands on it.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.setup.shape
    }

    /// How many queens a solution has, or `None` for the fewest that can dominate the board.
    pub fn queens(&self) -> Option<u32> {
        if self.rules.has_stars() {
            self.setup.stars.map(|stars| stars.saturating_mul(self.shape().height))
        } else if self.rules.is_domination() {
            self.setup.queens
        } else {
            Some(self.setup.queens_or_shorter_side())
        }
    }

    /// The given queens, sorted.
    pub fn givens(&self) -> &[Square] {
        &self.setup.givens
    }

    /// The blocked squares, sorted, with the holes of a map.
    pub fn blocked(&self) -> &[Square] {
        &self.setup.blocked
    }

    /// The pawns, sorted.
    pub fn pawns(&self) -> &[Square] {
        &self.setup.pawns
    }

    /// The map of a region puzzle.
    pub fn regions(&self) -> Option<&Regions> {
        self.setup.regions.as_ref()
    }

    /// Whether a queen is given on the square.
    pub fn is_given(&self, square: Square) -> bool {
        self.givens().binary_search(&square).is_ok()
    }

    /// Whether the square is blocked.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked().binary_search(&square).is_ok()
    }

    /// Whether the rules leave every solution one queen in each row.
    pub fn has_one_queen_a_row(&self) -> bool {
        let keeps_rows_apart = self.rules.keeps_rows_apart() && self.pawns().is_empty();
        keeps_rows_apart && self.queens() == Some(self.shape().height)
    }

    /// Whether the puzzle is classic.
    #[inline]
    pub fn is_classic(&self) -> bool {
        let Setup { shape, queens, pawns, .. } = &self.setup;
        self.rules == Rules::QUEENS
            && shape.side().is_some()
            && queens.is_none()
            && pawns.is_empty()
    }

    /// The view of it that the fast engines take, if it is classic.
    pub fn classic(&self) -> Option<Classic<'_>> {
        self.is_classic().then_some(Classic(self))
    }

    /// Checks that some queens are a solution. That they are the fewest is a matter for a search.
    ///
    /// # Errors
    /// The first of their [`Self::faults`].
    pub fn verify(&self, queens: &[Square]) -> Result<Solution, Fault> {
        if self.is_classic() {
            let first = || self.faults(queens).next().expect("rejected queens break some rule");
            let columns = classic::columns(&self.setup, queens).ok_or_else(first)?;
            return Ok(Solution(Queens::Columns(columns)));
        }
        let queens = sorted(queens);
        match self.faults_of_sorted(&queens).first() {
            Some(&fault) => Err(fault),
            None => Ok(Solution(Queens::Sorted(queens))),
        }
    }

    /// Every rule that some queens break.
    pub fn faults(&self, queens: &[Square]) -> Box<dyn Iterator<Item = Fault>> {
        if self.is_classic() {
            return Box::new(classic::faults(&self.setup, queens));
        }
        Box::new(self.faults_of_sorted(&sorted(queens)).into_iter())
    }

    /// What the givens break whatever is added. One is enough to leave no solution.
    pub fn conflicts(&self) -> Box<dyn Iterator<Item = Fault> + '_> {
        if self.is_classic() {
            return Box::new(classic::clashes(&self.setup, self.givens()));
        }
        Box::new(self.faults_of_sorted(self.givens()).into_iter().filter(|it| it.is_final()))
    }

    fn faults_of_sorted(&self, queens: &[Square]) -> Vec<Fault> {
        let Setup { shape, givens, blocked, pawns, .. } = &self.setup;
        if let Some(&outside) = queens.iter().find(|&&queen| !shape.contains(queen)) {
            return vec![Fault::OffBoard(outside)];
        }
        let is_queen = |square: &&Square| queens.binary_search(square).is_ok();
        let mut found = Vec::new();
        found.extend(blocked.iter().filter(is_queen).copied().map(Fault::Blocked));
        found.extend(pawns.iter().filter(is_queen).copied().map(Fault::OnPawn));
        found.extend(givens.iter().filter(|it| !is_queen(it)).copied().map(Fault::LostGiven));
        let has = queens.len() as u32;
        let needs = self.queens().filter(|&needs| needs != has && !self.rules.has_stars());
        found.extend(needs.map(|needs| Fault::Total(has, needs)));
        found.extend(self.rules.faults(&self.setup, queens));
        found
    }
}

impl Classic<'_> {
    /// The number of rows, of columns, and of queens in a solution.
    #[inline]
    pub fn n(self) -> u32 {
        self.0.setup.shape.height
    }

    /// How many rows have no given queen.
    pub fn open_rows(self) -> u32 {
        self.n() - self.givens().chunk_by(|a, b| a.row == b.row).count() as u32
    }

    /// Whether nothing is given and nothing blocked.
    pub fn is_empty(self) -> bool {
        self.setup.is_bare()
    }
}

impl Deref for Classic<'_> {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        self.0
    }
}

fn sorted(queens: &[Square]) -> Vec<Square> {
    let mut sorted = queens.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

/// Whether the rules have all that the setup uses.
fn check(rules: Rules, setup: &Setup) -> Result<(), PuzzleError> {
    let (shape, has_stars) = (setup.shape, rules.has_stars());
    let (takes_any_board, rules) = (rules.takes_rectangles_and_pawns(), rules.name());
    Err(match &setup.regions {
        None if has_stars => PuzzleError::NoMap,
        Some(_) if !has_stars => PuzzleError::Regions { rules },
        Some(map) if map.shape() != shape => PuzzleError::MapSize { map: map.shape(), shape },
        _ if setup.stars.is_some() && !has_stars => PuzzleError::Stars { rules },
        _ if setup.stars == Some(0) => PuzzleError::NoStars,
        _ if setup.queens.is_some() && has_stars => PuzzleError::Queens,
        _ if !setup.pawns.is_empty() && !takes_any_board => PuzzleError::Pawns { rules },
        _ if shape.side().is_none() && !takes_any_board => PuzzleError::NotSquare { shape, rules },
        _ => return Ok(()),
    })
}
