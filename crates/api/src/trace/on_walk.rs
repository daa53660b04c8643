//! Tells the steps of a local search.

use nq_sat_board::{Naming, Square};
use nq_sat_engines::local::{Board, Generation, Heuristic, Step};

use super::family::Family;
use super::marks::{Mark, Marks};
use super::names::Names;
use super::told::{Kind, Told};
use crate::draw::style::counted;

pub(super) struct OnWalk<'a> {
    names: Names<'a>,
    pub(super) heuristic: &'static Heuristic,
    /// Those that can move, row by row.
    queens: Vec<Square>,
    pub(super) attacks: u64,
    starts: u64,
    moves: u64,
    generations: u64,
}

impl<'a> OnWalk<'a> {
    pub(super) fn new(names: Names<'a>, heuristic: &'static Heuristic) -> Self {
        let (queens, attacks, starts, moves, generations) = Default::default();
        Self { names, heuristic, queens, attacks, starts, moves, generations }
    }

    pub(super) fn tell(
        &mut self,
        step: Step,
        generation: Option<&Generation>,
        marks: &mut Marks,
    ) -> Told {
        let (Step::Start(board) | Step::Move(board, ..) | Step::Generation(board)) = step;
        let (names, attacks) = (self.names, counted(board.attacks(), "attack"));
        let before = std::mem::replace(&mut self.attacks, board.attacks());
        self.follow(board, marks);
        let told = match step {
            Step::Start(_) if self.starts == 0 => {
                self.starts = 1;
                Told::new(Kind::Start, format!("the first board has {attacks}"))
            }
            Step::Start(_) => {
                self.starts += 1;
                Told::new(Kind::Restart, format!("it is stuck, and a new board has {attacks}"))
            }
            Step::Move(_, from, to) => {
                self.moves += 1;
                let effect = match before.abs_diff(self.attacks) {
                    0 => "as many attacks".into(),
                    more if self.attacks > before => format!("{} more", counted(more, "attack")),
                    fewer => format!("{} fewer", counted(fewer, "attack")),
                };
                let [old, new] = [from, to].map(|square| names.square(square));
                let words = format!("the queen on {old} moves to {new}: {effect}");
                let literal = names.queen_on(to);
                Told { literal, from: Some(from), ..Told::new(Kind::Move, words) }
            }
            Step::Generation(_) => {
                self.generations += 1;
                let mut words =
                    format!("the best of generation {} has {attacks}", self.generations);
                if let Some(Generation { children, .. }) = generation {
                    let all: u64 = children.iter().map(Board::fitness).sum();
                    let (best, mean) = (board.fitness(), all as f64 / children.len() as f64);
                    words +=
                        &format!(": fitness {best} of {}, mean {mean:.1}", best + self.attacks);
                }
                let family = generation.and_then(|generation| Family::of(generation, &names));
                Told { family, ..Told::new(Kind::Generation, words) }
            }
        };
        Told { involved: board.attacked().collect(), ..told }
    }

    fn follow(&mut self, board: &Board, marks: &mut Marks) {
        let before = std::mem::replace(&mut self.queens, board.queens().collect());
        for (row, &queen) in self.queens.iter().enumerate() {
            match before.get(row) {
                Some(&left) if left == queen => continue,
                Some(&left) => marks.set(left, Mark::Open),
                None => {}
            }
            marks.set(queen, Mark::Queen);
        }
    }

    /// Such as `12 moves and 1 restart`.
    pub(super) fn work(&self) -> String {
        let steps = match self.generations {
            0 => counted(self.moves, "move"),
            generations => counted(generations, "generation"),
        };
        format!("{steps} and {}", counted(self.starts.saturating_sub(1), "restart"))
    }
}
