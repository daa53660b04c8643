//! A count in pieces under other rules.

use std::ops::ControlFlow;

use nq_sat_board::{Known, Puzzle, System};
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

const BRANCHES: &str = "branches";
const LINES: &str = "lines";

/// Up to here every release has the same pieces, whichever search is the faster.
const MAX_SIDE_OF_A_FIXED_CUT: u32 = 18;

const OLD_BRANCHES: &str = "this journal cuts the count into branches, and goes on so; a new journal would be \
                            cut by lines, which is far faster, and the two cannot be merged";

pub(crate) fn count(task: &Task, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let puzzle = task.puzzle;
    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    let (counted, threads) = (options.counted(), settings.workers());
    let shifted = Shifted::of(puzzle, counted, true)?;
    let moved = shifted.puzzle.as_ref().map(|puzzle| Task::new(puzzle, Job::Count(options)));
    let named = stored.as_ref().and_then(|it| it.cut_of(puzzle, options.fundamental));
    let named = named.map(|(cut, _)| cut.method.as_str());
    let explorer = explorer(puzzle, moved.as_ref().unwrap_or(task), named, settings)?;
    let method =
        if explorer.as_ref().is_some_and(Explorer::is_by_lines) { LINES } else { BRANCHES };
    let pieces = explorer.as_ref().map(|it| it.numbered_pieces(counted, &settings.stop));
    let pieces = pieces.transpose()?.unwrap_or_default();
    // Even a count that needs no search has a piece, so that its journal can say that it is finished.
    let cut = Cut { method: method.into(), pieces: pieces.len().max(1) as u64 };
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

/// The search whose cut a journal names, or else the best. `None` where no search is needed to see that there is
/// no solution.
fn explorer(
    puzzle: &Puzzle,
    task: &Task,
    named: Option<&str>,
    settings: &Settings,
) -> Result<Option<Explorer>> {
    if let Some(Known::Impossible(_)) = Known::of(puzzle) {
        return Ok(None);
    }
    System::check_memory(puzzle)?;
    task.prepare(&settings.stop)?;
    if task.system().is_overfull() {
        return Ok(None);
    }
    let tree = Explorer::new(task.system(), task.group.clone())?;
    if named == Some(LINES) {
        return Ok(Some(tree.by_lines(task.puzzle, task.system())));
    } else if puzzle.shape().longer_side() <= MAX_SIDE_OF_A_FIXED_CUT {
        return Ok(Some(tree));
    }
    let best = tree.by_lines_if_faster(task.puzzle, task.system(), &settings.stop)?;
    if named == Some(BRANCHES) && best.is_by_lines() {
        settings.monitor.warn(OLD_BRANCHES);
        return Ok(Some(Explorer::new(task.system(), task.group.clone())?));
    }
    Ok(Some(best))
}
