//! A region puzzle. Squares change regions in three stages: until logic finds the planted solution,
//! until the map is tidy, and until the logic of the grade below is stuck.

use nq_sat_board::Puzzle;
use nq_sat_run::Result;

use super::effort::Effort;
use super::map::Map;
use super::{plant, sketch, trial};
use crate::hint::logic::grid::Grid;
use crate::hint::logic::step::Grade;

const ATTEMPTS: u32 = 200;

/// The changes that each stage tries, for each square of the board.
const TIGHTENING: u32 = 100;
const TIDYING: u32 = 10;
const HARDENING: u32 = 60;

pub(super) fn set(
    empty: &Puzzle,
    grade: Option<Grade>,
    effort: &mut Effort,
) -> Result<Option<Puzzle>> {
    let grid = Grid::new(empty);
    // Level 4 is too slow to steer by.
    let steering = grade.map_or(Grade::Medium, |grade| grade.min(Grade::Medium));
    for _ in 0..ATTEMPTS {
        let Some(solution) = plant::solution(&grid, effort)? else { continue };
        let Some(regions) = sketch::regions(&grid, solution, effort) else { continue };
        let map = &mut Map::new(grid.clone(), solution, &regions);
        if tighten(map, steering, effort)?
            && tidy(map, steering, effort)?
            && harden(map, grade, effort)?
        {
            return Ok(Some(map.puzzle()?));
        }
    }
    Ok(None)
}

/// How much worse a change may make the map. Large setbacks are rare.
fn tolerance(effort: &mut Effort) -> i32 {
    (0..).find(|_| effort.below(5) < 3).unwrap_or(0)
}

/// Returns whether the logic of the grade now finds the solution.
fn tighten(map: &mut Map, grade: Grade, effort: &mut Effort) -> Result<bool> {
    let mut stuck = map.stuck(grade);
    for turn in 0..TIGHTENING * map.area() * map.stars() {
        if stuck.is_empty() {
            break;
        }
        effort.spend(map.cost())?;
        let Some(change) = map.propose((turn % 2 == 0).then_some(stuck), effort) else { continue };
        let (undo, uglier) = map.make(change);
        let now = map.stuck(grade);
        if 2 * (now.sparse_len() as i32 - stuck.sparse_len() as i32) + uglier <= tolerance(effort) {
            stuck = now;
        } else {
            map.make(undo);
        }
    }
    Ok(stuck.is_empty())
}

/// Returns whether the map is now fit to print.
fn tidy(map: &mut Map, grade: Grade, effort: &mut Effort) -> Result<bool> {
    for _ in 0..TIDYING * map.area() {
        effort.spend(map.cost())?;
        let Some(change) = map.propose(None, effort) else { continue };
        let (undo, uglier) = map.make(change);
        if uglier > 0 || !map.stuck(grade).is_empty() {
            map.make(undo);
        }
    }
    Ok(map.is_shapely())
}

/// Returns whether the map now has the grade.
fn harden(map: &mut Map, grade: Option<Grade>, effort: &mut Effort) -> Result<bool> {
    let Some((grade, lower)) = grade.zip(trial::below(grade)) else { return Ok(true) };
    // The harder logic should be needed while a good part of the board is open.
    let wanted = map.area().div_ceil(4);
    let openness = |map: &Map| map.stuck(lower).sparse_len().min(wanted) as i32;
    let mut open = openness(map);
    for _ in 0..HARDENING * map.area() {
        if open == wanted as i32 {
            break;
        }
        effort.spend(map.cost())?;
        let Some(change) = map.propose(None, effort) else { continue };
        // Until that logic is stuck at all, nothing shows the way, so the map wanders more freely.
        let ((undo, uglier), allowed) =
            (map.make(change), tolerance(effort) + i32::from(open == 0));
        let now = (uglier <= allowed + 1 && map.is_shapely()).then(|| openness(map));
        match now.filter(|now| uglier + open - now <= allowed) {
            Some(now) if now == 0 || map.stuck(grade).is_empty() => open = now,
            _ => _ = map.make(undo),
        }
    }
    Ok(open > 0)
}
