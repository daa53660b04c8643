//! Adds up journals.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use super::format;
use super::format::{Header, Subtotals, refusal};
use crate::count::sum;
use crate::{Result, Shard};

/// What some journals add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Merged {
    /// Every piece is there, and this is the count.
    Complete(u128),
    /// Some pieces are missing.
    Incomplete {
        /// The sum of the pieces that are there.
        at_least: u128,
        /// The shards that lack a piece, in order.
        missing: Vec<RangeInclusive<u32>>,
        /// The K of those shards: the largest that a journal names.
        shards: u32,
    },
    /// No journal got as far as naming its count.
    Empty,
}

/// Adds up the journals of one count. It changes none of them, and they may still be running.
///
/// # Errors
/// If one cannot be read, is damaged, or is of another count, or if two disagree on a piece.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Merged> {
    merge_from(paths, |path| Ok(Box::new(File::open(path)?)))
}

/// Adds up journals that the caller opens, such as standard input.
///
/// # Errors
/// As [`merge`].
pub fn merge_from(
    paths: &[impl AsRef<Path>],
    open: impl Fn(&Path) -> io::Result<Box<dyn Read>>,
) -> Result<Merged> {
    let mut header: Option<Header> = None;
    let mut pieces = Subtotals::new();
    let mut shards = 1;
    for path in paths.iter().map(AsRef::as_ref) {
        let file = open(path).map_err(|error| refusal(path, error))?;
        let contents = format::read(path, BufReader::new(file))?;
        let Some(found) = contents.header else { continue };
        let first = header.get_or_insert_with(|| found.clone());
        if *first != found {
            return Err(refusal(path, found.mismatch(first)));
        }
        shards = contents.shards.iter().map(|shard| shard.of()).fold(shards, u32::max);
        for (piece, subtotal) in contents.pieces {
            format::add_piece(&mut pieces, piece, subtotal)
                .map_err(|cause| refusal(path, cause))?;
        }
    }
    let Some(all) = header.map(|header| header.cut.pieces) else { return Ok(Merged::Empty) };
    let total = sum(pieces.values().copied())?;
    let mut missing: Vec<RangeInclusive<u32>> = Vec::new();
    let mut expected = 0;
    for piece in pieces.into_keys().chain([all]) {
        if piece > expected {
            let [first, last] =
                [expected, piece - 1].map(|piece| Shard::holding(piece, all, shards));
            let joined = missing.pop_if(|run| first - 1 <= *run.end());
            missing.push(joined.map_or(first, |run| *run.start())..=last);
        }
        expected = piece.saturating_add(1);
    }
    Ok(if missing.is_empty() {
        Merged::Complete(total)
    } else {
        Merged::Incomplete { at_least: total, missing, shards }
    })
}
