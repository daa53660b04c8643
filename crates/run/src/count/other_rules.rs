//! A count in pieces under other rules.

use std::ops::ControlFlow;

use nq_sat_board::{Known, Puzzle, Stop, System};
use nq_sat_engines::search::{Explorer, spread};

use super::progress::Progress;
use super::shifts::Shifted;
use super::table::Sum;
use super::total::checked;
use crate::job::Job;
use crate::journal::{Cut, Header, Stored};
use crate::task::Task;
use crate::threads::in_any_order;
use crate::{Count, CountOptions, Result, Settings};

pub(crate) fn count(task: &Task, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let puzzle = task.puzzle;
    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    let (counted, threads) = (options.counted(), settings.workers());
    let shifted = Shifted::of(puzzle, counted, true)?;
    let moved = shifted.puzzle.as_ref().map(|puzzle| Task::new(puzzle, Job::Count(options)));
    let explorer = explorer(puzzle, moved.as_ref().unwrap_or(task), &settings.stop)?;
    let pieces = explorer.as_ref().map(|it| it.numbered_pieces(counted, &settings.stop));
    let pieces = pieces.transpose()?.unwrap_or_default();
    // Even a count that needs no search has a piece, so that its journal can say that it is finished.
    let cut = Cut { method: "branches".into(), pieces: pieces.len().max(1) as u64 };
    let place_of = spread(cut.pieces);
    let header = Header::new(puzzle, options.fundamental, cut);

    settings.monitor.set("threads", threads);
    let progress = Progress::begin(&header, options.shard, stored, threads, &settings.monitor)?;
    let ended = in_any_order(progress.todo(), threads, &settings.stop, |piece, stop| {
        stop.check()?;
        let (mut sum, mut stopped) = (Sum::default(), Ok(()));
        if let Some((explorer, placed)) =
            explorer.as_ref().zip(pieces.get(place_of(piece) as usize))
        {
            stopped = explorer.count(placed, counted, settings.vectors, stop, &mut |event| {
                event.on_found(|part| {
                    sum.add(part);
                    let fits = checked(shifted.subtotal(&sum.tally, counted)).is_ok();
                    if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
        }
        progress.take(piece, checked(shifted.subtotal(&sum.tally, counted))?, stopped)
    });
    progress.end(ended)
}

/// `None` where no search is needed to see that there is no solution.
fn explorer(puzzle: &Puzzle, task: &Task, stop: &Stop) -> Result<Option<Explorer>> {
    if let Some(Known::Impossible(_)) = Known::of(puzzle) {
        return Ok(None);
    }
    System::check_memory(puzzle)?;
    task.prepare(stop)?;
    if task.system().is_overfull() {
        return Ok(None);
    }
    Ok(Some(Explorer::new(task.system(), task.group.clone())?))
}
