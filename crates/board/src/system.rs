//! What is left to decide of a puzzle that is not classic. This is all that an engine sees of one.

use crate::{
    Constraint, Direction, Known, Label, OutOfMemory, Puzzle, Shape, Square, ensure_memory,
};

/// The open squares, and what the constraints still ask of them once the givens are placed.
#[derive(Clone, Debug)]
pub struct System {
    /// The size of the whole board.
    pub shape: Shape,
    /// The squares where a queen may still go, sorted.
    pub open: Vec<Square>,
    /// How many queens are still to come, or `None` for any number.
    pub queens: Option<u32>,
    /// The constraints that can still fail, over open squares alone.
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Closed,
    Queen,
}

impl Constraint {
    /// The rules of a puzzle, which say nothing of givens, blocked squares and pawns' squares. Where the queens
    /// are the fewest, they allow any number. They take the memory of [`System::bytes`].
    pub fn of(puzzle: &Puzzle) -> Vec<Self> {
        puzzle.rules().constraints(puzzle.setup())
    }
}

impl Known {
    /// What is known of a puzzle without a search.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        puzzle.rules().known(puzzle.setup())
    }

    /// Many solutions that a theorem gives, the givens aside. They are not verified yet, and some may come twice.
    pub fn patterns(puzzle: &Puzzle) -> impl Iterator<Item = Vec<Square>> {
        puzzle.rules().patterns(puzzle.setup())
    }
}

impl System {
    /// The estimated size of a puzzle's constraints, with a formula that is made of them.
    pub fn bytes(puzzle: &Puzzle) -> u64 {
        puzzle.rules().bytes_per_square() * puzzle.shape().area() as u64
    }

    /// Checks that the constraints of a puzzle fit in memory.
    ///
    /// # Errors
    /// If their estimated size is more than the process may take.
    pub fn check_memory(puzzle: &Puzzle) -> Result<(), OutOfMemory> {
        ensure_memory(Self::bytes(puzzle), "the constraints")
    }

    /// The system of a puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::under(puzzle, Constraint::of(puzzle))
    }

    /// The system of a puzzle's board under these constraints.
    pub fn under(puzzle: &Puzzle, mut constraints: Vec<Constraint>) -> Self {
        let (shape, setup) = (puzzle.shape(), puzzle.setup());
        let mut states = vec![State::Open; shape.area()];
        for &square in setup.blocked.iter().chain(&setup.pawns) {
            states[shape.index(square)] = State::Closed;
        }
        for &given in &setup.givens {
            if std::mem::replace(&mut states[shape.index(given)], State::Queen) == State::Closed {
                return Self::impossible(shape, Label::Total);
            }
        }
        for Constraint { label, squares, least, most } in &mut constraints {
            let placed =
                squares.iter().filter(|&&square| states[shape.index(square)] == State::Queen);
            let placed = placed.count() as u32;
            if most.is_some_and(|most| most < placed) {
                return Self::impossible(shape, *label);
            }
            (*least, *most) = (least.saturating_sub(placed), most.map(|most| most - placed));
            if *most == Some(0) {
                for &square in squares.iter() {
                    let state = &mut states[shape.index(square)];
                    if *state == State::Open {
                        *state = State::Closed;
                    }
                }
            }
        }
        let is_open = |square: &Square| states[shape.index(*square)] == State::Open;
        constraints.retain_mut(|Constraint { squares, least, most, .. }| {
            squares.retain(is_open);
            *least > 0 || most.is_some_and(|most| squares.len() > most as usize)
        });
        let givens = setup.givens.len() as u32;
        if puzzle.queens().is_some_and(|queens| queens < givens) {
            return Self::impossible(shape, Label::Total);
        }
        let queens = puzzle.queens().map(|queens| queens - givens);
        Self { shape, open: shape.squares().filter(is_open).collect(), queens, constraints }
    }

    /// A constraint that needs a queen and has no square is the "no" that every engine understands.
    fn impossible(shape: Shape, label: Label) -> Self {
        let constraints = vec![Constraint::exactly(1, label, Vec::new())];
        Self { shape, open: Vec::new(), queens: Some(1), constraints }
    }

    /// The lines of a direction that hold one queen at most. Open squares on none hold one each.
    pub fn lines(&self, direction: Direction) -> impl Iterator<Item = &Constraint> + Clone {
        let all = self.constraints.iter();
        all.filter(move |line| line.label.direction() == Some(direction) && line.most == Some(1))
    }

    /// Whether counting alone shows that there is no solution.
    pub fn is_overfull(&self) -> bool {
        let room = |direction| {
            let shared = self.lines(direction).map(|line| line.squares.len().saturating_sub(1));
            self.open.len() - shared.sum::<usize>()
        };
        let queens = self.queens.unwrap_or(0) as usize;
        self.constraints.iter().any(|each| each.squares.len() < each.least as usize)
            || Direction::ALL.into_iter().any(|direction| room(direction) < queens)
    }
}
