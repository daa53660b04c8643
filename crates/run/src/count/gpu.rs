//! A count in pieces on a GPU: which puzzles it takes, and what the user is told.

use nq_sat_board::{Classic, Crowd, Reduction, Stop, ensure_memory};
use nq_sat_engines::search::{Counter, Outline};
use nq_sat_gpu::{self as gpu, Card, GpuCounter, MAX_N};

use super::progress::Progress;
use super::{checked, classic};
use crate::journal::{Cut, Header, Stored};
use crate::{Cause, Count, CountOptions, Error, Result, Settings};

const NO_SEARCH: &str = "this puzzle is decided without a search, so the GPU has nothing to count";

const CUBES: &str = "the GPU counts only pieces that are cut by colours, and the shards or the journal of \
                     this puzzle are cut into cubes; without shards and that journal, the GPU can count the whole puzzle";

pub(super) fn count(
    number: Option<u32>,
    puzzle: Classic,
    options: &CountOptions,
    settings: &Settings,
) -> Result<Count> {
    if puzzle.n() > MAX_N {
        return Err(gpu::Error::TooLarge(puzzle.n()).into());
    }
    let card = Card::open(number.unwrap_or(0))?;
    if number.is_none() && card.is_software() {
        let message = format!(
            "the only GPU is {}, which is software, and far slower than counting on the CPU",
            card.name()
        );
        return Err(Error::Refused(Cause::SoftwareGpu, message));
    }
    let is_decided = puzzle.open_rows() < 2
        || !Reduction::new(puzzle).is_consistent()
        || Crowd::find(puzzle, &settings.stop).is_some();
    if is_decided {
        settings.monitor.warn(NO_SEARCH);
        return classic::count(puzzle, options, settings);
    }

    let stored = options.journal.as_deref().map(Stored::open).transpose()?;
    // A shard must be cut as the CPU would cut it, since its fellows may run there.
    let by_colours = match options.shard {
        Some(_) => None,
        None => Counter::by_colours(puzzle, options.fundamental),
    };
    let wanted = match by_colours {
        Some(counter) => counter,
        None => Counter::new(puzzle, options.fundamental)?,
    };
    let counter = classic::counter(puzzle, options.fundamental, wanted, stored.as_ref(), settings)?;
    let outline = Outline::of(&counter).ok_or(Error::Refused(Cause::NotForGpu, CUBES.into()))?;
    ensure_memory(counter.bytes_per_thread(), "the CPU's check of this count")?;
    let on_card = GpuCounter::new(&card, outline)?;
    settings.monitor.set("device", card.name());

    let header = Header::new(&puzzle, options.fundamental, Cut::of(&counter));
    let progress = Progress::begin(&header, options.shard, stored, 1, &settings.monitor)?;
    let count_all =
        |stop: &Stop, done: checked::Done| Ok(on_card.count(&mut progress.todo(), stop, done)?);
    let ended = checked::count(count_all, &counter, &progress, settings);
    progress.end(ended)
}

impl From<gpu::Error> for Error {
    fn from(error: gpu::Error) -> Self {
        let words = error.to_string();
        match error {
            gpu::Error::Stopped(why) => Self::Stopped(why),
            gpu::Error::NoCard | gpu::Error::NoSuchCard { .. } => Self::Failed(Cause::NoGpu, words),
            gpu::Error::TooLarge(_) | gpu::Error::TooLittleMemory { .. } => {
                Self::Refused(Cause::NotForGpu, words)
            }
            gpu::Error::Impossible(_) => checked::miscount(words),
            gpu::Error::Overflow(_) | gpu::Error::CutShort(_) | gpu::Error::Failed(_) => {
                Self::Failed(Cause::GpuFailed, format!("{words}, so no answer is given"))
            }
        }
    }
}
