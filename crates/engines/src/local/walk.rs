//! A search under way: its budget, its random numbers, and who watches it.

use std::ops::ControlFlow::{self, Break, Continue};

use nq_sat_board::{Col, Square, Stop, Stopped};

use super::breed::Generation;
use crate::local::board::{Board, Move};
use crate::local::ground::Random;

/// The stop is checked after about so many squares have been looked at.
const WORK_PER_CHECK: usize = 1 << 14;

/// An attempt ends after so many turns in a row without a step, so that a budget of steps is one of time.
const MOST_IDLE_TURNS: u32 = 1_000;

/// What a search does. The board is that after the step.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// It starts, or starts again.
    Start(&'a Board<'a>),
    /// A queen moves. A swap is two of these.
    Move(&'a Board<'a>, Motion),
    /// This is the best of a new generation.
    Generation(&'a Board<'a>),
}

/// The move of one queen.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The square that it leaves.
    pub from: Square,
    /// Its new square.
    pub to: Square,
    /// Whether it is the first half of a swap, so that another queen is about to take its old column.
    pub is_half: bool,
    /// That of annealing.
    pub temperature: Option<f64>,
}

/// How a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// These queens complete the givens.
    Solved(Vec<Square>),
    /// The givens attack each other, or one stands on a blocked square.
    Clash,
    /// It has not found a solution, for this reason.
    Stopped(Stopped),
}

/// `Continue` from a whole attempt asks for a restart.
pub(crate) type Flow<T = ()> = ControlFlow<Ending, T>;

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Step, Option<&Generation>) -> ControlFlow<()>;

pub(crate) struct Walk<'a> {
    pub(crate) random: Random,
    pub(crate) steps: u64,
    pub(crate) most_steps: u64,
    pub(crate) unchecked: usize,
    pub(crate) idle_turns: u32,
    pub(crate) temperature: Option<f64>,
    /// The caller's first board, until an attempt takes it.
    pub(crate) given: Option<&'a [Col]>,
    pub(crate) stop: &'a Stop,
    pub(crate) watch: Watch<'a>,
}

impl Walk<'_> {
    /// Notes that so many squares have been looked at.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Flow {
        self.unchecked += work;
        if self.unchecked >= WORK_PER_CHECK {
            self.unchecked = 0;
            self.stop.check().map_or_else(|why| Break(Ending::Stopped(why)), Continue)?;
        }
        Continue(())
    }

    /// Begins a turn, unless the attempt has frozen.
    pub(crate) fn takes_turn(&mut self) -> bool {
        self.idle_turns += 1;
        self.idle_turns <= MOST_IDLE_TURNS
    }

    /// Takes one step from the budget.
    pub(crate) fn count_step(&mut self) -> Flow {
        if self.steps == self.most_steps {
            return Break(Ending::Stopped(Stopped::Steps));
        }
        self.steps += 1;
        self.idle_turns = 0;
        self.spend(1)
    }

    fn show(&mut self, step: Step, generation: Option<&Generation>) -> Flow {
        let (Step::Start(board) | Step::Move(board, ..) | Step::Generation(board)) = step;
        (self.watch)(step, generation).map_break(|()| Ending::Stopped(Stopped::Interrupted))?;
        match board.attacks() {
            0 => Break(Ending::Solved(board.queens().collect())),
            _ => Continue(()),
        }
    }

    /// This and the next two go on only if the board has an attack.
    pub(crate) fn start(&mut self, board: &Board) -> Flow {
        self.temperature = None;
        self.show(Step::Start(board), None)?;
        self.spend(board.size())
    }

    pub(crate) fn make(&mut self, board: &mut Board, it: Move) -> Flow {
        for (queen, to) in board.shifts(it) {
            self.count_step()?;
            let from = board.square(queen);
            board.shift(queen, to);
            let is_half = it.partner.is_some_and(|partner| partner != queen);
            let motion =
                Motion { from, to: board.square(queen), is_half, temperature: self.temperature };
            self.show(Step::Move(board, motion), None)?;
        }
        Continue(())
    }

    pub(crate) fn generation(&mut self, best: &Board, generation: &Generation) -> Flow {
        self.count_step()?;
        self.show(Step::Generation(best), Some(generation))
    }
}

/// Ends an attempt that has gone so many turns without a better board than any before.
pub(crate) struct Patience {
    turns: u64,
    left: u64,
    pub(crate) best: u64,
}

impl Patience {
    pub(crate) fn new(turns: u64) -> Self {
        Self { turns, left: turns, best: u64::MAX }
    }

    pub(crate) fn lasts(&mut self, board: &Board) -> bool {
        self.left = if board.attacks() < self.best { self.turns } else { self.left - 1 };
        self.best = self.best.min(board.attacks());
        self.left > 0
    }
}

/// The least of some items, and of several such a random one.
pub(crate) struct Least<T> {
    pub(crate) cost: i64,
    ties: Vec<T>,
}

impl<T: Copy> Least<T> {
    pub(crate) fn new() -> Self {
        Self { cost: i64::MAX, ties: Vec::new() }
    }

    #[inline]
    pub(crate) fn offer(&mut self, item: T, cost: i64) {
        if cost < self.cost {
            self.cost = cost;
            self.ties.clear();
        }
        if cost == self.cost {
            self.ties.push(item);
        }
    }

    pub(crate) fn choose(&self, random: &mut Random) -> Option<T> {
        rand::seq::IndexedRandom::choose(&self.ties[..], random).copied()
    }
}
