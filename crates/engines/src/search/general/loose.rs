//! The search where only the total is fixed, and any one line may stay empty. It takes the lines of
//! the direction that has the fewest left, the shortest first, until too few remain.

use nq_sat_board::{Direction, Stopped, System};

use super::tree::{Numbers, Position, Set, Squares, Tree};
use super::walk::{Errand, Walk};

pub(super) struct Loose<const W: usize> {
    squares: Squares<W>,
    /// Two ways to cut the open squares into parts that hold one queen at most.
    families: [Vec<Set<W>>; 2],
    queens: u32,
}

impl<const W: usize> Loose<W> {
    pub(super) fn new(system: &System, numbers: &Numbers, queens: u32) -> Self {
        let squares = Squares::new(system, numbers);
        let families = [Direction::Row, Direction::Column].map(|direction| {
            let mut lines: Vec<Set<W>> = system
                .lines(direction)
                .map(|line| numbers.of_all(&line.squares).collect())
                .collect();
            let alone = lines.iter().fold(squares.all, |rest, &line| rest - line);
            lines.extend(alone.iter().map(|square| Set::from_iter([square])));
            lines
        });
        Self { squares, families, queens }
    }

    /// The open squares of the next line, or `None` if there are fewer lines than queens.
    #[inline(always)]
    fn next_line(&self, open: Set<W>, left: u32) -> Option<Set<W>> {
        let mut best = (u32::MAX, 0, Set::EMPTY);
        for family in &self.families {
            let (mut lines, mut shortest) = (0, (u32::MAX, 0));
            for (i, &line) in family.iter().enumerate() {
                let room = (open & line).len();
                lines += u32::from(room > 0);
                shortest = shortest.min((room.wrapping_sub(1), i));
            }
            if lines < left {
                return None;
            } else if (lines, shortest.0) < (best.0, best.1) {
                best = (lines, shortest.0, open & family[shortest.1]);
            }
        }
        Some(best.2)
    }

    fn descend(&self, mut open: Set<W>, mut fraction: f64, walk: &mut Walk) {
        walk.path.with(
            #[inline(always)]
            || {
                let left = self.queens - walk.queens.len() as u32;
                if left == 1 {
                    return walk.found_with_one_of(open);
                }
                // The last two queens are not worth a look at the lines.
                while let Some(line) =
                    if left == 2 { Some(open) } else { self.next_line(open, left) }
                {
                    walk.work(self.families[0].len() * (2 + W));
                    for queen in line.iter() {
                        // As if the queens fell anywhere, this many of the rest have one here.
                        let (start, part) = (
                            walk.done,
                            fraction * f64::from(left) / f64::from(open.len().max(left)),
                        );
                        walk.queens.push(queen);
                        self.descend(open - self.squares.closes[queen as usize], part, walk);
                        walk.queens.pop();
                        open.remove(queen);
                        (walk.done, fraction) = (start + part, fraction - part);
                        walk.work(10 + W);
                        if walk.ended.is_some() {
                            return;
                        }
                    }
                    if left == 2 {
                        return;
                    }
                }
            },
        );
    }
}

impl<const W: usize> Tree for Loose<W> {
    fn choices(&self, position: &Position) -> Option<Vec<u32>> {
        let left = self.queens - position.queens.len() as u32;
        if left <= 2 {
            return None;
        }
        let (mut open, mut choices) = (self.squares.open_at(position), Vec::new());
        while let Some(line) = self.next_line(open, left) {
            choices.extend(line.iter());
            open = open - line;
        }
        Some(choices)
    }

    fn fits(&self, queens: &[u32]) -> bool {
        self.squares.fit(queens)
    }

    fn walk(&self, position: &Position, errand: Errand) -> Result<(), Stopped> {
        let mut walk = Walk::new(&position.queens, errand);
        match self.queens - position.queens.len() as u32 {
            0 => walk.found(),
            _ => self.descend(self.squares.open_at(position), 1.0, &mut walk),
        }
        walk.finish()
    }
}
