//! The classic search on threads.

use nq_sat_board::{Group, OpenSquares, Piece, Square, Stop};
use nq_sat_engines::search::{Event, Search, Work};

use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// Enough to keep threads busy and a progress bar moving.
const PIECES: f64 = 4_096.0;

/// Two queens break every symmetry.
const SYMMETRY_DEPTH: usize = 2;

/// Emits queens that complete the open squares, among them the leader of every class.
pub(super) fn finds(
    open: OpenSquares,
    group: &Group,
    settings: &Settings,
    emit: Emit<Event<Vec<Square>>>,
) -> Result<()> {
    Search::new(&open)?;
    let depth = if group.is_trivial() { 0 } else { SYMMETRY_DEPTH };
    let path = settings.vectors;
    let jobs = Piece::whole(open, group.clone()).pieces(depth).flat_map(|(piece, fraction)| {
        let search = Search::new(piece.rest()).expect("a piece has no more rows than the whole");
        search.pieces((fraction * PIECES) as u32, path).map(move |(search, part)| {
            ((piece.queens().to_vec(), search, fraction * part), fraction * part)
        })
    });
    let work =
        |(placed, search, fraction): (Vec<Square>, Search, f64), stop: &Stop, emit: Emit<_>| {
            Ok(search.run_metered(path, stop, &mut |event| {
                emit(match event {
                    Event::Found(queens) => Event::Found([&placed, queens].concat()),
                    Event::Worked(work) => {
                        Event::Worked(Work { fraction: fraction * work.fraction, ..work })
                    }
                })
            })?)
        };
    in_order(jobs, settings, work, emit)
}
