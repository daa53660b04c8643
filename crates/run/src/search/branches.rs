//! A count in pieces under other rules.

use std::ops::ControlFlow;

use nq_sat_board::Stop;
use nq_sat_rules::{Known, Variant};
use nq_sat_search::{Explorer, spread};

use super::progress::Progress;
use crate::journal::{Cut, Header, Stored};
use crate::outcome::checked;
use crate::shifts::Shifted;
use crate::tallies::Sum;
use crate::task::Constraints;
use crate::threads::in_any_order;
use crate::{Count, CountOptions, Result, Settings};

pub(crate) fn count(
    variant: &Variant,
    options: &CountOptions,
    settings: &Settings,
) -> Result<Count> {
    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    let (counted, threads) = (options.counted(), settings.workers());
    let shifted = Shifted::of(variant, counted, true)?;
    let searched = shifted.variant.as_ref().unwrap_or(variant);
    let explorer = explorer(variant, &Constraints::of(searched), &settings.stop)?;
    let pieces = explorer.as_ref().map(|it| it.pieces(counted, &settings.stop));
    let pieces = pieces.transpose()?.unwrap_or_default();
    // Even a count without branches has a piece, so that its journal can say that it is finished.
    let cut = Cut { method: "branches".into(), pieces: pieces.len().max(1) as u64 };
    let place_of = spread(cut.pieces);
    let header = Header::of_variant(variant, options.fundamental, cut);

    settings.monitor.set("threads", threads);
    let progress = Progress::begin(&header, options.shard, stored, threads, &settings.monitor)?;
    let ended = in_any_order(progress.todo(), threads, &settings.stop, |piece, stop| {
        stop.check()?;
        let (mut sum, mut stopped) = (Sum::default(), Ok(()));
        if let Some((explorer, branch)) =
            explorer.as_ref().zip(pieces.get(place_of(piece) as usize))
        {
            stopped = explorer.count(branch, counted, settings.vectors, stop, &mut |event| {
                event.on_found(|part| {
                    sum.add(part);
                    let fits = checked(shifted.share(&sum.tally, counted)).is_ok();
                    if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
        }
        progress.take(piece, checked(shifted.share(&sum.tally, counted))?, stopped)
    });
    progress.end(ended)
}

/// `None` where no search is needed to see that there is no solution.
fn explorer(variant: &Variant, rest: &Constraints, stop: &Stop) -> Result<Option<Explorer>> {
    if let Some(Known::Impossible(_)) = variant.known() {
        return Ok(None);
    }
    variant.check_memory()?;
    rest.prepare(stop)?;
    if rest.system().is_overfull() {
        return Ok(None);
    }
    Ok(Some(Explorer::new(rest.system(), rest.images.clone())?))
}
