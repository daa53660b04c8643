//! A fast counter, with the CPU counting a sample of its pieces again.
//!
//! The pieces that finish during one check are the next *batch*. A batch is recorded only once the CPU
//! agrees on one of its pieces, so a card that is always wrong leaves nothing, however its run ends.

use std::sync::mpsc::{Receiver, Sender, channel};

use nq_sat_board::Stop;
use nq_sat_engines::search::Counter;

use super::progress::Progress;
use crate::threads::in_any_order;
use crate::{Cause, Error, Result, Settings};

/// Takes the number and the subtotal of a finished piece.
pub(super) type Done<'a> = &'a mut dyn FnMut(u64, u128);

enum Role {
    Count(Sender<(u64, u128)>),
    Check(Receiver<(u64, u128)>),
}

pub(super) fn miscount(what: String) -> Error {
    let message = format!(
        "{what}, so nothing of this run is kept, and what this GPU counted earlier is in doubt too"
    );
    Error::Failed(Cause::GpuMiscount, message)
}

/// `fast` counts all that there is to do.
pub(super) fn count(
    fast: impl Fn(&Stop, Done) -> Result<()> + Sync,
    counter: &Counter,
    progress: &Progress,
    settings: &Settings,
) -> Result<()> {
    settings.monitor.add("pieces checked", 0);
    let (sender, finished) = channel();
    let roles = [Role::Count(sender), Role::Check(finished)];
    in_any_order(roles.into_iter(), 2, &settings.stop, |role, stop| match role {
        Role::Count(sender) => fast(stop, &mut |piece, subtotal| {
            // If the checks have ended, their error is the result.
            let _ = sender.send((piece, subtotal));
        }),
        Role::Check(finished) => {
            while let Ok(first) = finished.recv() {
                let batch: Vec<_> = [first].into_iter().chain(finished.try_iter()).collect();
                check(&batch, counter, settings, stop)?;
                progress.record(&batch)?;
            }
            Ok(())
        }
    })
}

fn check(batch: &[(u64, u128)], counter: &Counter, settings: &Settings, stop: &Stop) -> Result<()> {
    for &(piece, on_gpu) in batch {
        let on_cpu = counter.count(piece, settings.vectors, stop)?;
        if on_cpu != on_gpu {
            return Err(miscount(format!(
                "piece {piece} has {on_gpu} on the GPU and {on_cpu} on the CPU"
            )));
        }
        settings.monitor.add("pieces checked", 1);
        // To agree on an empty piece shows little.
        if on_cpu > 0 {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use nq_sat_board::Puzzle;

    use super::*;
    use crate::count::classic;
    use crate::journal::{Cut, Header, Stored};
    use crate::{Count, CountOptions, Merged, Shard, merge};

    const N: u32 = 14;
    const PUBLISHED: u128 = 365_596;

    fn options(journal: &Path, shard: Option<Shard>) -> CountOptions {
        CountOptions { journal: Some(journal.into()), shard, ..CountOptions::default() }
    }

    /// With a card that gives what `fault` makes of each piece. It waits for each check, so all are checked.
    fn count_with(
        journal: &Path,
        fault: impl Fn(u64, u128) -> Result<u128> + Sync,
    ) -> (Result<Count>, Settings) {
        let (puzzle, settings) = (Puzzle::empty(N).unwrap(), Settings::default());
        let counter = Counter::new(puzzle.classic().unwrap(), false).unwrap();
        let (header, stored) =
            (Header::new(&puzzle, false, Cut::of(&counter)), Stored::open(journal));
        let progress = Progress::begin(&header, None, stored.ok(), 1, &settings.monitor).unwrap();
        let card = |stop: &Stop, done: Done| {
            for piece in progress.todo() {
                let before = settings.monitor.progress();
                done(piece, fault(piece, counter.count(piece, settings.vectors, stop)?)?);
                while settings.monitor.progress() == before {
                    stop.check()?;
                    std::thread::yield_now();
                }
            }
            Ok(())
        };
        let ended = count(card, &counter, &progress, &settings);
        (progress.end(ended), settings)
    }

    fn pieces_in(journal: &Path) -> Vec<String> {
        let text = fs::read_to_string(journal).unwrap();
        text.lines().filter(|line| line.starts_with("piece ")).map(String::from).collect()
    }

    #[test]
    fn a_disagreement_takes_back_this_run_and_keeps_the_one_before() {
        let journal = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let third = options(&journal, Shard::new(1, 3).ok());
        let before = classic::count(
            Puzzle::empty(N).unwrap().classic().unwrap(),
            &third,
            &Settings::default(),
        )
        .unwrap();
        let pieces = pieces_in(&journal);

        let (ended, settings) =
            count_with(&journal, |piece, subtotal| Ok(subtotal + u128::from(piece == 100)));
        assert!(
            matches!(ended, Err(Error::Failed(Cause::GpuMiscount, it)) if it.starts_with("piece 100 "))
        );
        assert!(settings.monitor.number("pieces checked") > Some(50));
        assert_eq!(pieces_in(&journal), pieces);
        assert_eq!(Count::Exact(settings.monitor.found()), before);

        assert_eq!(
            count_with(&journal, |_, subtotal| Ok(subtotal)).0.unwrap(),
            Count::Exact(PUBLISHED)
        );
        assert_eq!(merge(&[&journal]).unwrap(), Merged::Complete(PUBLISHED));
    }

    #[test]
    fn a_card_that_fails_keeps_the_pieces_before() {
        let journal = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let lost = || Error::Failed(Cause::GpuFailed, "lost".into());
        let (ended, _) = count_with(
            &journal,
            |piece, subtotal| if piece < 30 { Ok(subtotal) } else { Err(lost()) },
        );
        assert!(matches!(ended, Err(Error::Failed(Cause::GpuFailed, _))));
        assert_eq!(pieces_in(&journal).len(), 30);
        assert_eq!(
            count_with(&journal, |_, subtotal| Ok(subtotal)).0.unwrap(),
            Count::Exact(PUBLISHED)
        );
    }

    #[test]
    fn an_empty_piece_does_not_vouch_for_its_batch() {
        let counter = Counter::new(Puzzle::empty(N).unwrap().classic().unwrap(), false).unwrap();
        let settings = Settings::default();
        let all_empty = Vec::from_iter((0..counter.pieces()).map(|piece| (piece, 0)));
        assert!(check(&all_empty[..1], &counter, &settings, &settings.stop).is_ok());
        assert!(check(&all_empty, &counter, &settings, &settings.stop).is_err());
    }
}
