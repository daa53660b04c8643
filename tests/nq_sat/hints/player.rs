//! A position, its solutions by brute force, and the first three levels of logic by their definitions.
//! It shares no code with the product. Squares count from 1.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::oracle::{At, attacks};

pub(super) type Squares = BTreeSet<At>;

#[derive(Clone, Debug)]
pub(super) struct Position {
    pub(super) n: u32,
    pub(super) stars: usize,
    /// Empty under the classic rules.
    pub(super) regions: Vec<Vec<u32>>,
    pub(super) queens: Squares,
    pub(super) crosses: Squares,
}

pub(super) fn squares(list: &Value) -> Squares {
    serde_json::from_value(list.clone()).unwrap_or_default()
}

impl Position {
    pub(super) fn read(line: &str) -> Self {
        let json: Value = serde_json::from_str(line).unwrap();
        Self {
            n: json["n"].as_u64().unwrap() as u32,
            stars: json["stars"].as_u64().unwrap_or(1) as usize,
            regions: serde_json::from_value(json["regions"].clone()).unwrap_or_default(),
            queens: squares(&json["queens"]),
            crosses: squares(&json["blocked"]),
        }
    }

    pub(super) fn json(&self) -> String {
        let mut json = json!({"n": self.n, "queens": self.queens, "blocked": self.crosses});
        if !self.regions.is_empty() {
            (json["regions"], json["stars"]) = (json!(self.regions), json!(self.stars));
        }
        json.to_string()
    }

    pub(super) fn board(&self) -> impl Iterator<Item = At> + use<> {
        let n = self.n;
        (1..=n).flat_map(move |row| (1..=n).map(move |col| (row, col)))
    }

    fn families(&self) -> std::ops::Range<usize> {
        0..if self.regions.is_empty() { 2 } else { 3 }
    }

    /// Its row, its column or its region.
    fn house(&self, family: usize, (row, col): At) -> u32 {
        [row, col]
            .get(family)
            .copied()
            .unwrap_or_else(|| self.regions[row as usize - 1][col as usize - 1])
    }

    /// Whether one more queen breaks no rule.
    fn fits(&self, queen: At, others: impl Iterator<Item = At> + Clone) -> bool {
        let is_near = |other: At| {
            if self.regions.is_empty() {
                attacks(queen, other)
            } else {
                queen.0.abs_diff(other.0) < 2 && queen.1.abs_diff(other.1) < 2
            }
        };
        let mates = |family| {
            others.clone().filter(|&it| self.house(family, it) == self.house(family, queen)).count()
        };
        !others.clone().any(is_near) && self.families().all(|family| mates(family) < self.stars)
    }

    pub(super) fn has_clash(&self) -> bool {
        self.queens
            .iter()
            .any(|&queen| !self.fits(queen, self.queens.iter().copied().filter(|&it| it != queen)))
    }

    pub(super) fn solutions(&self) -> Vec<Squares> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), &mut found);
        found.retain(|solution| solution.is_superset(&self.queens));
        found
    }

    fn extend(&self, queens: &mut Vec<At>, found: &mut Vec<Squares>) {
        let row = (queens.len() / self.stars) as u32 + 1;
        if row > self.n {
            return found.push(queens.iter().copied().collect());
        }
        let after = queens.last().filter(|last| last.0 == row).map_or(0, |last| last.1);
        for queen in (after + 1..=self.n).map(|col| (row, col)) {
            if !self.crosses.contains(&queen) && self.fits(queen, queens.iter().copied()) {
                queens.push(queen);
                self.extend(queens, found);
                queens.pop();
            }
        }
    }

    pub(super) fn unmarked(&self) -> Squares {
        self.board().filter(|it| !self.queens.contains(it) && !self.crosses.contains(it)).collect()
    }

    fn open(&self) -> Squares {
        self.unmarked()
            .into_iter()
            .filter(|&it| self.fits(it, self.queens.iter().copied()))
            .collect()
    }

    /// For each house, the queens that it needs and the squares that it has.
    fn wants(&self) -> Vec<(usize, usize)> {
        let open = self.open();
        let houses =
            self.families().flat_map(|family| (1..=self.n).map(move |house| (family, house)));
        let within = |set: &Squares, (family, house)| {
            set.iter().filter(|&&it| self.house(family, it) == house).count()
        };
        houses
            .map(|house| (self.stars - within(&self.queens, house), within(&open, house)))
            .collect()
    }

    pub(super) fn is_starved(&self) -> bool {
        self.wants().iter().any(|(needs, has)| has < needs)
    }

    pub(super) fn is_starved_by(&self, queen: At) -> bool {
        Self { queens: &self.queens | &[queen].into(), ..self.clone() }.is_starved()
    }

    pub(super) fn is_needed(&self, square: At) -> bool {
        !self.is_starved()
            && Self { crosses: &self.crosses | &[square].into(), ..self.clone() }.is_starved()
    }

    fn has_confinement(&self) -> bool {
        let (open, wants) = (self.open(), self.wants());
        let needs = |family: usize, houses: u32| -> usize {
            (0..self.n as usize)
                .filter(|house| houses >> house & 1 == 1)
                .map(|house| wants[family * self.n as usize + house].0)
                .sum()
        };
        let bit = |family, square: &At| 1u32 << (self.house(family, *square) - 1);
        let pairs =
            self.families().flat_map(|inner| self.families().map(move |outer| (inner, outer)));
        pairs.filter(|(inner, outer)| inner != outer).any(|(inner, outer)| {
            (1..1u32 << self.n).any(|these| {
                let within = open.iter().filter(|it| bit(inner, it) & these != 0);
                let those = within.fold(0, |those, it| those | bit(outer, it));
                needs(inner, these) == needs(outer, those)
                    && open
                        .iter()
                        .any(|it| bit(outer, it) & those != 0 && bit(inner, it) & these == 0)
            })
        })
    }

    /// The lowest level that has a step, or 4 for a higher one. Level 2 only counts squares here.
    pub(super) fn easiest_level(&self) -> u64 {
        if self.open() != self.unmarked()
            || self.wants().iter().any(|&(needs, has)| needs > 0 && needs == has)
        {
            1
        } else if self.open().into_iter().any(|queen| self.is_starved_by(queen)) {
            2
        } else if self.has_confinement() {
            3
        } else {
            4
        }
    }
}
