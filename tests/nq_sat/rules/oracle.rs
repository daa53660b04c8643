//! Each rule set by brute force, in arithmetic of its own. Squares count from 0.

use std::collections::BTreeSet;

use nq_sat_api::board::{Regions, Shape};
use nq_sat_api::draw::{Format, Printer};
use nq_sat_api::{Puzzle, Rules, Setup, Solution, Square};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

pub(crate) type At = (i32, i32);
pub(crate) type Queens = Vec<At>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Case {
    pub(crate) rules: &'static str,
    pub(crate) height: i32,
    pub(crate) width: i32,
    pub(crate) k: Option<usize>,
    pub(crate) stars: usize,
    pub(crate) givens: BTreeSet<At>,
    pub(crate) blocked: BTreeSet<At>,
    pub(crate) pawns: BTreeSet<At>,
    /// The region of each square, row by row, and -1 for a hole.
    pub(crate) map: Vec<i32>,
}

pub(crate) const RULES: [&str; 6] =
    ["queens", "torus", "superqueens", "dominate", "independent", "regions"];

pub(crate) fn at(square: Square) -> At {
    (square.row.0 as i32, square.col.0 as i32)
}

pub(crate) fn square((row, col): At) -> Square {
    Square::new(row as u32, col as u32)
}

pub(crate) fn queens_of(board: &Solution) -> Queens {
    board.queens().map(at).collect()
}

/// So many seeded cases of each rule set.
pub(crate) fn cases(each: u64) -> impl Iterator<Item = Case> {
    (0..each).flat_map(|seed| {
        RULES.map(|rules| Case::random(rules, &mut Pcg64Mcg::new(u128::from(seed) << 8)))
    })
}

impl Case {
    fn random(rules: &'static str, random: &mut Pcg64Mcg) -> Self {
        let (dominates, is_square) =
            (["dominate", "independent"].contains(&rules), ["torus", "regions"].contains(&rules));
        let stars = if random.random_ratio(1, 6) { 2 } else { 1 };
        let height = match rules {
            "regions" if stars == 2 => random.random_range(7..=9),
            _ => random.random_range(1..=if dominates { 5 } else { 7 }),
        };
        let width = if is_square || random.random() { height } else { random.random_range(1..=6) };
        let k = (rules != "regions" && random.random())
            .then(|| random.random_range(0..=height.min(4) as usize + 1));
        let mut case = Self { rules, height, width, k, stars, ..Self::default() };
        // Squares that come with their images keep a symmetry.
        let mirror = random.random_range(0..12);
        let mut some = |most: usize| -> BTreeSet<At> {
            let picked = (0..random.random_range(0..=most) * usize::from(random.random_bool(0.6)))
                .map(|_| (random.random_range(0..height), random.random_range(0..width)));
            let picked: Vec<_> = picked.collect();
            let images = picked
                .iter()
                .filter(|_| mirror < 8)
                .filter_map(|&at| image(at, mirror, height, width));
            images.chain(picked.iter().copied()).collect()
        };
        (case.givens, case.blocked) = (some(1), some(3));
        case.pawns = some(if is_square { 0 } else { 3 });
        if rules == "regions" {
            case.map = random_map(height, random);
        }
        case
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = At> + use<> {
        let width = self.width;
        (0..self.height * width).map(move |i| (i / width, i % width))
    }

    fn region(&self, (row, col): At) -> i32 {
        self.map.get((row * self.width + col) as usize).copied().unwrap_or(0)
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        let mut setup =
            Setup::empty(Shape { height: self.height as u32, width: self.width as u32 });
        let squares = |set: &BTreeSet<At>| set.iter().copied().map(square).collect();
        (setup.givens, setup.blocked, setup.pawns) =
            (squares(&self.givens), squares(&self.blocked), squares(&self.pawns));
        setup.queens = self.k.map(|k| k as u32);
        if self.rules == "regions" {
            let labels: Vec<_> =
                self.map.iter().map(|&region| (region >= 0).then(|| region.to_string())).collect();
            setup.regions = Some(Regions::new(self.height as u32, &labels).unwrap());
            setup.stars = Some(self.stars as u32);
        }
        Puzzle::under(Rules::named(self.rules).unwrap(), setup).unwrap()
    }

    /// The puzzle as a file.
    pub(crate) fn json(&self) -> Vec<u8> {
        let (mut text, puzzle) = (Vec::new(), self.puzzle());
        Printer::new(Format::JSON, &puzzle).unwrap().print_puzzle(&mut text).unwrap();
        text
    }

    fn sees(&self, a: At, b: At) -> bool {
        let (down, right) = (b.0 - a.0, b.1 - a.1);
        let mut between = (1..down.abs().max(right.abs()))
            .map(|i| (a.0 + i * down.signum(), a.1 + i * right.signum()));
        (down == 0 || right == 0 || down.abs() == right.abs())
            && !between.any(|at| self.pawns.contains(&at))
    }

    fn clash(&self, a: At, b: At) -> bool {
        let (down, right) = (b.0 - a.0, b.1 - a.1);
        match self.rules {
            "dominate" => false,
            "regions" => down.abs() <= 1 && right.abs() <= 1,
            "torus" => {
                [down, right, down + right, down - right].iter().any(|by| by % self.height == 0)
            }
            "superqueens" => self.sees(a, b) || (down * right).abs() == 2,
            _ => self.sees(a, b),
        }
    }

    /// `None` for the fewest.
    pub(crate) fn wanted(&self) -> Option<usize> {
        match self.rules {
            "regions" => Some(self.stars * self.height as usize),
            "dominate" | "independent" => self.k,
            _ => self.k.or(Some(self.height.min(self.width) as usize)),
        }
    }

    fn takes_a_queen(&self, at: At) -> bool {
        !self.blocked.contains(&at) && !self.pawns.contains(&at) && self.region(at) >= 0
    }

    /// That the queens are the fewest is no part of this.
    pub(crate) fn is_solution(&self, queens: &[At]) -> bool {
        let each_has_its_stars = |house: &dyn Fn(At) -> i32| {
            (0..self.height)
                .all(|i| queens.iter().filter(|&&queen| house(queen) == i).count() == self.stars)
        };
        let is_dominated =
            |at| self.pawns.contains(&at) || queens.iter().any(|&queen| self.sees(queen, at));
        self.wanted().is_none_or(|wanted| queens.len() == wanted)
            && queens.iter().all(|&a| {
                self.takes_a_queen(a) && queens.iter().all(|&b| a == b || !self.clash(a, b))
            })
            && self.givens.iter().all(|given| queens.contains(given))
            && match self.rules {
                "regions" => {
                    each_has_its_stars(&|at| at.0)
                        && each_has_its_stars(&|at| at.1)
                        && each_has_its_stars(&|at| self.region(at))
                }
                "dominate" | "independent" => self.squares().all(is_dominated),
                _ => true,
            }
    }

    /// Every solution, the least first.
    pub(crate) fn solutions(&self) -> Vec<Queens> {
        let free: Vec<_> = self.squares().filter(|&at| self.takes_a_queen(at)).collect();
        let with = |k| {
            let mut found = Vec::new();
            self.extend(&mut Vec::new(), &free, k, &mut found);
            found
        };
        match self.wanted() {
            Some(k) => with(k),
            None if self.givens.iter().any(|&given| !self.takes_a_queen(given)) => Vec::new(),
            None if self.rules == "dominate" && !self.is_solution(&free) => Vec::new(),
            None => (0..=free.len()).map(with).find(|found| !found.is_empty()).unwrap_or_default(),
        }
    }

    fn extend(&self, queens: &mut Queens, free: &[At], k: usize, found: &mut Vec<Queens>) {
        if queens.len() == k {
            return found.extend(self.is_solution(queens).then(|| queens.clone()));
        }
        for (i, &next) in free.iter().enumerate() {
            let has_one_a_row =
                self.pawns.is_empty() && !["dominate", "regions"].contains(&self.rules);
            if has_one_a_row && queens.len() + ((self.height - next.0) as usize) < k {
                return;
            }
            let fits_stars = || {
                next.0 as usize == queens.len() / self.stars
                    && queens.iter().filter(|queen| queen.1 == next.1).count() < self.stars
            };
            if (self.rules != "regions" || fits_stars())
                && queens.iter().all(|&queen| !self.clash(queen, next))
            {
                queens.push(next);
                self.extend(queens, &free[i + 1..], k, found);
                queens.pop();
            }
        }
    }

    /// The least image of a solution under the symmetries that the case has.
    pub(crate) fn least_image(&self, queens: &[At]) -> Queens {
        let moved = |at, way| image(at, way, self.height, self.width);
        let kind =
            |at: At| (self.givens.contains(&at), self.pawns.contains(&at), self.takes_a_queen(at));
        let keeps = |&way: &u32| {
            self.squares().all(|a| {
                moved(a, way).is_some_and(|to| {
                    let together = |b| {
                        (self.region(a) == self.region(b))
                            == moved(b, way)
                                .is_some_and(|other| self.region(to) == self.region(other))
                    };
                    kind(a) == kind(to) && (self.map.is_empty() || self.squares().all(together))
                })
            })
        };
        let sorted = |way| {
            Vec::from_iter(queens.iter().filter_map(|&at| moved(at, way)).collect::<BTreeSet<_>>())
        };
        (0..8).filter(keeps).map(sorted).min().unwrap()
    }
}

fn image((row, col): At, way: u32, height: i32, width: i32) -> Option<At> {
    let (row, col) = (
        if way & 1 == 0 { row } else { height - 1 - row },
        if way & 2 == 0 { col } else { width - 1 - col },
    );
    if way < 4 { Some((row, col)) } else { (height == width).then_some((col, row)) }
}

/// Rows as regions, in which some squares take the region of the one above, or become holes.
fn random_map(n: i32, random: &mut Pcg64Mcg) -> Vec<i32> {
    let mut map: Vec<_> = (0..n * n).map(|i| i / n).collect();
    for _ in 0..random.random_range(0..3) * n * n / 2 {
        let (from, to) = (random.random_range(0..map.len()), random.random_range(0..map.len()));
        let near = (to + n as usize) % map.len();
        let label = [map[near], map[near], map[near], map[from], -1]
            [random.random_range(0..5 - usize::from(to % 7 != 0))];
        if map.iter().filter(|&&other| other == map[to]).count() > 1 {
            map[to] = label;
        }
    }
    map
}
