//! The search for boards that are too wide for sets: a few peaceful queens, or so many dominating ones
//! that they cannot fail. It keeps a list of the open squares, and needs no table of their pairs.
//!
//! A count never places its last two queens. The partners of a square are the open squares less those
//! on its lines, and the lines are counted once for all squares.

use std::collections::BTreeSet;

use nq_sat_board::{Constraint, Label, Stopped, System};

use super::tree::{Numbers, Position, Tree};
use super::walk::{Errand, Walk};

/// More would need a search that looks ahead, and no count of them would end.
const MOST_PEACEFUL_QUEENS: u32 = 8;

const NANOSECONDS_PER_SQUARE: usize = 8;

pub(super) struct Wide {
    /// For each square, the lines through it. Here any squares that hold one queen at most are a line.
    lines_of: Vec<Vec<u32>>,
    lines: usize,
    /// Two squares once more for each further line that they share, as on a torus of even side.
    twins: Vec<[u32; 2]>,
    queens: u32,
}

/// The queens on each line, and room to count its open squares, which is left at 0.
struct Lines {
    queens: Vec<u8>,
    open: Vec<u32>,
}

fn lines(system: &System) -> impl Iterator<Item = &Constraint> {
    system.constraints.iter().filter(|each| each.label != Label::Total && each.most == Some(1))
}

impl Wide {
    pub(super) fn takes(system: &System, queens: u32) -> bool {
        let empty = system.open.len().saturating_sub(queens as usize);
        let is_taken = |each: &Constraint| match (each.least, each.most) {
            _ if each.label == Label::Total => true,
            (0, Some(1)) => queens <= MOST_PEACEFUL_QUEENS,
            (1, None) => each.squares.len() > empty,
            _ => false,
        };
        system.constraints.iter().all(is_taken)
    }

    pub(super) fn new(system: &System, numbers: &Numbers, queens: u32) -> Self {
        let (mut lines_of, mut pairs) = (vec![Vec::new(); system.open.len()], BTreeSet::new());
        let mut met = Vec::new();
        for (line, constraint) in (0..).zip(lines(system)) {
            met.clear();
            for square in numbers.of_all(&constraint.squares) {
                met.extend(lines_of[square as usize].iter().map(|&other| (other, square)));
                lines_of[square as usize].push(line);
            }
            met.sort_unstable();
            for shared in met.chunk_by(|a, b| a.0 == b.0) {
                for (at, &(_, first)) in shared.iter().enumerate() {
                    pairs.extend(shared[at + 1..].iter().map(|&(_, second)| [first, second]));
                }
            }
        }
        let mut wide = Self { lines_of, lines: lines(system).count(), twins: Vec::new(), queens };
        for [a, b] in pairs {
            wide.twins.extend(std::iter::repeat_n([a, b], wide.shared_lines(a, b) - 1));
        }
        wide
    }

    fn lines_of(&self, square: u32) -> impl Iterator<Item = usize> {
        self.lines_of[square as usize].iter().map(|&line| line as usize)
    }

    fn shared_lines(&self, a: u32, b: u32) -> usize {
        self.lines_of(a).filter(|line| self.lines_of(b).any(|other| other == *line)).count()
    }

    fn unattacked(&self, squares: impl Iterator<Item = u32>, lines: &Lines) -> Vec<u32> {
        squares.filter(|&square| self.lines_of(square).all(|it| lines.queens[it] == 0)).collect()
    }

    fn at(&self, position: &Position) -> (Vec<u32>, Lines) {
        let mut lines = Lines { queens: vec![0; self.lines], open: vec![0; self.lines] };
        let mut is_open = vec![true; self.lines_of.len()];
        position.dropped().for_each(|square| is_open[square as usize] = false);
        for &queen in &position.queens {
            is_open[queen as usize] = false;
            self.lines_of(queen).for_each(|line| lines.queens[line] += 1);
        }
        let open = (0..).zip(is_open).filter_map(|(square, is_open)| is_open.then_some(square));
        (self.unattacked(open, &lines), lines)
    }

    fn descend(&self, open: &[u32], lines: &mut Lines, mut fraction: f64, walk: &mut Walk) {
        let left = self.queens as usize - walk.queens.len();
        if left == 0 {
            return walk.found();
        } else if left == 1 || self.lines == 0 {
            return walk.found_with_some_of(left, open);
        } else if left == 2 && walk.only_counts() {
            return self.count_pairs(open, lines, walk);
        }
        for (place, &queen) in open.iter().enumerate() {
            let later = &open[place + 1..];
            // As if the queens fell anywhere, this many of the rest have one here.
            let (start, part) =
                (walk.done, fraction * left as f64 / (later.len() + 1).max(left) as f64);
            self.lines_of(queen).for_each(|line| lines.queens[line] += 1);
            walk.queens.push(queen);
            self.descend(&self.unattacked(later.iter().copied(), lines), lines, part, walk);
            walk.queens.pop();
            self.lines_of(queen).for_each(|line| lines.queens[line] -= 1);
            (walk.done, fraction) = (start + part, fraction - part);
            walk.work(NANOSECONDS_PER_SQUARE * later.len());
            if walk.ended.is_some() {
                return;
            }
        }
    }

    fn count_pairs(&self, open: &[u32], lines: &mut Lines, walk: &mut Walk) {
        let on_lines = || open.iter().flat_map(|&square| self.lines_of(square));
        on_lines().for_each(|line| lines.open[line] += 1);
        let attacked = |square| self.lines_of(square).map(|it| i64::from(lines.open[it]) - 1);
        let others = open.len() as i64 - 1;
        let mut partners: Vec<_> =
            open.iter().map(|&it| others - attacked(it).sum::<i64>()).collect();
        for twins in &self.twins {
            if let [Ok(a), Ok(b)] = twins.map(|square| open.binary_search(&square)) {
                partners[a] += 1;
                partners[b] += 1;
            }
        }
        on_lines().for_each(|line| lines.open[line] = 0);
        let pairs = partners.iter().sum::<i64>() as u128 / 2;
        walk.count(pairs, open.iter().zip(partners).map(|(&it, partners)| (it, partners as u128)));
    }
}

impl Tree for Wide {
    fn choices(&self, position: &Position) -> Option<Vec<u32>> {
        let is_worth_it = self.lines > 0 && position.queens.len() as u32 + 2 < self.queens;
        is_worth_it.then(|| self.at(position).0)
    }

    fn fits(&self, queens: &[u32]) -> bool {
        let is_apart =
            |at: usize| queens[..at].iter().all(|&it| self.shared_lines(it, queens[at]) == 0);
        (0..queens.len()).all(is_apart)
    }

    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped> {
        let ((open, mut lines), mut walk) =
            (self.at(position), Walk::new(&position.queens, errand));
        self.descend(&open, &mut lines, 1.0, &mut walk);
        walk.work(NANOSECONDS_PER_SQUARE * self.lines_of.len());
        walk.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::ops::ControlFlow;

    use nq_sat_board::{Group, Puzzle, Rules, Setup};
    use nq_sat_board::{Square, Stop};

    use super::*;
    use crate::search::{Counted, Explorer, Tally, VectorPath};

    fn every_subset(squares: &[Square], size: u32) -> Vec<Vec<Square>> {
        if size == 0 {
            return vec![Vec::new()];
        }
        let ending_at = |last: usize| {
            let smaller = every_subset(&squares[..last], size - 1).into_iter();
            smaller.map(move |subset| [subset, vec![squares[last]]].concat())
        };
        (0..squares.len()).flat_map(ending_at).collect()
    }

    fn tallies(puzzle: &Puzzle, counted: Counted) -> Vec<Tally> {
        let system = System::of(puzzle);
        let (numbers, queens) = (Numbers::new(&system), system.queens.unwrap());
        assert!(Wide::takes(&system, queens));
        let tree = Box::new(Wide::new(&system, &numbers, queens));
        let explorer = Explorer::on(tree, &system, &numbers, queens, Group::of(puzzle));
        let mut tallies = Vec::new();
        for piece in explorer.numbered_pieces(counted, &Stop::default()).unwrap() {
            let listener = &mut |event: crate::search::Event<Tally>| {
                event.on_found(|part| {
                    tallies.push(part);
                    ControlFlow::Continue(())
                })
            };
            explorer
                .count(&piece, counted, VectorPath::best(), &Stop::default(), listener)
                .unwrap();
        }
        tallies
    }

    /// No brute force reaches the boards that it is for.
    #[test]
    fn small_boards_agree_with_the_verifier() {
        for (rules, n, k, pawns) in [
            (Rules::QUEENS, 5, 4, vec![]),
            (Rules::QUEENS, 5, 3, vec![Square::new(2, 2)]),
            (Rules::SUPERQUEENS, 6, 3, vec![]),
            (Rules::TORUS, 6, 2, vec![]),
            (Rules::TORUS, 6, 4, vec![]),
            (Rules::DOMINATE, 4, 13, vec![]),
        ] {
            let mut setup = Setup::empty(n);
            (setup.queens, setup.pawns) = (Some(k), pawns);
            let puzzle = Puzzle::under(rules, setup).unwrap();

            let mut all = every_subset(&Vec::from_iter(puzzle.shape().squares()), k);
            all.retain(|queens| puzzle.verify(queens).is_ok());
            // Every board here, with its pawn in the middle, has all eight symmetries.
            let images = |on: Square| {
                let (row, col, last) = (on.row.0, on.col.0, n - 1);
                let flips =
                    [(row, col), (last - row, col), (row, last - col), (last - row, last - col)];
                flips
                    .into_iter()
                    .flat_map(|(row, col)| [Square::new(row, col), Square::new(col, row)])
            };
            let image = |queens: &[Square], nth| {
                BTreeSet::from_iter(queens.iter().filter_map(|&on| images(on).nth(nth)))
            };
            let classes =
                BTreeSet::from_iter(all.iter().map(|it| (0..8).map(|nth| image(it, nth)).min()));

            let found = tallies(&puzzle, Counted::Classes);
            assert_eq!(found.iter().map(|it| it.classes).sum::<u128>(), classes.len() as u128);
            let found = tallies(&puzzle, Counted::Squares);
            assert_eq!(found.iter().map(|it| it.solutions).sum::<u128>(), all.len() as u128);
            let by_orbits = |queens: Vec<(Square, u128)>| {
                let mut sums = BTreeMap::new();
                for (square, queens) in queens {
                    *sums.entry(images(square).min()).or_insert(0) += queens;
                }
                sums
            };
            assert_eq!(
                by_orbits(found.into_iter().flat_map(|it| it.squares).collect()),
                by_orbits(all.concat().into_iter().map(|queen| (queen, 1)).collect()),
            );
        }
    }
}
