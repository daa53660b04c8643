//! Formulas in every layout, by an encoder of the tests' own, and what brute force says of them.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use varisat::{ExtendFormula, Lit, Solver};

use super::dimacs;
use crate::oracle::{Board, Case};

type At = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Log,
    Order,
    Lines,
    Negated,
    Unordered,
    /// A log encoding in Gray's code, which only a map can state.
    Gray,
}

/// A rule that is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Without {
    Nothing,
    Columns,
    Falling,
    Rising,
    /// That each row or each queen has a square.
    Domain,
}

pub(super) struct Written {
    pub(super) n: i64,
    pub(super) clauses: Vec<Vec<i64>>,
    /// For each row or queen, its squares with their terms.
    units: Vec<Vec<(At, Vec<i64>)>>,
    pub(super) random: Pcg64Mcg,
}

fn denied(terms: &[&Vec<i64>]) -> Vec<i64> {
    terms.iter().copied().flatten().map(|literal| -literal).collect()
}

impl Written {
    pub(super) fn new(kind: Kind, n: i64, seed: u128, without: Without) -> Self {
        let mut this = Self {
            n,
            clauses: Vec::new(),
            units: Vec::new(),
            random: Pcg64Mcg::new(seed << 16 | 1),
        };
        match kind {
            Kind::Log | Kind::Gray => this.log(kind == Kind::Gray),
            Kind::Order => this.order(),
            Kind::Lines => this.lines(),
            Kind::Negated | Kind::Unordered => this.direct(kind),
        }
        if without == Without::Domain {
            this.clauses.clear();
        }
        let squares: Vec<_> = (0..)
            .zip(&this.units)
            .flat_map(|(unit, all)| all.iter().map(move |it| (unit, it)))
            .collect();
        let is_direct = matches!(kind, Kind::Negated | Kind::Unordered);
        for (place, &(unit, ((r, c), one))) in squares.iter().enumerate() {
            for &(other_unit, ((s, d), other)) in &squares[..place] {
                let rules = [
                    (c == d, Without::Columns),
                    (r - c == s - d, Without::Falling),
                    (r + c == s + d, Without::Rising),
                ];
                let attacks = r == s || rules.iter().any(|&(holds, rule)| holds && rule != without);
                if attacks && (is_direct || unit != other_unit) {
                    this.clauses.push(denied(&[one, other]));
                }
            }
        }
        this.clauses.iter_mut().for_each(|clause| clause.shuffle(&mut this.random));
        this.clauses.shuffle(&mut this.random);
        this
    }

    fn add_row(&mut self, row: i64, term: impl Fn(i64) -> Vec<i64>) {
        self.units.push((0..self.n).map(|col| ((row, col), term(col))).collect());
    }

    fn log(&mut self, is_gray: bool) {
        let bits = i64::from((self.n - 1).ilog2() + 1);
        let is_high_first: bool = self.random.random();
        for row in 0..self.n {
            let term = |col: i64| -> Vec<i64> {
                let code = if is_gray { col ^ col >> 1 } else { col };
                let variable = |bit| row * bits + if is_high_first { bits - bit } else { bit + 1 };
                (0..bits)
                    .map(|bit| variable(bit) * if code >> bit & 1 == 1 { 1 } else { -1 })
                    .collect()
            };
            self.add_row(row, term);
            self.clauses.extend((self.n..1 << bits).map(|unused| denied(&[&term(unused)])));
        }
    }

    fn order(&mut self) {
        let (n, [is_at_least, has_constant]) = (self.n, self.random.random::<[bool; 2]>());
        let width = n - i64::from(!has_constant);
        for row in 0..n {
            // "At most c" is the opposite of "at least c + 1", and "at least 0" comes first.
            let at_most = |col: i64| {
                if is_at_least {
                    -(row * width + col + 1 + i64::from(has_constant))
                } else {
                    row * width + col + 1
                }
            };
            let exists = |col: &i64| {
                (0..n - 1).contains(col)
                    || (has_constant && *col == if is_at_least { -1 } else { n - 1 })
            };
            self.add_row(row, |col| {
                let before = Some(col - 1).filter(exists).map(|it| -at_most(it));
                before.into_iter().chain(Some(col).filter(exists).map(at_most)).collect()
            });
            self.clauses.extend(
                (-1..n)
                    .filter(|col| exists(col) && exists(&(col + 1)))
                    .map(|col| vec![-at_most(col), at_most(col + 1)]),
            );
            if has_constant {
                self.clauses.push(vec![if is_at_least { -at_most(-1) } else { at_most(n - 1) }]);
            }
        }
    }

    fn lines(&mut self) {
        let (n, are_rows_first) = (self.n, self.random.random());
        for queen in 0..n {
            let (rows, cols) = if are_rows_first {
                (queen * n, (n + queen) * n)
            } else {
                (2 * queen * n, (2 * queen + 1) * n)
            };
            let square = |at: i64| ((at / n, at % n), vec![rows + at / n + 1, cols + at % n + 1]);
            self.units.push((0..n * n).map(square).collect());
            for first in [rows, cols] {
                self.clauses.push((first + 1..=first + n).collect());
                for a in first + 1..=first + n {
                    self.clauses.extend((first + 1..a).map(|b| vec![-a, -b]));
                }
            }
        }
    }

    fn direct(&mut self, kind: Kind) {
        let n = self.n;
        let mut queens: Vec<_> =
            (1..=n * n).map(|it| if kind == Kind::Negated { -it } else { it }).collect();
        if kind == Kind::Unordered {
            queens.shuffle(&mut self.random);
        }
        for (row, queens) in (0..).zip(queens.chunks(n as usize)) {
            self.add_row(row, |col| vec![queens[col as usize]]);
            self.clauses.push(queens.to_vec());
        }
    }

    /// Under queens' lines, each queen must stand below the one before.
    pub(super) fn order_the_queens(&mut self) {
        let n = self.n as usize;
        for pair in self.units.windows(2) {
            for (row, other) in (0..n).flat_map(|row| (0..=row).map(move |other| (row, other))) {
                self.clauses.push(vec![-pair[0][row * n].1[0], -pair[1][other * n].1[0]]);
            }
        }
    }

    /// Loses a clause, turns a literal round, or forbids two squares together.
    pub(super) fn damage(&mut self) {
        let place = self.random.random_range(0..self.clauses.len());
        match self.random.random_range(0..3) {
            0 => drop(self.clauses.remove(place)),
            1 => self.clauses[place][0] *= -1,
            _ => {
                let [one, other] = [0, 1].map(|unit| {
                    &self.units[unit][self.random.random_range(0..self.units[unit].len())].1
                });
                self.clauses.push(denied(&[one, other]));
            }
        }
    }

    pub(super) fn dimacs(&self) -> String {
        dimacs(&self.clauses)
    }

    pub(super) fn map(&self) -> String {
        let mut text = String::new();
        for at in 0..self.n * self.n {
            let terms = self
                .units
                .iter()
                .flatten()
                .filter(|(square, _)| *square == (at / self.n, at % self.n));
            let terms =
                terms.map(|(_, term)| Vec::from_iter(term.iter().map(i64::to_string)).join("&"));
            text += &Vec::from_iter(terms).join("|");
            text.push(if (at + 1) % self.n == 0 { '\n' } else { ' ' });
        }
        text
    }

    /// The boards of all models, or `None` if one of those is no solution.
    pub(super) fn boards(&self) -> Option<BTreeSet<Board>> {
        let literal = |number: i64| Lit::from_dimacs(number as isize);
        let mut solver = Solver::new();
        let highest = self
            .units
            .iter()
            .flatten()
            .flat_map(|(_, term)| term)
            .map(|it| it.abs())
            .max()
            .unwrap();
        for clause in self.clauses.iter().chain([&vec![highest, -highest]]) {
            solver.add_clause(&Vec::from_iter(clause.iter().copied().map(literal)));
        }
        let mut boards = BTreeSet::new();
        while solver.solve().unwrap() {
            let model = solver.model().unwrap();
            let holds =
                |(_, term): &&(At, Vec<i64>)| term.iter().all(|&it| model.contains(&literal(it)));
            let queens: BTreeSet<At> =
                self.units.iter().flatten().filter(holds).map(|(at, _)| *at).collect();
            let board: Board = queens.iter().map(|&(_, col)| col as u32 + 1).collect();
            if !queens.iter().map(|&(row, _)| row).eq(0..self.n)
                || !Case::empty(self.n as u32).is_solved_by(&board)
            {
                return None;
            }
            boards.insert(board);
            solver.add_clause(&Vec::from_iter(model.iter().map(|&it| !it)));
        }
        Some(boards)
    }
}
