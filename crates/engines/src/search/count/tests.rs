//! Both methods on every path, whichever the estimates would choose, against brute force.

use std::collections::BTreeSet;

use nq_sat_board::{Puzzle, Square, Symmetry};

use super::colours::Grain;
use super::*;
use crate::search::dice::Dice;

type Board = BTreeSet<Square>;

fn brute_force(puzzle: &Puzzle, queens: &mut Vec<Square>, found: &mut Vec<Board>) {
    let row = queens.len() as u32;
    if row == puzzle.shape().height {
        let board: Board = queens.iter().copied().collect();
        found.extend(puzzle.givens().iter().all(|given| board.contains(given)).then_some(board));
        return;
    }
    let given = puzzle.givens().iter().find(|given| given.row.0 == row);
    for col in
        (0..puzzle.shape().height).filter(|&col| given.is_none_or(|given| given.col.0 == col))
    {
        let attacks = |q: &Square| q.col.0 == col || q.col.0.abs_diff(col) == row - q.row.0;
        if !queens.iter().any(attacks) && !puzzle.blocked().contains(&Square::new(row, col)) {
            queens.push(Square::new(row, col));
            brute_force(puzzle, queens, found);
            queens.pop();
        }
    }
}

/// The squares with all their images under the generators.
fn closure(mut squares: Vec<Square>, generators: &[Symmetry], n: u32) -> Vec<Square> {
    for symmetry in generators.iter().cycle().take(4 * generators.len()) {
        let images: Vec<_> = squares.iter().map(|&square| symmetry.apply(square, n)).collect();
        squares = squares.into_iter().chain(images).collect::<Board>().into_iter().collect();
    }
    squares
}

const GRAINS: [Grain; 3] = [Grain::Sparse, Grain::Dense, Grain::Flat];

fn with_grain(puzzle: &Puzzle, grain: Grain) -> Option<Method> {
    let mut colours = Colours::new(
        &crate::search::open_squares(puzzle.classic().unwrap()).unwrap(),
        &Group::of(puzzle),
    )?;
    colours.grain = Some(grain);
    Some(Method::Colours(colours.into()))
}

fn agree(puzzle: &Puzzle) -> usize {
    let mut boards = Vec::new();
    brute_force(puzzle, &mut Vec::new(), &mut boards);
    let group = Group::of(puzzle);
    let last = puzzle.shape().height - 1;
    let image = |squares: &[Square], turn: u32| -> Board {
        let flip = |bit: u32, line: u32| if turn & bit == 0 { line } else { last - line };
        let flipped = squares.iter().map(|on| (flip(1, on.row.0), flip(2, on.col.0)));
        flipped.map(|(a, b)| if turn < 4 { Square::new(a, b) } else { Square::new(b, a) }).collect()
    };
    let keeps = |turn: &u32| {
        [puzzle.givens(), puzzle.blocked()].iter().all(|it| image(it, *turn) == image(it, 0))
    };
    let least = |board: &Board| {
        let queens = Vec::from_iter(board.iter().copied());
        (0..8).filter(keeps).map(|turn| image(&queens, turn)).min()
    };
    let classes = boards.iter().map(least).collect::<BTreeSet<_>>().len();
    for (fundamental, expected) in [(false, boards.len()), (true, classes)] {
        let open = crate::search::open_squares(puzzle.classic().unwrap()).unwrap();
        let colours = GRAINS.map(|grain| with_grain(puzzle, grain));
        let cubes = Method::Cubes(Cubes::new(puzzle.classic().unwrap(), open, group.clone(), 20));
        for method in colours.into_iter().flatten().chain([cubes]) {
            let counter = Counter::with(method, fundamental);
            let subtotals = |path| -> Vec<_> {
                (0..counter.pieces())
                    .map(|i| counter.count(i, path, &Stop::default()).unwrap())
                    .collect()
            };
            let portable = subtotals(VectorPath::PORTABLE);
            let total: u128 = portable.iter().sum();
            assert_eq!(total, expected as u128, "{} {puzzle:?}", counter.method());
            for path in VectorPath::available() {
                assert_eq!(subtotals(path), portable, "{path:?} {puzzle:?}");
            }
        }
    }
    boards.len()
}

#[test]
fn both_methods_agree_with_brute_force_under_every_subgroup() {
    let mut dice = Dice::new();
    let all: Vec<_> = Symmetry::all().collect();
    let mut groups_with_solutions = BTreeSet::new();
    for round in 0..640 {
        let generators = [all[round % 8], all[round / 8 % 8]];
        let n = dice.pick(&[1, 4, 5, 6, 7, 8, 8, 9, 9]).unwrap();
        let board: Vec<_> = (0..n * n).map(|i| Square::new(i / n, i % n)).collect();
        let mut some = |most: &[usize]| {
            let count = dice.pick(most).unwrap();
            closure((0..count).filter_map(|_| dice.pick(&board)).collect(), &generators, n)
        };
        let puzzle = Puzzle::new(n, some(&[0, 0, 1]), some(&[0, 1, 2, 3])).unwrap();
        if agree(&puzzle) > 0 {
            groups_with_solutions.insert(format!("{:?}", Group::of(&puzzle).members()));
        }
    }
    assert_eq!(groups_with_solutions.len(), 10, "the square has ten subgroups");
}

/// Random givens seldom have a turn and a solution too, so these come from solutions that have it.
#[test]
fn colours_count_several_givens_under_a_half_and_a_quarter_turn() {
    let half = Symmetry { transpose: false, reverse_rows: true, reverse_cols: true };
    let quarter = Symmetry { transpose: true, reverse_rows: false, reverse_cols: true };
    let mut tried = BTreeSet::new();
    for n in [8, 9, 10, 11, 12, 13] {
        let mut boards = Vec::new();
        brute_force(&Puzzle::empty(n).unwrap(), &mut Vec::new(), &mut boards);
        for turn in [half, quarter] {
            let has_turn =
                |board: &&Board| board.iter().all(|&q| board.contains(&turn.apply(q, n)));
            for (i, board) in boards.iter().filter(has_turn).take(8).enumerate() {
                let some = board.iter().copied().cycle().skip(i).step_by(3).take(1 + i % 2);
                let puzzle = Puzzle::new(n, closure(some.collect(), &[turn], n), vec![]).unwrap();
                let (open, group) = (
                    crate::search::open_squares(puzzle.classic().unwrap()).unwrap(),
                    Group::of(&puzzle),
                );
                assert!(agree(&puzzle) > 0);
                if Colours::new(&open, &group).is_some() && puzzle.givens().len() >= 2 {
                    tried.insert((group.members().len(), n % 2, puzzle.givens().len() > 4));
                }
            }
        }
    }
    for parity in [0, 1] {
        let kinds = [(2, parity, false), (4, parity, false), (4, parity, true)];
        assert!(kinds.iter().all(|kind| tried.contains(kind)), "{tried:?}");
    }
}

fn subtotals(counter: &Counter, pieces: std::ops::Range<u64>, path: VectorPath) -> u128 {
    pieces.map(|piece| counter.count(piece, path, &Stop::default()).unwrap()).sum()
}

/// From here on lists are long enough to be split.
#[test]
fn every_grain_counts_as_the_published_table() {
    for (n, fundamental, expected) in
        [(15, false, 2_279_184), (16, true, 1_846_955), (17, false, 95_815_104)]
    {
        for grain in GRAINS {
            let counter =
                Counter::with(with_grain(&Puzzle::empty(n).unwrap(), grain).unwrap(), fundamental);
            let found = subtotals(&counter, 0..counter.pieces(), VectorPath::best());
            assert_eq!(found, expected, "{grain:?}");
        }
    }
}

#[test]
fn deep_trees_agree_with_flat_leaves_on_every_path() {
    let marked =
        Puzzle::new(23, vec![Square::new(3, 8)], vec![Square::new(10, 10), Square::new(0, 7)]);
    for (puzzle, pieces) in [(Puzzle::empty(21), 1..4), (marked, 1..3)] {
        let counters = GRAINS.map(|grain| {
            Counter::with(with_grain(puzzle.as_ref().unwrap(), grain).unwrap(), false)
        });
        let expected = subtotals(&counters[2], pieces.clone(), VectorPath::best());
        assert!(expected > 0);
        for (counter, path) in counters[..2]
            .iter()
            .flat_map(|it| VectorPath::available().into_iter().map(move |path| (it, path)))
        {
            assert_eq!(subtotals(counter, pieces.clone(), path), expected, "{path:?}");
        }
    }
}

/// With 15 or 16 queens a placement has no byte to spare. The open rows and columns here are all even.
#[test]
fn quarters_of_up_to_sixteen_queens_agree_with_the_search() {
    let mut dice = Dice::new();
    let planted: Vec<_> = (0..67).map(|row| Square::new(row, 2 * row % 67)).collect();
    for open_rows in 11..=16 {
        let is_even =
            |square: &&Square| square.row.0.is_multiple_of(2) && square.col.0.is_multiple_of(2);
        let free: Board = planted.iter().filter(is_even).take(open_rows).copied().collect();
        let givens = planted.iter().filter(|queen| !free.contains(queen)).copied().collect();
        let board = (0..67 * 67).map(|i| Square::new(i / 67, i % 67));
        let blocked = board
            .filter(|it| !planted.contains(it) && dice.pick(&[0, 1, 1, 1]) == Some(0))
            .collect();
        let puzzle = Puzzle::new(67, givens, blocked).unwrap();
        let open = crate::search::open_squares(puzzle.classic().unwrap()).unwrap();
        assert_eq!(open.rows().len(), open_rows);
        let cubes = Counter::with(
            Method::Cubes(Cubes::new(puzzle.classic().unwrap(), open, Group::of(&puzzle), 2)),
            false,
        );
        let expected = subtotals(&cubes, 0..cubes.pieces(), VectorPath::best());
        for counter in GRAINS.map(|grain| Counter::with(with_grain(&puzzle, grain).unwrap(), false))
        {
            assert_eq!(subtotals(&counter, 0..counter.pieces(), VectorPath::best()), expected);
        }
        assert!(expected > 0);
    }
}
