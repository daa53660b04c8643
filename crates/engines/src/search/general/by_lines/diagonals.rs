//! Finds each way to cover the crossings of a pattern: a diagonal is chosen, or else all that cross it there.

use super::ByLines;
use super::frame::{Diagonals, EVEN, lowest};
use super::pattern::{Cover, Pattern};
use super::place::Positions;
use crate::search::general::walk::Walk;

const NANOSECONDS_PER_NODE: usize = 120;

pub(super) fn search(puzzle: &ByLines, pattern: &Pattern, walk: &mut Walk) {
    descend(Cover::default(), puzzle.queens, pattern, &mut Positions::new(puzzle, pattern), walk);
}

fn descend(
    mut cover: Cover,
    queens: u32,
    pattern: &Pattern,
    positions: &mut Positions,
    walk: &mut Walk,
) {
    walk.path.with(
        #[inline(always)]
        || {
            while walk.ended.is_none() {
                walk.work(NANOSECONDS_PER_NODE);
                let (mut useful, mut with_bishop) = (Diagonals::default(), Diagonals::default());
                for (column, &bishops) in pattern.columns.iter().zip(pattern.bishops) {
                    let bare = pattern.rows & column.missed_by(cover.chosen);
                    useful = useful.with(column.diagonals(bare));
                    with_bishop = with_bishop.with(column.diagonals(bare & bishops));
                }
                let Some(spare) = spare(queens, cover.chosen, with_bishop.rising, pattern) else {
                    return;
                };
                if useful.is_empty() {
                    return positions.search(&cover, walk);
                }
                // A diagonal that covers no bare bishop must be one of the spare.
                let dear = useful.without(with_bishop);
                let next = if dear.is_empty() {
                    Diagonals { rising: middle(useful.rising, pattern), falling: 0 }
                } else if spare == 0 {
                    dear
                } else if dear.rising == 0 {
                    Diagonals { rising: 0, falling: middle(dear.falling, pattern) }
                } else {
                    Diagonals { rising: middle(dear.rising, pattern), falling: 0 }
                };
                if dear.is_empty() || spare > 0 {
                    let chosen = cover.chosen.with(next);
                    descend(Cover { chosen, ..cover }, queens, pattern, positions, walk);
                }
                if !refuse(next, &mut cover, pattern) {
                    return;
                }
            }
        },
    );
}

/// How many of the queens' diagonals are left once each bare bishop has one. A queen has one of each direction,
/// and both of one colour.
#[inline(always)]
fn spare(queens: u32, chosen: Diagonals, bishops: u128, pattern: &Pattern) -> Option<u32> {
    let (mut least_queens, mut spent) = (0, 0);
    for colour in [EVEN, !EVEN] {
        let falling_colour = if pattern.case.frame.width % 2 == 1 { colour } else { !colour };
        let rising = (chosen.rising & colour).count_ones();
        let falling = (chosen.falling & falling_colour).count_ones();
        let both = rising + falling + (bishops & colour).count_ones();
        least_queens += rising.max(falling).max(both.div_ceil(2));
        spent += both;
    }
    (least_queens <= queens).then(|| 2 * queens - spent)
}

/// A long one of some diagonals, since that decides the most.
#[inline(always)]
fn middle(diagonals: u128, pattern: &Pattern) -> u128 {
    let frame = pattern.case.frame;
    let middle = (frame.height + frame.width) / 2 - 1;
    let (below, above) = (diagonals & ((1 << middle) - 1), diagonals >> middle);
    match below.checked_ilog2() {
        Some(last) if middle - last < above.trailing_zeros() => 1 << last,
        _ => lowest(above) << middle,
    }
}

/// Chooses the diagonals that cross these in the pattern. False if one of those is refused too.
#[inline(always)]
fn refuse(diagonals: Diagonals, cover: &mut Cover, pattern: &Pattern) -> bool {
    cover.refused = cover.refused.with(diagonals);
    for column in pattern.columns {
        cover.chosen.falling |= column.falling(column.on_rising(diagonals.rising) & pattern.rows);
        cover.chosen.rising |= column.rising(column.on_falling(diagonals.falling) & pattern.rows);
    }
    cover.chosen.rising & cover.refused.rising == 0
        && cover.chosen.falling & cover.refused.falling == 0
}
