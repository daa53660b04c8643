//! The search by lines is forced on boards that it would leave to the tree.

use std::ops::ControlFlow;

use nq_sat_board::{Group, Puzzle, Rules, Setup, Shape, Square, Stop, System};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::search::{Counted, Event, Explorer, VectorPath};

type Sets = Vec<Vec<Square>>;

/// Every solution, sorted and with the givens. The tree gets no symmetry, so that it finds them all.
fn listed(puzzle: &Puzzle, by_lines: bool, path: VectorPath) -> Sets {
    let system = System::of(puzzle);
    let mut explorer = Explorer::new(&system, Group::trivial(puzzle.shape())).unwrap();
    if by_lines {
        explorer = explorer.by_lines(puzzle, &system);
        assert!(explorer.is_by_lines() || system.open.is_empty(), "{puzzle:?}");
    }
    let mut sets = Vec::new();
    for piece in explorer.pieces(None) {
        let listener = &mut |event: Event<Vec<Square>>| {
            event.on_found(|mut queens| {
                queens.extend(puzzle.givens());
                queens.sort_unstable();
                sets.push(queens);
                ControlFlow::Continue(())
            })
        };
        explorer.find(&piece, path, &Stop::default(), listener).unwrap();
    }
    sets.sort_unstable();
    sets
}

fn classes(puzzle: &Puzzle, by_lines: bool) -> (u128, u128) {
    let (system, stop) = (System::of(puzzle), Stop::default());
    let mut explorer = Explorer::new(&system, Group::of(puzzle)).unwrap();
    if by_lines {
        explorer = explorer.by_lines(puzzle, &system);
    }
    let mut sum = (0, 0);
    for piece in explorer.numbered_pieces(Counted::Classes, &stop).unwrap() {
        let listener = &mut |event: Event<crate::search::Tally>| {
            event.on_found(|part| {
                sum = (sum.0 + part.solutions, sum.1 + part.classes);
                ControlFlow::Continue(())
            })
        };
        explorer.count(&piece, Counted::Classes, VectorPath::best(), &stop, listener).unwrap();
    }
    sum
}

fn brute_force(puzzle: &Puzzle, queens: &mut Vec<Square>, free: &[Square], found: &mut Sets) {
    if Some(queens.len() as u32) != puzzle.queens() {
        for (place, &queen) in free.iter().enumerate() {
            queens.push(queen);
            brute_force(puzzle, queens, &free[place + 1..], found);
            queens.pop();
        }
        return;
    }
    let sees = |a: Square, b: Square| {
        let (down, across) = (a.row.0.abs_diff(b.row.0), a.col.0.abs_diff(b.col.0));
        down == 0 || across == 0 || down == across
    };
    let seers = |square| queens.iter().filter(|&&queen| sees(queen, square)).count();
    if puzzle.shape().squares().all(|square| seers(square) > 0)
        && puzzle.givens().iter().all(|given| queens.contains(given))
        && (puzzle.rules() == Rules::DOMINATE || queens.iter().all(|&queen| seers(queen) == 1))
    {
        found.push(queens.clone());
    }
}

fn random_puzzle(shape: Shape, queens: u32, random: &mut Pcg64Mcg) -> Puzzle {
    let mut setup = Setup::empty(shape);
    let mut some = |most| {
        let count = random.random_range(0..=most) * u32::from(random.random_bool(0.5));
        let mut square = || {
            Square::new(random.random_range(0..shape.height), random.random_range(0..shape.width))
        };
        Vec::from_iter((0..count).map(|_| square()))
    };
    (setup.queens, setup.givens, setup.blocked) = (Some(queens), some(queens.min(2)), some(6));
    setup.blocked.retain(|square| !setup.givens.contains(square));
    Puzzle::under(if random.random() { Rules::DOMINATE } else { Rules::INDEPENDENT }, setup)
        .unwrap()
}

#[test]
fn small_boards_agree_with_brute_force() {
    let (mut random, mut solvable) = (Pcg64Mcg::new(1), 0);
    for _ in 0..400 {
        let (height, width) = (random.random_range(3..=7), random.random_range(3..=7));
        let most = (height.min(width) - 2).min(4);
        let queens = if random.random_ratio(1, 5) { random.random_range(1..=most) } else { most };
        let puzzle = random_puzzle(Shape { height, width }, queens, &mut random);
        let free = puzzle.shape().squares().filter(|square| !puzzle.blocked().contains(square));
        let mut expected = Vec::new();
        brute_force(&puzzle, &mut Vec::new(), &Vec::from_iter(free), &mut expected);
        for path in VectorPath::available() {
            assert_eq!(listed(&puzzle, true, path), expected, "{puzzle:?}");
        }
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 50, "{solvable}");
}

#[test]
fn larger_boards_agree_with_the_tree() {
    let (mut random, mut solvable) = (Pcg64Mcg::new(2), 0);
    for _ in 0..100 {
        let height: u32 = random.random_range(7..=11);
        let width = if random.random() { height } else { random.random_range(7..=11) };
        // About the fewest that can dominate.
        let queens = ((height + width + 5) / 4).min(height.min(width) - 2);
        let puzzle = random_puzzle(Shape { height, width }, queens, &mut random);
        let expected = listed(&puzzle, false, VectorPath::best());
        assert_eq!(listed(&puzzle, true, VectorPath::best()), expected, "{puzzle:?}");
        assert_eq!(classes(&puzzle, true), classes(&puzzle, false), "{puzzle:?}");
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 50, "{solvable}");
}
