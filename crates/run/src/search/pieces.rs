//! A count in pieces, of which a shard takes some and a journal keeps those that are done.

use std::sync::{Mutex, PoisonError};

use nq_sat_board::{Crowd, Puzzle, ensure_memory};
use nq_sat_search::{Counter, MAX_ROWS_OF_A_FIXED_CUT};

use crate::journal::{Cut, Journal, Stored};
use crate::outcome::sum;
use crate::threads::{in_any_order, lost_worker};
use crate::{Count, CountOptions, Pieces, Result, Settings, Shard};

const OLD_CUBES: &str = "this journal cuts the count into cubes, which are too large to finish; it goes on, \
                         but a new journal would be cut by colours, and the two cannot be merged";

const WRONG_SHARES: &str = "its shares are not those of this puzzle";

pub(crate) fn count(puzzle: &Puzzle, options: &CountOptions, settings: &Settings) -> Result<Count> {
    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    let counter = counter(puzzle, options.fundamental, stored.as_ref(), settings)?;
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let pieces = shard.pieces(counter.pieces());
    let threads =
        settings.workers().min((pieces.end - pieces.start).try_into().unwrap_or(usize::MAX));
    let fits = |threads: usize| {
        ensure_memory(threads as u64 * counter.bytes_per_thread(), "one thread of this count")
    };
    fits(1)?;
    let threads = (1..=threads).rev().find(|&threads| fits(threads).is_ok()).unwrap_or(1);
    settings.monitor.set("threads", threads);

    let resume = |stored: Stored| stored.resume(puzzle, options.fundamental, &counter, shard);
    let (journal, mut done) = stored.map(resume).transpose()?.unzip();
    let done = done.get_or_insert_default();
    done.retain(|piece, _| pieces.contains(piece));
    let (own, resumed) = (pieces.end - pieces.start, done.len() as u64);
    let left = own - resumed;
    settings.monitor.set_pieces(Pieces { all: counter.pieces(), own, resumed, threads });
    settings.monitor.set("method", counter.method());
    settings.monitor.set("pieces", own);
    settings.monitor.set("pieces resumed", resumed);
    if options.shard.is_some() {
        settings.monitor.set("pieces of all shards", counter.pieces());
    }

    let total = sum(done.values().copied())?;
    settings.monitor.set_found(total);
    let todo = pieces.filter(|piece| !done.contains_key(piece));
    let is_crowded = Crowd::find(puzzle, &settings.stop).is_some();
    // Pieces are recorded as they finish, so that a slow one never holds back the journal.
    let record = Mutex::new((journal, total));
    let ended = in_any_order(todo, threads, &settings.stop, |piece, stop| {
        stop.check()?;
        let share = if is_crowded { 0 } else { counter.count(piece, settings.vectors, stop)? };
        let (journal, total) = &mut *record.lock().map_err(|_| lost_worker())?;
        if let Some(journal) = journal {
            journal.record(piece, share)?;
        }
        *total = sum([*total, share])?;
        settings.monitor.set_found(*total);
        settings.monitor.advance(1.0 / left as f64);
        Ok(())
    });
    let (journal, total) = record.into_inner().unwrap_or_else(PoisonError::into_inner);
    journal.map(Journal::close).transpose()?;
    Count::of(total, ended)
}

/// The cut that a journal names, whatever the estimates would choose now; without one, theirs.
fn counter(
    puzzle: &Puzzle,
    fundamental: bool,
    stored: Option<&Stored>,
    settings: &Settings,
) -> Result<Counter> {
    let estimated = Counter::new(puzzle, fundamental)?;
    let Some((stored, (cut, done))) =
        stored.and_then(|it| Some((it, it.cut_of(puzzle, fundamental)?)))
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
    // Only a puzzle of few pieces has two cuts of one name and number. Its shares tell which it is.
    // Where they cannot, it is the one that other shards of the count get.
    if Cut::of(&estimated) == *cut {
        named.insert(0, estimated);
    }
    let agrees = |counter: &Counter| {
        let share_of = |piece| counter.count(piece, settings.vectors, &settings.stop);
        done.iter().all(|(&piece, &share)| share_of(piece) == Ok(share))
    };
    let agreeing = named.iter().position(agrees);
    settings.stop.check()?;
    Ok(named.remove(agreeing.ok_or_else(|| stored.refusal(WRONG_SHARES))?))
}
