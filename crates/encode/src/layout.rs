//! Which values of a formula's variables put a queen on each square, where no variable of its own does.

use std::collections::HashSet;

use nq_sat_board::{Col, Naming, Row, Shape, Square, Symmetry};

use crate::{ClauseList, Lit, Var};

/// Literals that together put a queen on a square.
pub type Term = Vec<Lit>;

/// What it means that a variable of a [`Layout`] is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The square has a queen.
    Queen(Square),
    /// The square has none.
    Empty(Square),
    /// This bit is set in the column of the row's queen. The lowest is bit 0.
    Bit(Row, u32),
    /// The queen of the square's row stands there or to the left.
    AtMost(Square),
    /// The queen of the square's row stands there or to the right.
    AtLeast(Square),
    /// The queen of this number, from 0, is in the row.
    InRow(u32, Row),
    /// The queen of this number, from 0, is in the column.
    InColumn(u32, Col),
}

/// For each square, the terms of which any one puts a queen there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Its kind, such as `log`.
    pub name: &'static str,
    /// What its variables say.
    pub words: String,
    shape: Shape,
    terms: Vec<Vec<Term>>,
    /// Both are sorted by variable.
    variables: Vec<Var>,
    roles: Vec<(Var, Role)>,
    /// What takes the squares of the roles to those of the terms.
    turn: Option<Symmetry>,
}

impl Layout {
    /// `terms` are those of each square, row by row.
    pub fn new(
        name: &'static str,
        words: String,
        shape: Shape,
        terms: Vec<Vec<Term>>,
        mut roles: Vec<(Var, Role)>,
    ) -> Self {
        let mut variables: Vec<_> = terms.iter().flatten().flatten().map(|it| it.var()).collect();
        variables.sort_unstable();
        variables.dedup();
        roles.sort_unstable_by_key(|&(variable, _)| variable);
        Self { name, words, shape, terms, variables, roles, turn: None }
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The variables that show the board, in order.
    pub fn variables(&self) -> &[Var] {
        &self.variables
    }

    /// The terms of a square.
    pub fn terms(&self, square: Square) -> &[Term] {
        &self.terms[self.shape.index(square)]
    }

    /// The literal that alone says whether a square has a queen, if there is one.
    pub fn queen_on(&self, square: Square) -> Option<Lit> {
        match self.terms(square) {
            [term] if term.len() == 1 => Some(term[0]),
            _ => None,
        }
    }

    /// Whether a queen can come to stand on some square in several ways.
    pub fn has_alternatives(&self) -> bool {
        self.terms.iter().any(|terms| terms.len() > 1)
    }

    /// The same variables on a board that is turned or reflected. This layout must not be an image itself.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut image = Self { turn: Some(symmetry), ..self.clone() };
        for square in self.shape.squares() {
            let to = self.shape.index(self.shape.image(square, symmetry));
            image.terms[to] = self.terms(square).to_vec();
        }
        image
    }

    /// The queens of a model, whatever rules they break.
    pub fn queens(&self, true_variables: &[Var]) -> Vec<Square> {
        let is_true: HashSet<_> = true_variables.iter().collect();
        let holds = |literal: &Lit| is_true.contains(&literal.var()) == literal.is_positive();
        let has_queen = |square: &Square| self.terms(*square).iter().any(|it| it.iter().all(holds));
        self.shape.squares().filter(has_queen).collect()
    }

    /// Gives each square a fresh variable, above the first `variables`, with clauses that make it true just
    /// where a queen stands.
    pub fn define(&self, variables: usize, clauses: &mut ClauseList) -> Vec<(Square, Var)> {
        let squares: Vec<_> =
            self.shape.squares().zip((variables..).map(Var::from_index)).collect();
        let mut next = variables + squares.len();
        for &(square, variable) in &squares {
            let queen = variable.positive();
            if let [only] = self.terms(square) {
                equate(queen, only, clauses);
                continue;
            }
            let ways = self.ways(square, &mut next, clauses);
            let none_of_them: Vec<_> = ways.into_iter().map(|way| !way).collect();
            equate(!queen, &none_of_them, clauses);
        }
        squares
    }

    /// Adds clauses that put a queen on a square. Any fresh variables are counted in `variables`.
    pub fn give(&self, square: Square, variables: &mut usize, clauses: &mut ClauseList) {
        if let [only] = self.terms(square) {
            only.iter().for_each(|&literal| clauses.push([literal], 0));
        } else {
            let ways = self.ways(square, variables, clauses);
            clauses.push(ways, 0);
        }
    }

    /// Adds clauses that keep a square empty.
    pub fn block(&self, square: Square, clauses: &mut ClauseList) {
        for term in self.terms(square) {
            clauses.push(term.iter().map(|&literal| !literal), 0);
        }
    }

    /// The clause that forbids a board, unless its queens can come to stand there in several ways.
    pub fn blocking_clause(&self, queens: &[Square]) -> Option<Vec<Lit>> {
        let mut clause = Vec::new();
        for square in self.shape.squares() {
            match (self.terms(square), queens.contains(&square)) {
                ([term], true) => clause.extend(term.iter().map(|&literal| !literal)),
                (_, true) => return None,
                (_, false) => clause.extend(self.queen_on(square)),
            }
        }
        clause.sort_unstable();
        clause.dedup();
        Some(clause)
    }

    /// A fresh variable for each term of a square.
    fn ways(&self, square: Square, variables: &mut usize, clauses: &mut ClauseList) -> Vec<Lit> {
        let mut ways = Vec::new();
        for term in self.terms(square) {
            let way = Lit::from_index(*variables, true);
            *variables += 1;
            equate(way, term, clauses);
            ways.push(way);
        }
        ways
    }

    /// The squares on which unit clauses put a queen, and those that have the clauses of [`Self::block`].
    pub fn stated(&self, clauses: &ClauseList) -> [Vec<Square>; 2] {
        let longest = self.terms.iter().flatten().map(Vec::len).max().unwrap_or(0);
        let sorted = |mut clause: Vec<Lit>| {
            clause.sort_unstable();
            clause
        };
        let short = clauses.iter().filter(|clause| clause.len() <= longest);
        let short: HashSet<_> = short.map(|clause| sorted(clause.to_vec())).collect();
        let is_given = |term: &Term| term.iter().all(|&literal| short.contains(&[literal][..]));
        let is_blocked =
            |term: &Term| short.contains(&sorted(term.iter().map(|&it| !it).collect()));
        [
            self.shape.squares().filter(|&it| self.terms(it).iter().any(is_given)).collect(),
            self.shape.squares().filter(|&it| self.terms(it).iter().all(is_blocked)).collect(),
        ]
    }

    /// The squares that a clause forbids to have queens all at once, if that is all that it says.
    pub fn forbidden_by(&self, clause: &[Lit]) -> Vec<Square> {
        let denied: HashSet<_> = clause.iter().map(|&literal| !literal).collect();
        let (mut squares, mut spelled) = (Vec::new(), HashSet::new());
        for square in self.shape.squares() {
            if let Some(term) =
                self.terms(square).iter().find(|term| term.iter().all(|it| denied.contains(it)))
            {
                squares.push(square);
                spelled.extend(term.iter().copied());
            }
        }
        if spelled == denied { squares } else { Vec::new() }
    }

    /// What it means that a variable is true, such as `bit 2 of the column of rank 5`.
    pub fn describe(&self, variable: Var, names: &dyn Naming) -> Option<String> {
        let Ok(at) = self.roles.binary_search_by_key(&variable, |&(it, _)| it) else {
            return self.describe_by_squares(variable, names);
        };
        let on = |square| self.turn.map_or(square, |turn| self.shape.image(square, turn));
        let is_transposed = self.turn.is_some_and(|turn| turn.transpose);
        let line = |square: Square, is_row: bool| {
            if is_row == is_transposed {
                names.col(on(square).col)
            } else {
                names.row(on(square).row)
            }
        };
        let range = |first: Square, last: Square| {
            let row = line(first, true);
            if first == last {
                return format!("the queen of {row} is on {}", names.square(on(first)));
            }
            format!(
                "the queen of {row} is on {} to {}",
                names.square(on(first)),
                names.square(on(last))
            )
        };
        Some(match self.roles[at].1 {
            Role::Queen(square) => format!("a queen on {}", names.square(on(square))),
            Role::Empty(square) => format!("no queen on {}", names.square(on(square))),
            Role::Bit(row, bit) => {
                let place = if is_transposed { "row" } else { "column" };
                format!("bit {bit} of the {place} of {}", line(Square::new(row.0, 0), true))
            }
            Role::AtMost(square) => range(Square::new(square.row.0, 0), square),
            Role::AtLeast(square) => range(square, Square::new(square.row.0, self.shape.width - 1)),
            Role::InRow(queen, row) => {
                format!("queen {} is in {}", queen + 1, line(Square::new(row.0, 0), true))
            }
            Role::InColumn(queen, col) => {
                format!("queen {} is in {}", queen + 1, line(Square::new(0, col.0), false))
            }
        })
    }

    /// A map gives no roles, but it shows which squares a variable helps to decide.
    fn describe_by_squares(&self, variable: Var, names: &dyn Naming) -> Option<String> {
        self.variables.binary_search(&variable).ok()?;
        let reads =
            |square: &Square| self.terms(*square).iter().flatten().any(|it| it.var() == variable);
        let squares: Vec<_> = self.shape.squares().filter(reads).collect();
        let first = squares[0];
        let place = if squares.len() == 1 {
            names.square(first)
        } else if squares.iter().all(|it| it.row == first.row) {
            names.row(first.row)
        } else if squares.iter().all(|it| it.col == first.col) {
            names.col(first.col)
        } else {
            format!("{} and {} more squares", names.square(first), squares.len() - 1)
        };
        Some(format!("in the map for {place}"))
    }
}

/// `whole` is true just if all of `parts` are.
fn equate(whole: Lit, parts: &[Lit], clauses: &mut ClauseList) {
    for &part in parts {
        clauses.push([!whole, part], 0);
    }
    clauses.push(parts.iter().map(|&part| !part).chain([whole]), 0);
}
