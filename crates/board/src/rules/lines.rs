//! The constraints that several rule sets have. No verifier uses this.

use crate::{Constraint, Direction, Label, Setup, Square};

/// At most one queen on each line of a direction, or on each stretch of it between pawns.
pub(super) fn stretches(setup: &Setup, direction: Direction) -> Vec<Constraint> {
    let n = setup.shape.longer_side();
    let mut lines = vec![Vec::new(); 2 * n as usize];
    for square in setup.shape.squares() {
        lines[square.line(direction, n)].push(square);
    }
    let mut constraints = Vec::new();
    for line in lines {
        for stretch in line.split(|square| setup.pawns.binary_search(square).is_ok()) {
            let Some((&first, &last)) = stretch.first().zip(stretch.last()) else { continue };
            let label = if stretch.len() == line.len() {
                Label::Line(direction, first)
            } else {
                Label::Stretch(direction, first, last)
            };
            constraints.push(Constraint::at_most_one(label, stretch.to_vec()));
        }
    }
    constraints
}

/// So many queens, and at most one on each of these lines.
///
/// Where a direction has only as many lines as there are queens, each of them has one. That is
/// said in place of the total, since solvers are bad at counting.
pub(super) fn filled(setup: &Setup, queens: u32, lines: [Vec<Constraint>; 4]) -> Vec<Constraint> {
    let (mut constraints, mut needs_total) = (Vec::new(), true);
    let fewest = lines.iter().map(Vec::len).min();
    for mut family in lines {
        if family.len() == queens as usize && fewest == Some(family.len()) {
            family.iter_mut().for_each(|line| line.least = 1);
            needs_total = false;
        }
        constraints.append(&mut family);
    }
    if needs_total {
        constraints.push(total(setup, queens));
    }
    constraints
}

/// As many queens as the setup says, of which no two attack each other.
pub(super) fn peaceful(setup: &Setup) -> Vec<Constraint> {
    filled(setup, setup.queens_or_shorter_side(), Direction::ALL.map(|way| stretches(setup, way)))
}

/// A queen on each square or on a line with it, and the number of queens if that is known.
pub(super) fn dominating(setup: &Setup) -> Vec<Constraint> {
    let mut attackers = vec![Vec::new(); setup.shape.area()];
    for line in Direction::ALL.into_iter().flat_map(|way| stretches(setup, way)) {
        for &square in &line.squares {
            attackers[setup.shape.index(square)].extend(&line.squares);
        }
    }
    let cover = |(covered, mut squares): (Square, Vec<Square>)| {
        squares.sort_unstable();
        squares.dedup();
        Constraint { label: Label::Cover(covered), squares, least: 1, most: None }
    };
    let covers = setup.shape.squares().zip(attackers).filter(|(_, squares)| !squares.is_empty());
    covers.map(cover).chain(setup.queens.map(|queens| total(setup, queens))).collect()
}

fn total(setup: &Setup, queens: u32) -> Constraint {
    let free = setup.shape.squares().filter(|square| setup.pawns.binary_search(square).is_err());
    Constraint::exactly(queens, Label::Total, free.collect())
}
