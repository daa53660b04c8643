//! A problem under any rules, with its constraints and its verifier.

use nq_sat_board::{Fault, OutOfMemory, Square, ensure_memory};

use crate::survey::Survey;
use crate::{Board, Breach, Constraint, Known, ProblemError, Rules, Setup, Shape};

/// Rules, and a setup that suits them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    rules: Rules,
    setup: Setup,
}

impl Variant {
    /// Checks that the rules have all that the setup uses. Squares are sorted, holes become blocked
    /// squares, and numbers that only repeat the rules are dropped. Givens may clash.
    ///
    /// # Errors
    /// If the setup does not suit the rules, its size is outside their limit, or a square is off the board.
    pub fn new(rules: Rules, mut setup: Setup) -> Result<Self, ProblemError> {
        check(rules, &setup)?;
        setup.blocked.extend(setup.regions.iter().flat_map(|map| map.holes()));
        let shape = setup.shape;
        for squares in [&mut setup.givens, &mut setup.blocked, &mut setup.pawns] {
            if let Some(&square) = squares.iter().find(|&&square| !shape.contains(square)) {
                return Err(ProblemError::OffBoard { square, shape });
            }
            squares.sort_unstable();
            squares.dedup();
        }
        setup.blocked.retain(|square| setup.pawns.binary_search(square).is_err());
        setup.queens.take_if(|queens| !rules.is_domination() && *queens == shape.shorter_side());
        setup.stars = rules.has_stars().then(|| setup.stars.unwrap_or(1));
        Ok(Self { rules, setup })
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

    /// This variant after a change to its setup.
    ///
    /// # Errors
    /// If [`Self::new`] refuses the changed setup.
    pub fn edited(&self, edit: impl FnOnce(&mut Setup)) -> Result<Self, ProblemError> {
        let mut setup = self.setup.clone();
        edit(&mut setup);
        Self::new(self.rules, setup)
    }

    /// The rules as constraints, which say nothing of givens, blocked squares and pawns' squares.
    /// Where the queens are the fewest, they allow any number.
    pub fn constraints(&self) -> Vec<Constraint> {
        self.rules.constraints(&self.setup)
    }

    /// Checks that [`Self::constraints`] fit in memory, with a formula that is made of them.
    ///
    /// # Errors
    /// If their estimated size is more than the process may take.
    pub fn check_memory(&self) -> Result<(), OutOfMemory> {
        ensure_memory(self.bytes(), "the constraints")
    }

    /// That estimate.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.rules.bytes_per_square() * self.shape().area() as u64
    }

    /// What is known without a search.
    pub fn known(&self) -> Option<Known> {
        self.rules.known(&self.setup)
    }

    /// Checks that some queens are a solution. That they are the fewest is a matter for a search.
    ///
    /// # Errors
    /// The first breach by the queens.
    pub fn verify(&self, mut queens: Vec<Square>) -> Result<Board<'static>, Breach> {
        queens.sort_unstable();
        queens.dedup();
        match self.breaches_of(&queens).first() {
            Some(&breach) => Err(breach),
            None => Ok(Board::verified(queens)),
        }
    }

    /// Every breach by queens that are sorted and distinct.
    pub(crate) fn breaches_of(&self, queens: &[Square]) -> Vec<Breach> {
        let Setup { shape, givens, blocked, pawns, .. } = &self.setup;
        if let Some(&outside) = queens.iter().find(|&&queen| !shape.contains(queen)) {
            return vec![Fault::OffBoard(outside).into()];
        }
        let is_queen = |square: &&Square| queens.binary_search(square).is_ok();
        let mut found = Vec::new();
        let on_blocked = blocked.iter().filter(is_queen);
        found.extend(on_blocked.map(|&queen| Breach::from(Fault::Blocked(queen))));
        found.extend(pawns.iter().filter(is_queen).copied().map(Breach::OnPawn));
        let lost = givens.iter().filter(|given| !is_queen(given));
        found.extend(lost.map(|&given| Breach::from(Fault::LostGiven(given))));
        let has = queens.len() as u32;
        let needs = self.queens().filter(|&needs| needs != has && !self.rules.has_stars());
        found.extend(needs.map(|needs| Breach::Total(has, needs)));
        found.extend(self.rules.breaches(&Survey::new(&self.setup, queens)));
        found
    }
}

fn check(rules: Rules, setup: &Setup) -> Result<(), ProblemError> {
    let (shape, most, has_stars) = (setup.shape, rules.max_side(), rules.has_stars());
    let (takes_any_board, rules) = (rules.takes_rectangles_and_pawns(), rules.name());
    Err(match &setup.regions {
        None if has_stars => ProblemError::NoMap,
        Some(_) if !has_stars => ProblemError::Regions { rules },
        Some(map) if map.shape() != shape => ProblemError::MapSize { map: map.shape(), shape },
        _ if setup.stars.is_some() && !has_stars => ProblemError::Stars { rules },
        _ if setup.stars == Some(0) => ProblemError::NoStars,
        _ if setup.queens.is_some() && has_stars => ProblemError::Queens,
        _ if !setup.pawns.is_empty() && !takes_any_board => ProblemError::Pawns { rules },
        _ if shape.side().is_none() && !takes_any_board => ProblemError::NotSquare { shape, rules },
        _ if shape.shorter_side() == 0 || shape.longer_side() > most => {
            ProblemError::Size { shape, rules, most }
        }
        _ => return Ok(()),
    })
}
