//! A first map around a solution, drawn in strokes.

use nq_sat_board::{Puzzle, PuzzleError, Regions, Rules, Setup};

use super::effort::Effort;
use crate::hint::logic::grid::{Grid, Set};

/// Right, down, left and up.
pub(super) const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

const LONGEST_STROKE: u32 = 3;

/// The puzzle whose squares have these regions.
pub(super) fn puzzle(
    n: u32,
    stars: u32,
    regions: impl Iterator<Item = usize>,
) -> Result<Puzzle, PuzzleError> {
    // Long labels give way to letters, in the order in which the rows meet them.
    let labels: Vec<_> = regions.map(|region| Some(format!("region {region}"))).collect();
    let mut setup = Setup::empty(n);
    (setup.regions, setup.stars) = (Some(Regions::new(n, &labels)?), Some(stars));
    Puzzle::under(Rules::REGIONS, setup)
}

pub(super) fn beside(grid: &Grid, square: usize, way: (i32, i32)) -> Option<usize> {
    grid.shape.step(grid.square(square), way).map(|next| grid.shape.index(next))
}

pub(super) fn neighbours(grid: &Grid, square: usize) -> impl Iterator<Item = usize> + Clone {
    WAYS.into_iter().filter_map(move |way| beside(grid, square, way))
}

/// Connected regions with their queens, unless the patches would not join up.
pub(super) fn regions(grid: &Grid, solution: Set, effort: &mut Effort) -> Option<Vec<Set>> {
    let patches = patches(grid, solution, effort);
    (0..20).find_map(|_| joined(grid, patches.clone(), effort))
}

/// A patch around each queen. Some grow far faster than others.
fn patches(grid: &Grid, solution: Set, effort: &mut Effort) -> Vec<Set> {
    let mut patches: Vec<_> = solution.iter().map(Set::of).collect();
    let shares = (0..patches.len()).map(|patch| vec![patch; 1 << effort.below(4)]);
    let (turns, mut free) = (shares.collect::<Vec<_>>().concat(), grid.whole - solution);
    // Each has a turn before any has two, so that few are walled in at once.
    let mut firsts = effort.shuffled(0..patches.len());
    while !free.is_empty() {
        let patch =
            firsts.pop().unwrap_or_else(|| turns[effort.below(turns.len() as u32) as usize]);
        let starts = patches[patch].iter().flat_map(|square| WAYS.map(|way| (square, way)));
        let is_free =
            |&(from, way): &_| beside(grid, from, way).is_some_and(|to| free.contains(to));
        let Some((mut square, way)) = effort.pick(starts.filter(is_free)) else { continue };
        for _ in 0..=effort.below(LONGEST_STROKE) {
            let Some(next) = beside(grid, square, way).filter(|&to| free.contains(to)) else {
                break;
            };
            free.remove(next);
            patches[patch].insert(next);
            square = next;
        }
    }
    patches
}

/// Joins neighbouring patches, as many as a region has queens. Those that few others touch go first.
fn joined(grid: &Grid, patches: Vec<Set>, effort: &mut Effort) -> Option<Vec<Set>> {
    let rim =
        |patch: Set| patch.iter().flat_map(|on| neighbours(grid, on)).collect::<Set>() - patch;
    let mut left = effort.shuffled(patches.into_iter().map(|patch| (patch, rim(patch))));
    let mut regions = Vec::new();
    while !left.is_empty() {
        let mut region = Set::EMPTY;
        for _ in 0..grid.stars {
            let touches = |place: usize, other: Set| !(left[place].1 & other).is_empty();
            let next = (0..left.len()).filter(|&place| region.is_empty() || touches(place, region));
            let next =
                next.min_by_key(|&place| left.iter().filter(|it| touches(place, it.0)).count())?;
            region = region | left.swap_remove(next).0;
        }
        regions.push(region);
    }
    Some(regions)
}
