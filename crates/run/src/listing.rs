//! Turns what an engine finds into the boards that the caller asked for: verified, and counted.

use std::collections::HashSet;
use std::ops::ControlFlow;

use nq_sat_board::{Solution, Square, Stopped};

use crate::task::Task;
use crate::{Count, Monitor, Result, Settings};

pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Solution) -> ControlFlow<()>;

pub(crate) struct Listing<'a> {
    task: &'a Task<'a>,
    fundamental: bool,
    /// `None` only counts.
    visit: Option<Visit<'a>>,
    monitor: &'a Monitor,
    count: u128,
    cut_short: Result<()>,
    /// The boards that were shown before the engine began, each sorted.
    shown: HashSet<Vec<Square>>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(
        task: &'a Task,
        fundamental: bool,
        settings: &'a Settings,
        visit: Option<Visit<'a>>,
    ) -> Self {
        Self {
            task,
            fundamental,
            visit,
            monitor: &settings.monitor,
            count: 0,
            cut_short: Ok(()),
            shown: HashSet::new(),
        }
    }

    /// Shows every board of a class, or only the least. It breaks once the engine should end.
    pub(crate) fn add(&mut self, class: &[Vec<Square>]) -> ControlFlow<()> {
        let wanted = if self.fundamental { 1 } else { class.len() };
        self.cut_short = self.add_all(&class[..wanted.min(class.len())]);
        if self.cut_short.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// For an engine that finds every solution, and whose order is kept.
    pub(crate) fn add_one(&mut self, queens: Vec<Square>) -> ControlFlow<()> {
        let board = self.task.with_givens(queens);
        if self.fundamental {
            let mut sorted = board.clone();
            sorted.sort_unstable();
            if self.task.group.class_of(&sorted)[0] != sorted {
                return ControlFlow::Continue(());
            }
        }
        self.add(&[board])
    }

    /// For a board that is known before the engine begins, and that the engine will find again.
    pub(crate) fn add_early(&mut self, queens: Vec<Square>) -> ControlFlow<()> {
        let mut board = self.task.with_givens(queens.clone());
        board.sort_unstable();
        let before = self.count;
        let flow = self.add_one(queens);
        if self.count > before {
            self.shown.insert(board);
        }
        flow
    }

    pub(crate) fn add_all(&mut self, boards: &[Vec<Square>]) -> Result<()> {
        let shown = boards.iter().try_for_each(|board| self.show(board));
        self.monitor.set_found(self.count);
        shown
    }

    fn show(&mut self, board: &[Square]) -> Result<()> {
        if !self.shown.is_empty() {
            let mut sorted = board.to_vec();
            sorted.sort_unstable();
            if self.shown.contains(&sorted) {
                return Ok(());
            }
        }
        self.count += 1;
        if let Some(visit) = &mut self.visit {
            if visit(&self.task.verify(board)?).is_break() {
                return Err(Stopped::Interrupted.into());
            }
        } else if self.task.puzzle.is_classic() {
            // Under other rules a count would spend most of its time here.
            self.task.verify(board)?;
        }
        Ok(())
    }

    /// The count, once the engine has ended so.
    pub(crate) fn end(self, ended: Result<()>) -> Result<Count> {
        Count::of(self.count, self.cut_short.and(ended))
    }
}
