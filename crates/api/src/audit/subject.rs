//! What every step of an audit works on: the formula, renumbered so that the squares come first.

use std::cell::OnceCell;
use std::collections::HashMap;

use nq_sat_board::{Direction, Group, Label, Puzzle, Square, System, ensure_memory};
use nq_sat_encode::{ClauseList, Layout, Lit, Var};
use nq_sat_run::{Result, Settings};

use super::cnf::Cnf;
use super::groups::{self, Groups};
use super::map::Map;
use super::used::Used;

/// The copy, and two entries in the lists of a propagator.
const BYTES_PER_LITERAL: u64 = 16;

pub(super) struct Subject<'a> {
    pub(super) cnf: &'a Cnf,
    pub(super) puzzle: &'a Puzzle,
    /// Whether one solution of each class is enough.
    pub(super) is_fundamental: bool,
    /// Whether to count the pairs that only the rest of the board rules out.
    pub(super) counts_pairs: bool,
    groups: OnceCell<Groups>,
    images: OnceCell<Group>,
    /// The square of each of the first variables, sorted. The rest are helpers.
    pub(super) squares: Vec<Square>,
    pub(super) variables: usize,
    /// Whether the file has a variable that is no square and in no clause.
    pub(super) has_idle_variables: bool,
    literals: Vec<Lit>,
    /// The queens that the numbering fixes, each a unit clause after the file's.
    pub(super) fixed: Vec<Lit>,
    /// The clauses that tie the squares to the variables of a layout. They are ours, and never to blame.
    pub(super) definitions: ClauseList,
    pub(super) settings: &'a Settings,
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        cnf: &'a Cnf,
        used: &Used,
        map: &Map,
        puzzle: &'a Puzzle,
        settings: &'a Settings,
    ) -> Result<Self> {
        settings.stop.check()?;
        ensure_memory(BYTES_PER_LITERAL * cnf.list.literals().len() as u64, "the audit")?;
        if !puzzle.is_classic() {
            System::check_memory(puzzle)?;
        }
        let mut squares: Vec<_> = map.queens.iter().map(|&(square, _)| square).collect();
        squares.extend(&map.fixed);
        if map.layout.is_some() {
            squares.extend(map.shape().squares());
        }
        squares.sort_unstable();
        let own = |square: &Square| Var::from_index(squares.partition_point(|it| it < square));
        let mut renamed = vec![None; used.variables.len()];
        for (square, queen) in &map.queens {
            if let Some(place) = used.place(queen.var()) {
                renamed[place] = Some(own(square).lit(queen.is_positive()));
            }
        }
        let mut variables = squares.len();
        let mut helper = || {
            variables += 1;
            Lit::from_index(variables - 1, true)
        };
        let renamed: Vec<_> =
            renamed.into_iter().map(|it| it.unwrap_or_else(&mut helper)).collect();
        let rename =
            |literal: Lit| Some(renamed[used.place(literal.var())?] ^ literal.is_negative());
        let mut literals = Vec::with_capacity(cnf.list.literals().len());
        literals.extend(cnf.list.literals().iter().copied().filter_map(rename));
        let (definitions, in_file) = match &map.layout {
            Some(layout) => {
                let unused =
                    layout.variables().iter().filter(|&&it| used.place(it).is_none()).count();
                (definitions(layout, cnf, rename, &mut variables), used.variables.len() + unused)
            }
            None => (ClauseList::default(), variables - map.fixed.len()),
        };
        let has_idle_variables = cnf.variables() > in_file;
        let fixed = map.fixed.iter().map(|queen| own(queen).positive()).collect();
        Ok(Self {
            cnf,
            puzzle,
            is_fundamental: false,
            counts_pairs: false,
            groups: OnceCell::new(),
            images: OnceCell::new(),
            squares,
            variables,
            has_idle_variables,
            literals,
            fixed,
            definitions,
            settings,
        })
    }

    /// The most squares that a line has.
    pub(super) fn n(&self) -> u32 {
        self.puzzle.shape().longer_side()
    }

    pub(super) fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::of(self.puzzle, &self.squares))
    }

    pub(super) fn images(&self) -> &Group {
        self.images.get_or_init(|| Group::of(self.puzzle))
    }

    /// The file's clauses, in its order.
    pub(super) fn clauses_of_file(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.cnf.len()).map(|index| &self.literals[self.cnf.list.span(index)])
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.clauses_of_file().chain(self.fixed.chunks(1)).chain(self.definitions.iter())
    }

    #[inline]
    pub(super) fn square(&self, literal: Lit) -> Option<Square> {
        self.squares.get(literal.index()).copied()
    }

    pub(super) fn queen_on(&self, square: Square) -> Option<Lit> {
        groups::queen_on(&self.squares, square)
    }

    /// Each square, with the literal that puts a queen on it.
    pub(super) fn queens(&self) -> impl Iterator<Item = (Lit, Square)> {
        (0..).map(|index| Lit::from_index(index, true)).zip(self.squares.iter().copied())
    }

    /// Whether one rule, other than the number of queens, is about all these squares. Only a rule
    /// that keeps queens apart can explain a literal that is not positive.
    pub(super) fn share_a_rule(&self, literals: &[Lit], are_positive: bool) -> bool {
        if !self.puzzle.is_classic() {
            let mut groups = self.groups().sharing(literals);
            return groups
                .any(|(_, it)| it.label != Label::Total && (are_positive || it.most.is_some()));
        }
        // This is asked of every clause under every numbering, so the classic rules need no table.
        Direction::ALL.into_iter().any(|direction| {
            let mut lines =
                literals.iter().map(|it| self.squares[it.index()].line(direction, self.n()));
            lines.next().is_none_or(|first| lines.all(|line| line == first))
        })
    }
}

/// The definitions of a layout, renumbered as the clauses are. What is in no clause is counted in `variables`.
fn definitions(
    layout: &Layout,
    cnf: &Cnf,
    rename: impl Fn(Lit) -> Option<Lit>,
    variables: &mut usize,
) -> ClauseList {
    let highest = layout.variables().last().map_or(0, |it| it.index() + 1).max(cnf.variables());
    let (mut defined, mut renamed) = (ClauseList::default(), ClauseList::default());
    layout.define(highest, &mut defined);
    let squares = 0..layout.shape().area();
    let mut fresh: HashMap<usize, usize> = squares.map(|index| (highest + index, index)).collect();
    for clause in defined.iter() {
        for &literal in clause {
            renamed.add(rename(literal).unwrap_or_else(|| {
                let index = fresh.entry(literal.index()).or_insert_with(|| {
                    *variables += 1;
                    *variables - 1
                });
                Lit::from_index(*index, literal.is_positive())
            }));
        }
        renamed.close(0);
    }
    renamed
}
