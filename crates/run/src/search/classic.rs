//! The classic search on threads.

use nq_sat_board::{Cube, Group, OpenSquares, Puzzle, Square, Stop};
use nq_sat_search::{Event, Search, Work, open_squares};

use crate::task::Completion;
use crate::threads::{Emit, first_of, in_order};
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

fn completion(open: OpenSquares, settings: &Settings) -> Result<Completion> {
    let group = Group::trivial(open.n());
    first_of(|emit| finds(open, &group, settings, &mut |event| event.on_found(&mut *emit)))
}

/// The lexicographically first completion: row by row, the first column that still has one.
pub(crate) fn first(puzzle: &Puzzle, settings: &Settings) -> Result<Completion> {
    let mut open = open_squares(puzzle)?;
    let Some(mut best) = completion(open.clone(), settings)? else { return Ok(None) };
    best.sort_unstable();
    for row in 0..best.len() {
        let further_left =
            open.in_row(best[row].row).iter().take_while(|&&square| square < best[row]);
        for queen in further_left.copied().collect::<Vec<_>>() {
            let rest = open.after(queen).expect("the square is open");
            if let Some(rest) = completion(rest, settings)? {
                best.splice(row.., [queen].into_iter().chain(rest));
                best.sort_unstable();
                break;
            }
        }
        open = open.after(best[row]).expect("a completion stands on open squares");
    }
    Ok(Some(best))
}
