//! What each helper variable of a formula stands for.

use std::io;

use nq_sat_board::{Naming, Shape, Square};

use crate::{ClauseSink, Lit, Meaning, Numbering, Var};

/// How many runs of squares are kept and named.
const MOST_RUNS: usize = 8;

/// The meanings of the helpers of one formula.
pub struct Legend<'a> {
    numbering: &'a Numbering,
    shape: Shape,
    variables: usize,
    helpers: Vec<Option<Helper>>,
}

#[derive(Clone)]
enum Helper {
    /// If false, the variable means the opposite.
    AtLeast(usize, Area, bool),
    /// A wire inside a sorting network: one of these is true.
    Gate(Vec<Lit>),
    Bit(usize, usize, Area),
    Impossible,
}

/// Squares, as runs along a line or as blocks of whole rows or columns.
#[derive(Clone, Default)]
struct Area {
    runs: Vec<Run>,
    /// The squares that are in none of them.
    more: usize,
}

#[derive(Clone, Copy)]
struct Run {
    first: Square,
    last: Square,
    squares: usize,
}

impl<'a> Legend<'a> {
    /// It is empty until a formula with this numbering is streamed into it.
    pub(crate) fn new(numbering: &'a Numbering) -> Self {
        Self { numbering, shape: numbering.shape(), variables: 0, helpers: Vec::new() }
    }

    /// Which variables are no helpers.
    pub fn numbering(&self) -> &Numbering {
        self.numbering
    }

    /// What it means that a helper is true, such as `a queen on a8 to c8`. Other helpers are `#17`.
    pub fn describe(&self, variable: Var, names: &dyn Naming) -> Option<String> {
        if let Some(layout) = self.numbering.layout() {
            return layout.describe(variable, names);
        }
        Some(match self.helper(variable)? {
            Helper::AtLeast(queens, area, is_positive) => {
                let area =
                    area.describe(if *queens == 1 { "or" } else { "and" }, self.shape, names);
                let queens = match (queens, is_positive) {
                    (1, true) => "a queen".into(),
                    (1, false) => "no queen".into(),
                    (_, true) => format!("at least {queens} queens"),
                    (_, false) => format!("fewer than {queens} queens"),
                };
                format!("{queens} on {area}")
            }
            Helper::Gate(inputs) => {
                let name = |input: &Lit| {
                    let square = self.numbering.square(input.var()).map(|it| names.square(it));
                    let not = if input.is_positive() { "" } else { "not " };
                    format!("{not}{}", square.unwrap_or(format!("#{}", input.var())))
                };
                Vec::from_iter(inputs.iter().map(name)).join(" or ")
            }
            Helper::Bit(bit, width, area) => {
                let place = if *width == 1 { "place" } else { "pair" };
                format!(
                    "bit {bit} of the queen's {place} on {}",
                    area.describe("or", self.shape, names)
                )
            }
            Helper::Impossible => "a rule that cannot hold".into(),
        })
    }

    fn helper(&self, variable: Var) -> Option<&Helper> {
        self.helpers.get(variable.index().checked_sub(self.numbering.squares())?)?.as_ref()
    }

    /// The squares of literals that each mean a queen somewhere.
    fn area<'l>(&self, literals: impl Iterator<Item = &'l Lit>) -> Option<Area> {
        let mut area = Area::default();
        for literal in literals {
            match (self.numbering.square(literal.var()), self.helper(literal.var())) {
                (Some(on), _) if literal.is_positive() => {
                    area.add(Run { first: on, last: on, squares: 1 }, self.shape)
                }
                (_, Some(Helper::AtLeast(1, own, sign))) if *sign == literal.is_positive() => {
                    own.runs.iter().for_each(|&run| area.add(run, self.shape));
                    area.more += own.more;
                }
                _ => return None,
            }
        }
        Some(area)
    }
}

impl ClauseSink for Legend<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        if self.variables > self.numbering.squares() {
            self.helpers.push(None);
        }
        Lit::from_index(self.variables - 1, true)
    }

    fn clause(&mut self, _: &[Lit]) {}

    fn status(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn means(&mut self, literal: Lit, meaning: Meaning) {
        let Some(place) = literal.index().checked_sub(self.numbering.squares()) else { return };
        // A network learns only afterwards which of its wires are counts.
        if !matches!(self.helpers[place], None | Some(Helper::Gate(_))) {
            return;
        }
        let at_least = |queens, area| Helper::AtLeast(queens, area, literal.is_positive());
        self.helpers[place] = match meaning {
            Meaning::AtLeast(queens, literals) => Some(match self.area(literals.iter()) {
                Some(area) => at_least(queens, area),
                None => Helper::Gate(literals.to_vec()),
            }),
            Meaning::AnyOfEvery(step, literals) => {
                self.area(literals.iter().step_by(step)).map(|area| at_least(1, area))
            }
            Meaning::Bit(bit, width, literals) => {
                self.area(literals.iter()).map(|area| Helper::Bit(bit, width, area))
            }
            Meaning::Impossible => Some(Helper::Impossible),
        };
    }
}

impl Area {
    fn add(&mut self, run: Run, shape: Shape) {
        let joined = self.runs.last().and_then(|last| last.joined(run, shape));
        match joined {
            Some(joined) if self.more == 0 => {
                self.runs.pop();
                self.add(joined, shape);
            }
            _ if self.runs.len() < MOST_RUNS => self.runs.push(run),
            _ => self.more += run.squares,
        }
    }

    fn describe(&self, and: &str, shape: Shape, names: &dyn Naming) -> String {
        let mut words: Vec<_> = self.runs.iter().map(|run| run.describe(shape, names)).collect();
        match self.more {
            0 => {}
            1 => words.push("1 more square".into()),
            more => words.push(format!("{more} more squares")),
        }
        let last = words.pop().unwrap_or_default();
        if words.is_empty() { last } else { format!("{} {and} {last}", words.join(", ")) }
    }
}

impl Run {
    /// How far it goes down, and to the right.
    fn extent(self) -> (i64, i64) {
        let apart = |from: u32, to: u32| i64::from(to) - i64::from(from);
        (apart(self.first.row.0, self.last.row.0), apart(self.first.col.0, self.last.col.0))
    }

    /// The step from each square to the next, if they are neighbours along a line.
    fn step(self) -> Option<(i64, i64)> {
        let ((down, right), steps) = (self.extent(), self.squares as i64 - 1);
        let step = (down.signum(), right.signum());
        ((step.0 * steps, step.1 * steps) == (down, right)).then_some(step)
    }

    /// Whether it is whole rows, or whole columns.
    fn is_block(self, shape: Shape) -> bool {
        let (down, right) = self.extent();
        let is_whole = down + 1 == shape.height.into() || right + 1 == shape.width.into();
        is_whole && down >= 0 && right >= 0 && (down + 1) * (right + 1) == self.squares as i64
    }

    fn joined(self, next: Self, shape: Shape) -> Option<Self> {
        let both =
            Self { first: self.first, last: next.last, squares: self.squares + next.squares };
        let is_along =
            |step| [self, next].iter().all(|it| it.squares == 1 || it.step() == Some(step));
        let gap = Self { first: self.last, last: next.first, squares: 2 };
        let is_line = both.step().is_some_and(|step| is_along(step) && gap.step() == Some(step));
        (is_line || [self, next, both].iter().all(|it| it.is_block(shape))).then_some(both)
    }

    fn describe(self, shape: Shape, names: &dyn Naming) -> String {
        let Self { first, last, squares } = self;
        match self.step() {
            _ if squares == 1 => names.square(first),
            Some(_) => format!("{} to {}", names.square(first), names.square(last)),
            None if squares == shape.area() => "the board".into(),
            None if self.extent().1 + 1 == shape.width.into() => {
                format!("{} to {}", names.row(first.row), names.row(last.row))
            }
            None => format!("{} to {}", names.col(first.col), names.col(last.col)),
        }
    }
}
