//! Regions that need more queens than the rows or the columns that they lie in can take.
//!
//! It is Hall's condition, as for the lines of a classic board, but each region and each line may have several
//! queens. Search and SAT both need a number of steps that grows like a factorial to see it.

use std::collections::VecDeque;

use crate::{Constraint, Direction, Label, System};

impl System {
    /// Such regions, sorted, if there are any.
    pub fn crowded_regions(&self) -> Option<Vec<u32>> {
        let regions: Vec<_> = self
            .constraints
            .iter()
            .filter_map(|each| match each.label {
                Label::Region(region) => Some((region, each)),
                _ => None,
            })
            .collect();
        regions.first()?;
        let needy: Vec<_> = regions.iter().map(|&(_, each)| each).collect();
        let crowds = [Direction::Row, Direction::Column]
            .map(|direction| Shares::new(self, &needy, direction).crowd());
        let smallest = crowds.into_iter().flatten().min_by_key(Vec::len)?;
        let mut crowd: Vec<_> = smallest.into_iter().map(|place| regions[place].0).collect();
        crowd.sort_unstable();
        Some(crowd)
    }
}

/// How the queens of the regions are shared among the lines of one direction.
struct Shares {
    needs: Vec<u32>,
    /// For each region and each line, the open squares that they have in common, and the queens put on those.
    squares: Vec<Vec<u32>>,
    queens: Vec<Vec<u32>>,
    /// How many more each line takes.
    room: Vec<u32>,
}

impl Shares {
    fn new(system: &System, regions: &[&Constraint], direction: Direction) -> Self {
        let n = system.shape.longer_side();
        let mut room = vec![u32::MAX; n as usize];
        for each in &system.constraints {
            if let Label::Line(way, first) = each.label
                && way == direction
            {
                room[first.line(direction, n)] = each.most.unwrap_or(u32::MAX);
            }
        }
        let queens = vec![vec![0; n as usize]; regions.len()];
        let mut squares = queens.clone();
        for (common, region) in squares.iter_mut().zip(regions) {
            for square in &region.squares {
                common[square.line(direction, n)] += 1;
            }
        }
        Self { needs: regions.iter().map(|region| region.least).collect(), squares, queens, room }
    }

    fn crowd(mut self) -> Option<Vec<usize>> {
        for region in 0..self.needs.len() {
            for _ in 0..self.needs[region] {
                if let Err(crowd) = self.add_queen(region) {
                    return Some(crowd);
                }
            }
        }
        None
    }

    /// Moves the queens of other regions to other lines until there is room. Where that fails, the regions that
    /// were asked to move are a crowd.
    fn add_queen(&mut self, start: usize) -> Result<(), Vec<usize>> {
        // For each line the region that wants it, and for each region the line that it would have to give up.
        let (mut wanted_by, mut gives_up) =
            (vec![None; self.room.len()], vec![None; self.needs.len()]);
        let (mut asked, mut waiting) = (vec![start], VecDeque::from([start]));
        while let Some(region) = waiting.pop_front() {
            for line in 0..self.room.len() {
                if wanted_by[line].is_some()
                    || self.queens[region][line] == self.squares[region][line]
                {
                    continue;
                }
                wanted_by[line] = Some(region);
                if self.room[line] > 0 {
                    self.room[line] -= 1;
                    self.shift(line, &wanted_by, &gives_up);
                    return Ok(());
                }
                for (other, queens) in self.queens.iter().enumerate() {
                    if queens[line] > 0 && other != start && gives_up[other].is_none() {
                        gives_up[other] = Some(line);
                        asked.push(other);
                        waiting.push_back(other);
                    }
                }
            }
        }
        Err(asked)
    }

    fn shift(&mut self, mut line: usize, wanted_by: &[Option<usize>], gives_up: &[Option<usize>]) {
        while let Some(region) = wanted_by[line] {
            self.queens[region][line] += 1;
            let Some(given_up) = gives_up[region] else { return };
            self.queens[region][given_up] -= 1;
            line = given_up;
        }
    }
}
