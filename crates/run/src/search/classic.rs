//! The classic search on threads.

use nq_sat_board::{Cube, Group, OpenSquares, Square, Stop};
use nq_sat_engines::search::{Event, Search, Work};

use crate::threads::{Emit, in_order};
use crate::{Result, Settings};

/// Enough to keep threads busy and a progress bar moving.
const BRANCHES: f64 = 4_096.0;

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
    let jobs = Cube::whole(open, group.clone()).cubes(depth).flat_map(|(cube, share)| {
        let branches =
            Search::new(cube.rest()).map(|search| search.branches((share * BRANCHES) as u32, path));
        let branches = branches.expect("a cube has no more rows than the whole");
        branches.map(move |(search, part)| {
            ((cube.queens().to_vec(), search, share * part), share * part)
        })
    });
    let work = |(placed, search, share): (Vec<Square>, Search, f64), stop: &Stop, emit: Emit<_>| {
        Ok(search.run_metered(path, stop, &mut |event| {
            emit(match event {
                Event::Found(queens) => Event::Found([&placed, queens].concat()),
                Event::Worked(work) => Event::Worked(Work { share: share * work.share, ..work }),
            })
        })?)
    };
    in_order(jobs, settings, work, emit)
}
