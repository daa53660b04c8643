//! Cuts the squares of a count into groups that hold one queen at most, such as the rows of the
//! board or the 2×2 blocks of a region. Counting groups takes a smaller formula than counting
//! squares, and shows a solver how little room there is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use nq_sat_board::Direction;
use nq_sat_board::Label;

use crate::Lit;
use crate::statement::{Statement, Statements};

/// For each square, the statements that allow one queen on it and its fellows.
pub(crate) struct Groups<'a> {
    of_square: Vec<Vec<u32>>,
    all: &'a [Statement],
}

/// Each literal of a count, in one of the groups.
pub(crate) type Cut = Vec<Vec<Lit>>;

impl<'a> Groups<'a> {
    pub(crate) fn new(statements: &'a Statements) -> Self {
        let mut of_square = vec![Vec::new(); statements.numbering.squares()];
        for (i, statement) in (0..).zip(&statements.all).filter(|(_, each)| each.most == 1) {
            statement.literals.iter().for_each(|literal| of_square[literal.index()].push(i));
        }
        Self { of_square, all: &statements.all }
    }

    /// The whole board is counted by rows and again by columns. Without the second count, a solver
    /// that has used up the columns takes exponentially long to see it.
    pub(crate) fn cuts(&self, count: &Statement) -> Vec<Cut> {
        if count.label() != Some(Label::Total) {
            return vec![self.cut(&count.literals, |_| true)];
        }
        let along = |way| {
            self.cut(&count.literals, |line| line.label().and_then(Label::direction) == Some(way))
        };
        let mut cuts = vec![along(Direction::Row), along(Direction::Column)];
        cuts.dedup();
        cuts
    }

    /// Takes the largest group that is left, again and again. The groups come in the order of
    /// their first squares.
    fn cut(&self, literals: &[Lit], is_group: impl Fn(&Statement) -> bool) -> Cut {
        let mut shared: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (place, literal) in literals.iter().enumerate() {
            for &i in &self.of_square[literal.index()] {
                if is_group(&self.all[i as usize]) {
                    shared.entry(i).or_default().push(place);
                }
            }
        }
        let mut heap: BinaryHeap<_> =
            shared.into_iter().map(|(i, places)| (places.len(), Reverse(i), places)).collect();
        let (mut is_taken, mut groups) = (vec![false; literals.len()], Vec::new());
        while let Some((size @ 2.., i, mut places)) = heap.pop() {
            places.retain(|&place| !is_taken[place]);
            if places.len() < size {
                heap.push((places.len(), i, places));
            } else {
                places.iter().for_each(|&place| is_taken[place] = true);
                groups.push(places);
            }
        }
        groups
            .extend((0..literals.len()).filter(|&place| !is_taken[place]).map(|place| vec![place]));
        groups.sort_unstable();
        let group = |places: Vec<usize>| places.into_iter().map(|place| literals[place]).collect();
        groups.into_iter().map(group).collect()
    }
}
