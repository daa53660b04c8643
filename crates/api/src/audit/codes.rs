//! The layouts in which several variables spell where a queen stands: log, order and queens' lines.

use std::ops::RangeInclusive;

use nq_sat_board::{Col, Row, Shape, Square};
use nq_sat_encode::{Layout, Lit, Role, Term, Var};

use super::cnf::Cnf;
use super::guesses;
use super::map::Map;
use super::used::Used;

/// Smaller boards have too few pairs of squares to tell layouts apart.
pub(super) const SIZES: RangeInclusive<u32> = 4..=100;

/// Each square of queens' lines has n terms.
const LINES_UP_TO: u32 = 32;

/// The variables of each *unit*, which is a row, or under queens' lines a queen.
pub(super) type Units = Vec<Vec<Var>>;

/// How the variables of a unit spell a square.
#[derive(Clone, Copy, Debug)]
pub(super) enum Code {
    /// The column as a binary number, where the leftmost is `first`.
    Log { is_high_first: bool, first: u32 },
    /// Whether the column is at most 0, 1, 2 and so on, or the opposites. `skipped` variables that never
    /// change stand before those.
    Order { is_at_most: bool, skipped: usize },
    /// A variable for each row, and then one for each column.
    Lines,
}

/// Each number of variables that a unit may have, with the codes of that width.
pub(super) fn by_width(n: u32) -> Vec<(usize, Vec<Code>)> {
    let mut all = Vec::new();
    for bits in (n - 1).ilog2() + 1..=n.ilog2() + 1 {
        let mut codes = Vec::new();
        for first in (0..2).filter(|first| n + first <= 1 << bits) {
            codes.extend([false, true].map(|is_high_first| Code::Log { is_high_first, first }));
        }
        all.push((bits as usize, codes));
    }
    for (width, skips) in [(n - 1, 0..=0), (n, 0..=1), (n + 1, 1..=1)] {
        let both = |skipped| [true, false].map(|is_at_most| Code::Order { is_at_most, skipped });
        all.push((width as usize, skips.flat_map(both).collect()));
    }
    if n <= LINES_UP_TO {
        all.push((2 * n as usize, vec![Code::Lines]));
    }
    all
}

/// The ways in which a program may have numbered n units of this width.
pub(super) fn numberings(
    n: usize,
    width: usize,
    code: Code,
    cnf: &Cnf,
    used: &Used,
    commented: &[Map],
) -> Vec<Units> {
    let (all, count) = (&used.variables, n * width);
    let mut runs = Vec::new();
    if all.len() >= count {
        // Helpers come after the units, or before them.
        runs.extend([all[..count].to_vec(), all[all.len() - count..].to_vec()]);
    }
    // This one still fits where a few variables are in no clause.
    let plain: Vec<_> = (0..count).map(Var::from_index).collect();
    if plain.iter().filter(|&&it| used.place(it).is_none()).count() < width.min(n) {
        runs.push(plain);
    }
    if let Code::Lines = code {
        // Each queen has two at-least-one clauses, which show its variables among any helpers.
        runs.extend(Some(guesses::in_clauses_of(cnf, n)).filter(|run| run.len() == count));
    }
    for map in commented.iter().filter(|map| map.shape().area() == count) {
        runs.push(map.queens.iter().map(|(_, queen)| queen.var()).collect());
    }
    // How far a number moves from unit to unit, from rows to columns, and from one variable to the next.
    let (half, steps) = match code {
        Code::Lines => (
            n,
            vec![
                [2 * n, n, 1],
                [n, n * n, 1],
                [2 * n, 1, 2],
                [1, n * n, n],
                [1, n, 2 * n],
                [2, 1, 2 * n],
            ],
        ),
        _ => (width, vec![[width, 0, 1], [1, 0, n]]),
    };
    let mut found = Vec::new();
    for run in runs {
        for &[to_unit, to_half, to_next] in &steps {
            let variable =
                |unit, at| run[unit * to_unit + at / half * to_half + at % half * to_next];
            let units: Units =
                (0..n).map(|unit| (0..width).map(|at| variable(unit, at)).collect()).collect();
            if !found.contains(&units) {
                found.push(units);
            }
        }
    }
    found
}

impl Code {
    /// The value of each variable of a unit whose queen is on the square.
    pub(super) fn spell(self, unit: &[Var], square: Square) -> Term {
        let (row, col) = (square.row.0 as usize, square.col.0 as usize);
        let value = |at: usize| match self {
            Self::Log { first, .. } => ((square.col.0 + first) >> self.bit(unit, at)) & 1 == 1,
            Self::Order { is_at_most, skipped } => (col + skipped <= at) == is_at_most,
            Self::Lines => at == row || at == unit.len() / 2 + col,
        };
        (0..unit.len()).map(|at| unit[at].lit(value(at))).collect()
    }

    fn bit(self, unit: &[Var], at: usize) -> usize {
        if let Self::Log { is_high_first: true, .. } = self { unit.len() - 1 - at } else { at }
    }

    /// `aliases` are numbers past the last column, each with the column for which it stands too.
    pub(super) fn layout(self, units: &Units, aliases: &[(u32, u32)]) -> Layout {
        let shape = Shape::from(units.len() as u32);
        let mut terms: Vec<_> = shape.squares().map(|square| self.terms(units, square)).collect();
        let mut roles = Vec::new();
        for (number, unit) in (0..).zip(units) {
            for &(alias, col) in aliases {
                terms[shape.index(Square::new(number, col))]
                    .push(self.spell(unit, Square::new(number, alias)));
            }
            for (at, &variable) in unit.iter().enumerate() {
                roles.extend(self.role(units, number, at).map(|role| (variable, role)));
            }
        }
        let (name, words) = self.name(units[0].len());
        Layout::new(name, words, shape, terms, roles)
    }

    fn terms(self, units: &Units, square: Square) -> Vec<Term> {
        let (n, row, col) = (units.len(), square.row.0 as usize, square.col.0 as usize);
        match self {
            Self::Log { .. } => vec![self.spell(&units[row], square)],
            Self::Order { is_at_most, skipped } => {
                let at_most = |col: usize| -> Lit { units[row][col + skipped].lit(is_at_most) };
                let not_further_left = (col > 0).then(|| !at_most(col - 1));
                let not_further_right = (col + 1 < n).then(|| at_most(col));
                vec![not_further_left.into_iter().chain(not_further_right).collect()]
            }
            Self::Lines => {
                units.iter().map(|it| vec![it[row].positive(), it[n + col].positive()]).collect()
            }
        }
    }

    fn role(self, units: &Units, unit: u32, at: usize) -> Option<Role> {
        let n = units.len();
        let square =
            |col: Option<usize>| Some(Square::new(unit, col.filter(|&col| col < n)? as u32));
        match self {
            Self::Log { .. } => Some(Role::Bit(Row(unit), self.bit(&units[0], at) as u32)),
            Self::Order { is_at_most: true, skipped } => {
                square(at.checked_sub(skipped)).map(Role::AtMost)
            }
            Self::Order { skipped, .. } => square((at + 1).checked_sub(skipped)).map(Role::AtLeast),
            Self::Lines if at < n => Some(Role::InRow(unit, Row(at as u32))),
            Self::Lines => Some(Role::InColumn(unit, Col((at - n) as u32))),
        }
    }

    fn name(self, width: usize) -> (&'static str, String) {
        match self {
            Self::Log { is_high_first, first } => {
                let end = if is_high_first { "high" } else { "low" };
                (
                    "log",
                    format!(
                        "the column of each row, from {first}, in {width} bits with the {end} bit first"
                    ),
                )
            }
            Self::Order { is_at_most, .. } => {
                let side = if is_at_most { "at most" } else { "at least" };
                (
                    "order",
                    format!(
                        "{width} variables for each row, which say that its column is {side} c"
                    ),
                )
            }
            Self::Lines => {
                ("queens' lines", "a variable for each queen in each row and in each column".into())
            }
        }
    }
}
