//! A local search for queens that dominate, where a board is too large for any tree. It proves nothing.
//!
//! Each step takes the queen that is missed least, and puts her where she mends most. A constraint that
//! stays broken grows heavier, until mending it is worth breaking others. After Gao, Yao, Weise and Li,
//! "An efficient local search heuristic with row weighting for the unicost set covering problem" (2015).

use nq_sat_board::{Label, Square, Stop, System};

use super::tree::Numbers;
use crate::search::dice::Dice;

/// The state of the search, which goes on from call to call. No clock or seed affects it.
pub struct Repair {
    rules: Vec<Rule>,
    /// The rules of each open square.
    rules_of: Vec<Vec<u32>>,
    /// What a queen on each square mends, less what she breaks, by weight.
    worth: Vec<i64>,
    /// The step at which each square last got or lost its queen.
    changed: Vec<u64>,
    has_queen: Vec<bool>,
    queens: Vec<u32>,
    wanted: usize,
    broken: Vec<u32>,
    open: Vec<Square>,
    dice: Dice,
    steps: u64,
    /// Counted updates, which take about a nanosecond each.
    worked: u64,
}

/// Squares that need a queen, or else squares that hold one at most.
struct Rule {
    squares: Vec<u32>,
    needs_one: bool,
    weight: i64,
    queens: u32,
    /// The XOR of its queens' squares, which names a lone one.
    holder: u32,
}

impl Rule {
    fn is_broken(&self) -> bool {
        if self.needs_one { self.queens == 0 } else { self.queens > 1 }
    }
}

impl Repair {
    /// For a domination that says how many queens it takes.
    pub fn new(system: &System) -> Self {
        let (numbers, squares) = (Numbers::new(system), system.open.len());
        let mut repair = Self {
            rules: Vec::new(),
            rules_of: vec![Vec::new(); squares],
            worth: vec![0; squares],
            changed: vec![0; squares],
            has_queen: vec![false; squares],
            queens: Vec::new(),
            wanted: system.queens.unwrap_or(0) as usize,
            broken: Vec::new(),
            open: system.open.clone(),
            dice: Dice::new(),
            steps: 0,
            worked: 0,
        };
        let constraints = system.constraints.iter().filter(|each| each.label != Label::Total);
        for (number, constraint) in (0..).zip(constraints) {
            let squares = Vec::from_iter(numbers.of_all(&constraint.squares));
            let needs_one = constraint.least > 0;
            for &square in &squares {
                repair.rules_of[square as usize].push(number);
                repair.worth[square as usize] += i64::from(needs_one);
            }
            repair.broken.extend(needs_one.then_some(number));
            repair.rules.push(Rule { squares, needs_one, weight: 1, queens: 0, holder: 0 });
        }
        repair
    }

    /// Goes on until it has had so many nanoseconds in all, or a stop, or has queens that break no constraint.
    pub fn work_until(&mut self, nanoseconds: u64, stop: &Stop) -> Option<Vec<Square>> {
        while self.queens.len() < self.wanted || !self.broken.is_empty() {
            if self.worked >= nanoseconds || stop.check().is_err() {
                return None;
            }
            self.step();
        }
        Some(self.queens.iter().map(|&queen| self.open[queen as usize]).collect())
    }

    fn step(&mut self) {
        self.steps += 1;
        self.worked += 100 + self.queens.len() as u64;
        if self.queens.len() == self.wanted {
            self.weigh_the_broken();
            if let Some(queen) = self.least_missed() {
                self.queens.retain(|&other| other != queen);
                self.flip(queen);
            }
        }
        if self.queens.len() < self.wanted
            && let Some(square) = self.best_square()
        {
            self.queens.push(square);
            self.flip(square);
        }
    }

    fn weigh_the_broken(&mut self) {
        for &number in &self.broken {
            let rule = &mut self.rules[number as usize];
            rule.weight += 1;
            let change = if rule.needs_one { 1 } else { -1 };
            rule.squares.iter().for_each(|&square| self.worth[square as usize] += change);
            self.worked += rule.squares.len() as u64;
        }
    }

    /// The queen of the last step stays, unless she is alone.
    fn least_missed(&self) -> Option<u32> {
        let rank = |&queen: &u32| {
            let changed = self.changed[queen as usize];
            (changed + 1 == self.steps, self.worth[queen as usize], changed)
        };
        self.queens.iter().copied().min_by_key(rank)
    }

    /// Among those that mend one undominated square. It is not the one that this step has emptied.
    fn best_square(&mut self) -> Option<u32> {
        let rule = self.dice.pick(&self.broken).map(|number| &self.rules[number as usize]);
        let rank = |&square: &u32| {
            let changed = self.changed[square as usize];
            (changed == self.steps, -self.worth[square as usize], changed)
        };
        let is_empty = |&square: &u32| !self.has_queen[square as usize];
        match rule.filter(|rule| rule.needs_one) {
            Some(rule) => rule.squares.iter().copied().min_by_key(rank),
            None => {
                self.worked += self.open.len() as u64;
                (0..self.open.len() as u32).filter(is_empty).min_by_key(rank)
            }
        }
    }

    /// Puts a queen down, or takes her away. The worth of her own square stays what it is.
    fn flip(&mut self, square: u32) {
        let is_put = !self.has_queen[square as usize];
        (self.has_queen[square as usize], self.changed[square as usize]) = (is_put, self.steps);
        let own_worth = self.worth[square as usize];
        for &number in &self.rules_of[square as usize] {
            let rule = &mut self.rules[number as usize];
            let (was_broken, before) = (rule.is_broken(), rule.holder);
            rule.queens = if is_put { rule.queens + 1 } else { rule.queens - 1 };
            rule.holder ^= square;
            let change = if is_put { -rule.weight } else { rule.weight };
            match rule.queens - u32::from(is_put) {
                0 => {
                    rule.squares.iter().for_each(|&other| self.worth[other as usize] += change);
                    self.worked += rule.squares.len() as u64;
                }
                1 => self.worth[if is_put { before } else { rule.holder } as usize] += change,
                _ => {}
            }
            if rule.is_broken() && !was_broken {
                self.broken.push(number);
            }
        }
        self.worth[square as usize] = own_worth;
        self.broken.retain(|&number| self.rules[number as usize].is_broken());
        self.worked += 4 * self.rules_of[square as usize].len() as u64 + self.broken.len() as u64;
    }
}
