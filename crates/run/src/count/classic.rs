//! A classic count in pieces, of which a shard takes some and a journal keeps those that are done.

use nq_sat_board::{Classic, Crowd, ensure_memory};
use nq_sat_engines::search::{Counter, MAX_ROWS_OF_A_FIXED_CUT};

use super::progress::Progress;
use crate::journal::{Cut, Header, Stored};
use crate::threads::in_any_order;
use crate::{Count, CountOptions, Result, Settings, Shard};

const OLD_CUBES: &str = "this journal cuts the count into cubes, which are too large to finish; it goes on, \
                         but a new journal would be cut by colours, and the two cannot be merged";

const NO_COLOURS: &str = "this puzzle has too many open rows to be counted by colours, so every solution \
                          is visited, which is far slower";

const FEWER_THREADS: &str = "memory is short, so this count uses fewer threads than it may";

const WRONG_SUBTOTALS: &str = "its subtotals are not those of this puzzle";

pub(super) fn count(puzzle: Classic, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    let estimated = Counter::new(puzzle, options.fundamental)?;
    if estimated.is_past_colours() {
        settings.monitor.warn(NO_COLOURS);
    }
    let counter = counter(puzzle, options.fundamental, estimated, stored.as_ref(), settings)?;
    let pieces = options.shard.unwrap_or(Shard::WHOLE).pieces(counter.pieces());
    let threads =
        settings.workers().min((pieces.end - pieces.start).try_into().unwrap_or(usize::MAX));
    let fits = |threads: usize| {
        ensure_memory(threads as u64 * counter.bytes_per_thread(), "one thread of this count")
    };
    fits(1)?;
    let fitting = (1..=threads).rev().find(|&threads| fits(threads).is_ok()).unwrap_or(1);
    if fitting < threads {
        settings.monitor.warn(FEWER_THREADS);
    }
    settings.monitor.set("threads", fitting);

    let header = Header::new(&puzzle, options.fundamental, Cut::of(&counter));
    let progress = Progress::begin(&header, options.shard, stored, fitting, &settings.monitor)?;
    let is_crowded = Crowd::find(puzzle, &settings.stop).is_some();
    // Pieces are recorded as they finish, so that a slow one never holds back the journal.
    let ended = in_any_order(progress.todo(), fitting, &settings.stop, |piece, stop| {
        stop.check()?;
        let (subtotal, ended) = if is_crowded {
            (0, Ok(()))
        } else {
            counter.count_until(piece, settings.vectors, stop)
        };
        progress.take(piece, subtotal, ended)
    });
    progress.end(ended)
}

/// The cut that a journal names, whatever the estimates would choose now; without one, theirs.
pub(super) fn counter(
    puzzle: Classic,
    fundamental: bool,
    estimated: Counter,
    stored: Option<&Stored>,
    settings: &Settings,
) -> Result<Counter> {
    let Some((stored, (cut, done))) =
        stored.and_then(|it| Some((it, it.cut_of(&puzzle, fundamental)?)))
    else {
        return Ok(estimated);
    };
    let is_large = puzzle.open_rows() > MAX_ROWS_OF_A_FIXED_CUT;
    if is_large && cut.method == "cubes" && estimated.method() == "colours" {
        settings.monitor.warn(OLD_CUBES);
    }
    let mut named = Counter::with_cut(puzzle, fundamental, &cut.method, cut.pieces)?;
    if named.len() <= 1 {
        return Ok(named.pop().unwrap_or(estimated));
    }
    // Only a puzzle of few pieces has two cuts of one name and number. Its subtotals tell which it is.
    // Where they cannot, it is the one that other shards of the count get.
    if Cut::of(&estimated) == *cut {
        named.insert(0, estimated);
    }
    let agrees = |counter: &Counter| {
        let subtotal_of = |piece| counter.count(piece, settings.vectors, &settings.stop);
        done.iter().all(|(&piece, &subtotal)| subtotal_of(piece) == Ok(subtotal))
    };
    let agreeing = named.iter().position(agrees);
    settings.stop.check()?;
    Ok(named.remove(agreeing.ok_or_else(|| stored.refusal(WRONG_SUBTOTALS))?))
}
