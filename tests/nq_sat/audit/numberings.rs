//! Formulas as a class writes them, by an encoder of the tests' own, in numberings of every kind.

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::dimacs;
use crate::support::{Dir, Ran};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Plain,
    /// a·row + b·column + d, with a and b of any sign.
    Affine,
    /// Any numbers, with comments that name them.
    Commented,
    /// Any numbers, in at-least-one clauses that go through the board in order.
    Ordered,
    /// Any numbers, in a grid of their own.
    Mapped,
    /// Any numbers, and nothing that tells them.
    Hidden,
}

const KINDS: [Kind; 5] = [Kind::Plain, Kind::Affine, Kind::Commented, Kind::Ordered, Kind::Mapped];

/// What is left out, and what the report must then name.
const RULES: [(&str, &str); 4] = [
    ("column", "at most one queen in each column"),
    ("falling", "at most one queen in each diagonal"),
    ("rising", "at most one queen in each diagonal"),
    ("at least", "at least one queen in each row"),
];

pub(super) struct Homework {
    n: i64,
    kind: Kind,
    /// Of each square, row by row.
    pub(super) variables: Vec<i64>,
    /// Those that are left for helpers.
    spare: Vec<i64>,
    has_helpers: bool,
    pub(super) clauses: Vec<Vec<i64>>,
    pub(super) random: Pcg64Mcg,
}

impl Homework {
    pub(super) fn new(n: i64, kind: Kind, seed: u128, without: &str) -> Self {
        let mut random = Pcg64Mcg::new(seed << 16 | 1);
        let mut numbers: Vec<_> = (1..=5 * n * n).collect();
        let squares = (0..n * n).map(|i| (i / n, i % n));
        let variables: Vec<_> = match kind {
            Kind::Plain => (1..=n * n).collect(),
            Kind::Affine => {
                let (step, first) = (random.random_range(1..=2), random.random_range(1..=150));
                let stride =
                    step * n + random.random_range(0..=90) * i64::from(random.random_bool(0.7));
                let [turns, up, left] = random.random::<[bool; 3]>();
                let flip = |yes, line| if yes { n - 1 - line } else { line };
                let number = |(row, col)| first + stride * flip(up, row) + step * flip(left, col);
                squares
                    .map(|(row, col)| number(if turns { (col, row) } else { (row, col) }))
                    .collect()
            }
            _ => {
                numbers.shuffle(&mut random);
                numbers.split_off((4 * n * n) as usize)
            }
        };
        if let Kind::Plain | Kind::Affine = kind {
            let highest = variables.iter().max().unwrap();
            numbers = numbers.iter().rev().map(|number| highest + number).collect();
        }
        let has_helpers = random.random();
        let mut this =
            Self { n, kind, variables, spare: numbers, has_helpers, clauses: Vec::new(), random };
        this.write_rules(without);
        this
    }

    fn lines(&self, of: impl Fn(i64, i64) -> i64) -> Vec<Vec<i64>> {
        let line = |number| {
            let squares =
                (0..).zip(&self.variables).filter(|(i, _)| of(i / self.n, i % self.n) == number);
            squares.map(|(_, &variable)| variable).collect()
        };
        (-self.n..2 * self.n).map(line).filter(|line: &Vec<_>| !line.is_empty()).collect()
    }

    fn write_rules(&mut self, without: &str) {
        let rows = self.lines(|row, _| row);
        let families = [
            ("row", rows.clone()),
            ("column", self.lines(|_, col| col)),
            ("falling", self.lines(|row, col| row - col)),
            ("rising", self.lines(|row, col| row + col)),
        ];
        if without != "at least" {
            self.clauses.extend(rows);
        }
        for (_, lines) in families.into_iter().filter(|(name, _)| *name != without) {
            lines.iter().for_each(|line| self.at_most_one(line));
        }
        if self.kind != Kind::Ordered {
            self.clauses.iter_mut().for_each(|clause| clause.shuffle(&mut self.random));
            self.clauses.shuffle(&mut self.random);
        }
    }

    fn at_most_one(&mut self, line: &[i64]) {
        let mut before = None;
        for (i, &queen) in line.iter().enumerate() {
            if !self.has_helpers {
                self.clauses.extend(line[..i].iter().map(|other| vec![-other, -queen]));
                continue;
            }
            let so_far = self.spare.pop().unwrap();
            self.clauses.push(vec![-queen, so_far]);
            if let Some(before) = before.replace(so_far) {
                self.clauses.extend([vec![-before, so_far], vec![-before, -queen]]);
            }
        }
    }

    pub(super) fn audit(&mut self, dir: &Dir, args: &str) -> Ran {
        let (n, style) = (self.n, self.random.random_range(0..5));
        let comment = |(i, variable): (i64, &i64)| {
            let (row, col) = (i / n, i % n);
            match style {
                0 => format!("c {variable} q_{row}_{col}\n"),
                1 => format!("c x[{}][{}] = {variable}\n", row + 1, col + 1),
                2 => format!("c var {variable}: row {}, column {}\n", row + 1, col + 1),
                3 => format!("c {variable} {}{}\n", char::from(b'a' + col as u8), n - row),
                _ => format!("c Queen({row}, {col}) -> {variable}\n"),
            }
        };
        let named = (0..).zip(&self.variables).filter(|_| self.kind == Kind::Commented);
        dir.write("work.cnf", named.map(comment).collect::<String>() + &dimacs(&self.clauses));
        let rows = self.variables.chunks(n as usize).map(|row| format!("{row:?}\n"));
        dir.write("map.txt", rows.collect::<String>());
        let map = if self.kind == Kind::Mapped { "--map map.txt" } else { "" };
        dir.nq(&format!("audit work.cnf {map} {args}"))
    }
}

fn size(seed: u128) -> i64 {
    [5, 6, 7, 8, 8, 9, 10, 14][seed as usize % 8]
}

#[test]
fn a_right_formula_passes_in_every_kind_of_numbering() {
    let dir = Dir::new();
    for (seed, kind) in (0..16).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        let n = size(seed);
        let mut work = Homework::new(n, kind, seed, "");
        for args in [format!("-n {n} --format json"), "--format json".into()] {
            let report = work.audit(&dir, &args).exits(0).json();
            assert_eq!(report["numbering"].is_null(), kind == Kind::Plain, "{kind:?} {seed}");
        }
        if kind != Kind::Mapped {
            let other =
                work.audit(&dir, &format!("-n {}", n + [1, -1][seed as usize % 2])).exits(1);
            assert!(
                other.out.contains(&format!("a right formula, but of the {n}x{n} board")),
                "{other:?}"
            );
        }
    }
}

#[test]
fn a_missing_rule_is_named_in_every_kind_of_numbering() {
    let dir = Dir::new();
    for (seed, kind) in (0..8).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        for (rule, named) in RULES {
            let mut work = Homework::new(size(seed), kind, seed, rule);
            let ran = work.audit(&dir, &format!("-n {}", size(seed)));

            let text = ran.exits(1).out;
            let turned = "at most one queen in each row (each column, if";
            let is_turned = kind == Kind::Affine && rule == "column" && text.contains(turned);
            assert!(text.contains(named) || is_turned, "{kind:?} {seed} {rule}: {text}");
            assert!(text.contains("complete: yes"), "{kind:?} {seed} {rule}: {text}");
            if kind != Kind::Affine && named.ends_with("diagonal") {
                let from = if rule == "falling" { "from top left" } else { "from bottom left" };
                assert!(text.contains(from), "{kind:?} {seed} {rule}: {text}");
            }
        }
    }
}

#[test]
fn a_clause_too_many_is_blamed_in_every_kind_of_numbering() {
    let dir = Dir::new();
    for (seed, kind) in (0..6).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        let mut work = Homework::new(8, kind, seed, "");
        // Both are queens of [1, 5, 8, 6, 3, 7, 2, 4].
        let clause = vec![-work.variables[0], -work.variables[12]];
        work.clauses.push(clause.clone());
        let text = work.audit(&dir, "-n 8").exits(1).out;
        assert!(
            text.starts_with("wrong: the clause on line ")
                && text.contains("sound: yes")
                && text.contains(&format!("{} {} 0", clause[0], clause[1])),
            "{text}"
        );
    }
}

#[test]
fn a_numbering_in_no_order_is_found() {
    let dir = Dir::new();
    for seed in 0..48 {
        let n = size(seed);
        let mut work = Homework::new(n, Kind::Hidden, seed, "");
        if seed % 3 > 0 {
            // The very variables of the plain numbering, in another order, and then with whole rows.
            let mut order: Vec<i64> = (1..=n * n).collect();
            let run = if seed % 3 == 1 { n * n } else { n };
            order.chunks_mut(run as usize).for_each(|run| run.shuffle(&mut work.random));
            work = Homework::new(n, Kind::Plain, seed, "");
            let literals =
                work.clauses.iter_mut().flatten().filter(|literal| literal.abs() <= n * n);
            literals.for_each(|literal| {
                *literal = literal.signum() * order[literal.unsigned_abs() as usize - 1]
            });
        }
        let ran = work.audit(&dir, &format!("-n {n} --format json"));
        assert_eq!(ran.exits(0).json()["layout"], "direct");
    }
}

#[test]
fn a_map_is_read_as_people_write_it() {
    let dir = Dir::new();
    let mut work = Homework::new(4, Kind::Hidden, 1, "");
    work.audit(&dir, "");
    let rows: Vec<Vec<_>> =
        work.variables.chunks(4).map(|row| row.iter().map(i64::to_string).collect()).collect();
    let joined = |cells: &str, lines: &str| {
        rows.iter().map(|row| row.join(cells)).collect::<Vec<_>>().join(lines)
    };
    for map in [
        format!("\u{feff}{}\r\n", joined(",", "\r\n")),
        format!("My variables\n# 4 queens\n\n{}", joined("\t", "\n")),
        joined(".0 ", "e+00\n"),
        format!("[[{}]]", joined(", ", "], [")),
        format!("| {} |", joined(" | ", " |\n| ")),
        format!("a;b;c;d\n\"{}\"", joined("\";\"", "\"\n\"")),
    ] {
        dir.write("map", map).nq("audit work.cnf --map map").exits(0);
    }
    for (map, cause) in [
        ("1 2\n3", "line 2"),
        ("1 2\n2 3", "stands for two squares"),
        ("1 2.5\n3 4", "found `2.5`"),
        ("1 2 3", "3 in all"),
        ("", "0 in all"),
        ("1 2\n3 4", "the puzzle of the 4x4 board"),
    ] {
        dir.write("map", map).nq("audit work.cnf -n 4 --map map").refuses(cause);
    }
    let ran = dir.write("map", "0 1\n2 3").nq("audit work.cnf --map map").exits(1);
    assert!(ran.out.contains("variable 0 in the map"));
}

#[test]
fn a_slip_in_the_plain_numbering_is_no_other_numbering() {
    type Slip = fn(&mut Homework);
    let slips: [Slip; 4] = [
        // Diagonals that run on round the edge of the board.
        |work| (1..=9).for_each(|first| work.at_most_one(&Vec::from_iter((first..=64).step_by(9)))),
        // The same helpers for every line.
        |work| {
            let helpers = work.clauses.iter_mut().flatten().filter(|literal| literal.abs() > 64);
            helpers
                .for_each(|literal| *literal = literal.signum() * (65 + (literal.abs() - 1) % 8));
            work.clauses.push(vec![-1]);
        },
        |work| work.clauses.push((1..=4).collect()),
        |work| work.clauses.extend((1..=54).map(|square| vec![-square, -square - 10])),
    ];
    let dir = Dir::new();
    for (seed, slip) in (0..6).flat_map(|seed| slips.map(|slip| (seed, slip))) {
        let mut work = Homework::new(8, Kind::Plain, seed, "");
        slip(&mut work);
        let report = work.audit(&dir, "-n 8 --format json").exits(1).json();
        assert!(report["complete"] == false && report["numbering"].is_null(), "{report}");
    }
}

/// A tree of "or" gates has many short at-least-one clauses, which are not the rows of a small board.
#[test]
fn helpers_show_no_size() {
    let dir = Dir::new();
    for seed in 0..24 {
        let n = size(seed).min(8);
        let kind = [Kind::Plain, Kind::Commented, Kind::Hidden][seed as usize % 3];
        let mut work = Homework::new(n, kind, seed, "at least");
        let (mut all, mut fresh) = (Vec::new(), 500..);
        for row in work.variables.clone().chunks(n as usize) {
            let mut none_yet = fresh.next().unwrap();
            work.clauses.push(vec![row[0], none_yet]);
            for &queen in &row[1..] {
                let next = fresh.next().unwrap();
                work.clauses.push(vec![-none_yet, queen, next]);
                none_yet = next;
            }
            all.push(none_yet);
        }
        let root = 1_000;
        work.clauses.extend(all.iter().map(|none| vec![-root, -none]).chain([vec![root]]));
        let with_size = work.audit(&dir, &format!("-n {n}")).exits(0);
        let without = work.audit(&dir, "");
        let size = format!("{n}x{n}");
        assert!(without.out.is_empty() || without.out.contains(&size), "{without:?}");
        assert!(without.code == with_size.code || without.err.contains("give -n N"), "{without:?}");
    }
}
