//! Tells the steps of a local search.

use std::cmp::Ordering;

use nq_sat_board::Square;
use nq_sat_engines::local::{Board, Generation, Heuristic, Motion, Step};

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
    swaps: u64,
    /// The first half of a swap.
    half: Option<Motion>,
    generations: u64,
}

impl<'a> OnWalk<'a> {
    pub(super) fn new(names: Names<'a>, heuristic: &'static Heuristic) -> Self {
        let (queens, attacks, starts, moves, swaps, half, generations) = Default::default();
        Self { names, heuristic, queens, attacks, starts, moves, swaps, half, generations }
    }

    /// `None` for the first half of a swap, which is told with the second.
    pub(super) fn tell(
        &mut self,
        step: Step,
        generation: Option<&Generation>,
        marks: &mut Marks,
    ) -> Option<Told> {
        let (Step::Start(board) | Step::Move(board, ..) | Step::Generation(board)) = step;
        let attacks = counted(board.attacks(), "attack");
        let shown = generation.and_then(|it| it.best_child).map_or(board, |(child, _)| child);
        let told = match step {
            Step::Start(_) if self.starts == 0 => {
                self.starts = 1;
                Told::new(Kind::Start, format!("the first board has {attacks}"))
            }
            Step::Start(_) => {
                self.starts += 1;
                Told::new(Kind::Restart, format!("it is stuck, and a new board has {attacks}"))
            }
            Step::Move(_, motion) if motion.is_half => {
                self.half = Some(motion);
                return None;
            }
            Step::Move(_, motion) => self.moved(motion, board.attacks()),
            Step::Generation(_) => self.bred(shown, board, generation),
        };

        self.attacks = board.attacks();
        self.follow(shown, marks);
        Some(Told { involved: shown.attacked().collect(), ..told })
    }

    fn moved(&mut self, last: Motion, attacks: u64) -> Told {
        let names = self.names;
        let moves =
            Vec::from_iter(self.half.take().into_iter().chain([last]).map(|it| [it.from, it.to]));
        let [from, to] =
            [0, 1].map(|end| names.squares(&Vec::from_iter(moves.iter().map(|it| it[end]))));
        let (kind, mut words) = if moves.len() == 1 {
            self.moves += 1;
            (Kind::Move, format!("the queen on {from} moves to {to}: "))
        } else {
            self.swaps += 1;
            (Kind::Swap, format!("the queens on {from} swap columns, to {to}: "))
        };
        let change = attacks.abs_diff(self.attacks);
        words += &match attacks.cmp(&self.attacks) {
            Ordering::Equal => "as many attacks".into(),
            Ordering::Greater => format!("{} more", counted(change, "attack")),
            Ordering::Less => format!("{} fewer", counted(change, "attack")),
        };
        if let Some(temperature) = last.temperature {
            words += &format!(", at temperature {temperature:.3}");
            if attacks > self.attacks {
                let odds = (change as f64 / temperature).exp();
                words += &format!(", where the chance of that is 1 in {odds:.1}");
            }
        }
        Told { moves, ..Told::new(kind, words) }
    }

    fn bred(&mut self, child: &Board, best: &Board, generation: Option<&Generation>) -> Told {
        self.generations += 1;

        let (attacks, fitness) = (counted(child.attacks(), "attack"), child.fitness());
        let mut words =
            format!("the best new child of generation {} has {attacks}", self.generations);
        if let Some(Generation { children, .. }) = generation {
            let mean =
                children.iter().map(Board::fitness).sum::<u64>() as f64 / children.len() as f64;
            words +=
                &format!(": fitness {fitness} of {}, mean {mean:.1}", fitness + child.attacks());
        }
        if best.attacks() < child.attacks() {
            words +=
                &format!("; an older board with {} is kept", counted(best.attacks(), "attack"));
        }
        let family = generation.and_then(|generation| Family::of(generation, &self.names));
        Told { family, ..Told::new(Kind::Generation, words) }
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
        let steps = match (self.generations, self.swaps, self.moves) {
            (0, 0, moves) => counted(moves, "move"),
            (0, swaps, 0) => counted(swaps, "swap"),
            (0, swaps, moves) => format!("{}, {}", counted(swaps, "swap"), counted(moves, "move")),
            (generations, ..) => counted(generations, "generation"),
        };
        format!("{steps} and {}", counted(self.starts.saturating_sub(1), "restart"))
    }
}
